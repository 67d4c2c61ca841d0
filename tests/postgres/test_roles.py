"""What a role needs, and what it is told when it lacks that."""

import seeder
from seeder.postgres.migrate import script
from tests.support.packages import SUPPORT_DESK, skill
from tests.support.processes import run_here


def advice(result):
    return "GRANT " + result.logged("failed")[0]["error"].rpartition("GRANT ")[2]


def test_a_dml_role_is_told_what_it_lacks_and_runs_after_migrate(app, cli_here, role):
    name, url = role
    app.sql(
        f"GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA public TO {name}"
    )
    assert "seeder migrate" in run_here("run", SUPPORT_DESK, url=url, code=4).stderr
    cli_here("migrate")
    app.sql(advice(run_here("run", SUPPORT_DESK, url=url, code=4)))
    assert seeder.seed(SUPPORT_DESK, url).outcome == "seeded"


def test_a_select_role_can_plan_also_before_the_seeders_tables_exist(
    app, package, role
):
    name, url = role
    package.ship(skills=["one"])
    app.sql(advice(run_here("plan", package, url=url, code=4)))
    assert seeder.plan(package, url).counts == {"tenant_create": 1, "skill_create": 1}
    app.seed(package)
    app.sql(f"GRANT SELECT ON ALL TABLES IN SCHEMA public TO {name}")
    assert seeder.seed(package, url).outcome == "unchanged"
    package.ship(skills=[skill("one", instructions="New.")])
    assert seeder.plan(package, url).counts == {"skill_update": 1}
    assert "INSERT, UPDATE, DELETE" in advice(
        run_here("run", package, "--wait", "1000", url=url, code=4)
    )


def test_a_schema_that_the_role_may_not_use_is_exit_4(app, role):
    name, url = role
    app.sql("REVOKE USAGE ON SCHEMA public FROM PUBLIC")
    assert (
        advice(run_here("run", SUPPORT_DESK, url=url, code=4))
        == f"GRANT USAGE ON SCHEMA public TO {name};"
    )


def test_a_closed_schema_does_not_fall_through_to_a_later_one(app, role):
    name, url = role
    run_here("migrate", "--create-tables", url=f"{app.url}&schema=t1")
    app.sql(f"GRANT ALL ON SCHEMA public TO {name}")
    app.sql(f"GRANT ALL ON ALL TABLES IN SCHEMA public TO {name}")
    refused = run_here("run", SUPPORT_DESK, url=f"{url}&search_path=t1,public", code=4)
    assert advice(refused) == f"GRANT USAGE ON SCHEMA t1 TO {name};"
    assert app.skills() == {}


def test_a_table_whose_rows_are_hidden_from_the_role_is_not_cascaded_into(
    app, package, role
):
    name, url = role
    app.seed(package.ship(skills=["one"]))
    app.sql(f"GRANT ALL ON ALL TABLES IN SCHEMA public TO {name}")
    app.sql(
        "CREATE TABLE pins (skill text REFERENCES skills ON DELETE CASCADE); INSERT INTO pins VALUES ('one')"
    )
    seeder.seed(package.ship(skills=[]), url)
    assert app.column("TABLE pins") == ["one"]


def test_an_upgrade_is_left_to_the_tables_owner(app, cli_here, role):
    name, url = role
    app.sql(script(numbers=[1, 2, 3]))
    app.sql(f"GRANT ALL ON SCHEMA public TO {name}")
    app.sql(f"GRANT ALL ON ALL TABLES IN SCHEMA public TO {name}")
    said = run_here("run", SUPPORT_DESK, url=url, code=4).stderr
    assert "'seeder migrate' as their owner" in said and "GRANT" not in said
    cli_here("migrate")
    assert seeder.seed(SUPPORT_DESK, url).outcome == "seeded"
