"""Tables with keys, triggers, policies and timestamps of the application's own."""

import json
import re
import threading

import pytest

import seeder
from tests.support.app import HOST_TABLES, as_role
from tests.support.packages import PackageFolder, agent, channel, skill

OURS = "tenant-package"
LIMITS = """
    CREATE TABLE limits (kind text, ref text, agent text, id int UNIQUE, amount numeric,
                         FOREIGN KEY (kind, ref, agent) REFERENCES plugin_grants ON DELETE {});
    INSERT INTO limits VALUES ('skill', 'aa', 'bot', 1, 0.12345678901234567890)"""
NOTES = """
    CREATE TABLE notes (id text, ref text, FOREIGN KEY (id, ref) REFERENCES skill_tools ON DELETE {});
    INSERT INTO notes VALUES ('aa', 'a/b')"""
SEATS = """
    CREATE TABLE seats (room text, agent text, FOREIGN KEY (room, agent) REFERENCES channel_agents ON DELETE {});
    INSERT INTO seats VALUES ('room', 'bot')"""


def ship(package, **changes):
    lists = {
        "skills": [skill("aa", tools=["a/b"]), "bb"],
        "agents": [agent("bot", "aa", "bb")],
        "channels": [channel("room", "bot")],
    }
    return package.ship(**lists | changes)


@pytest.fixture
def seeded(app, package):
    app.create_agent("mine")
    app.seed(ship(package))
    return package


def without_aa(package):
    return ship(package, skills=["bb"], agents=[agent("bot", "bb")])


@pytest.mark.parametrize(
    "table, sql", [("limits", LIMITS), ("notes", NOTES)], ids=["grants", "tool refs"]
)
def test_a_key_to_its_grants_or_tool_refs_holds_a_skill(app, seeded, table, sql):
    app.sql(sql.format("CASCADE"))
    assert f"'{table}' refers to it" in app.command("disable", "aa", code=4).stderr
    assert [notice.what for notice in app.seed(without_aa(seeded)).notices] == ["kept"]
    assert (app.seed(seeded).outcome, len(app.sql(f"TABLE {table}"))) == (
        "unchanged",
        1,
    )
    app.sql(f"DELETE FROM {table}")
    assert app.seed(seeded).counts["skill_retire"] == 1


def test_a_key_that_does_not_hold_the_skill_leaves_a_second_run_nothing_to_write(
    app, seeded
):
    app.sql(LIMITS.format("CASCADE"))
    ship(seeded, agents=[agent("bot")]).write("skills.yaml", "")
    app.seed(seeded)
    versions = app.versions()
    assert app.seed(seeded).outcome == "unchanged"
    assert app.versions() == versions


SINGLE_ROWS = {
    "limits": (LIMITS, {"agents": [agent("bot", "bb")]}, ["aa"]),
    "notes": (NOTES, {"skills": ["aa", "bb"]}, ["aa"]),
    "seats": (SEATS, {"channels": [channel("room")]}, ["--channel", "room"]),
}


@pytest.mark.parametrize("action", ["CASCADE", "SET NULL"])
@pytest.mark.parametrize("table", SINGLE_ROWS)
def test_rows_that_go_with_a_single_ref_grant_or_member_are_saved(
    app, seeded, cli_here, table, action
):
    sql, changes, subject = SINGLE_ROWS[table]
    app.sql(sql.format(action))
    row = app.one(f"SELECT to_jsonb(t) FROM {table} t")
    planned = app.plan(ship(seeded, **changes))
    (notice,) = app.seed(seeded).notices
    assert (
        planned.notices == (notice,)
        and f"1 row of the table '{table}'" in notice.reason
    )
    events = cli_here("history", *subject, "--json").json["versions"]
    assert [event["dependents"] for event in events if event["dependents"]] == [
        {table: [row]}
    ]


def test_so_are_the_rows_that_those_take_along_digit_for_digit(app, seeded):
    app.sql(LIMITS.format("CASCADE"))
    app.sql(
        "CREATE TABLE alerts (id int REFERENCES limits (id) ON DELETE CASCADE); INSERT INTO alerts VALUES (1)"
    )
    app.seed(ship(seeded, agents=[agent("bot", "bb")]))
    limits, alerts = app.column(
        "SELECT dependents::text FROM seeder_history WHERE dependents IS NOT NULL"
    )
    assert "0.12345678901234567890" in limits and json.loads(alerts) == {
        "alerts": [{"id": 1}]
    }


def test_a_key_that_forbids_the_deletion_refuses_the_run_by_name(app, seeded):
    app.sql(LIMITS.format("RESTRICT"))
    with pytest.raises(seeder.DatabaseError, match="'limits' forbids it"):
        app.seed(ship(seeded, agents=[agent("bot", "bb")]))


def test_dependent_rows_that_the_role_cannot_see_are_not_cascaded_away(app, seeded):
    with as_role(app) as limited:
        app.sql(NOTES.format("CASCADE"))
        with pytest.raises(seeder.DatabaseError, match="GRANT SELECT ON notes"):
            limited.seed(ship(seeded, skills=["aa", "bb"]))
        assert [notice.what for notice in limited.seed(without_aa(seeded)).notices] == [
            "kept"
        ]
    assert len(app.sql("TABLE notes")) == 1


@pytest.mark.parametrize("deferred", ["", "INITIALLY DEFERRED"])
def test_a_saved_row_that_no_longer_fits_stops_no_boot(app, seeded, deferred):
    for table in ("plugin_grants", "skills"):
        app.sql(
            f"ALTER TABLE {table} ADD approver text REFERENCES users {deferred}, ADD note text"
        )
    app.create_agent("other")
    for id in ("mine", "other"):
        app.grant("aa", id)
    app.sql(
        "UPDATE plugin_grants SET approver = 'admin' WHERE ref = 'aa' AND agent_id <> 'other'"
    )
    app.sql("UPDATE skills SET approver = 'admin', note = 'kept' WHERE slug = 'aa'")
    app.seed(without_aa(seeded))
    app.sql("DELETE FROM users WHERE id = 'admin'")

    plan = app.seed(ship(seeded))
    told = [
        (notice.id, notice.what) for notice in plan.notices if notice.kind != "tenant"
    ]
    assert told == [
        ("bot/aa", "recreated"),
        ("mine/aa", "lost"),
        ("other/aa", "put_back"),
        ("aa", "trimmed"),
    ]
    assert plan.counts == {"skill_restore": 1, "grant_restore": 2}
    assert app.grants() == {
        ("aa", "bot", OURS),
        ("aa", "other", "person"),
        ("bb", "bot", OURS),
    }
    assert app.sql("SELECT approver, note FROM skills WHERE slug = 'aa'") == [
        (None, "kept")
    ]
    assert app.plan(seeded).changes == ()


def test_a_member_whose_saved_row_no_longer_fits_joins_anew(app, seeded):
    app.sql(
        "ALTER TABLE channel_agents ADD approver text REFERENCES users; UPDATE channel_agents SET approver = 'admin'"
    )
    app.seed(ship(seeded, channels=[channel("room")]))
    app.sql("DELETE FROM users WHERE id = 'admin'")
    app.seed(ship(seeded))
    assert app.sql("SELECT agent_id, approver FROM channel_agents") == [("bot", None)]


def test_grants_that_outlive_a_skill_never_carry_another_tenants_text(
    app, seeded, tmp_path
):
    beta = PackageFolder(tmp_path / "beta", "beta").ship(
        skills=["aa"], agents=[agent("clerk", "aa")]
    )
    app.seed(ship(seeded, skills=["bb"], agents=[agent("bot", "bb")]))
    app.grant("aa", "bot", OURS)
    app.seed(beta)
    assert app.grants() == {("aa", "clerk", OURS), ("bb", "bot", OURS)}


@pytest.mark.parametrize(
    "migration",
    [
        "TYPE timestamptz USING date_trunc('milliseconds', {0})",
        "TYPE timestamptz(0)",
        "TYPE timestamp USING {0} AT TIME ZONE 'Asia/Kathmandu'",
        "TYPE timestamptz USING {0} - interval '8 hours'",
    ],
)
def test_ownership_outlasts_a_migration_of_timestamps(app, seeded, tmp_path, migration):
    app.seed(
        ship(
            seeded,
            skills=["aa", "bb", "cc"],
            agents=[agent("bot", "aa", "bb"), agent("far", endpoint="http://a")],
        )
    )
    app.seed(
        ship(
            seeded,
            skills=["aa", "bb", "cc"],
            agents=[agent("bot", "aa", "bb"), agent("far", endpoint="")],
        )
    )
    app.edit_skill("aa")
    app.sql("UPDATE skills SET origin = 'yours', title = 'Theirs' WHERE slug = 'bb'")
    app.sql(
        "DELETE FROM plugin_grants WHERE ref = 'aa'; UPDATE channels SET package_id = NULL"
    )
    columns = dict.fromkeys(["skills", "agents", "channels"], "created_at")
    columns |= {"deployment_packages": "loaded_at", "agent_profiles": "deleted_at"}
    for table, column in columns.items():
        app.sql(f"ALTER TABLE {table} ALTER {column} {migration.format(column)}")

    assert (
        len(
            app.seed(
                PackageFolder(tmp_path / "beta", "beta").ship(skills=["aa"])
            ).skipped
        )
        == 1
    )
    plan = app.seed(
        ship(
            seeded,
            skills=["aa", "bb"],
            agents=[agent("bot", "aa", "bb"), agent("far", endpoint="http://a")],
        )
    )
    assert plan.counts == {"skill_retire": 1, "agent_restore": 1, "channel_update": 1}
    assert (app.skills()["aa"], plan.skipped) == ("Edited.", ())
    assert app.one("SELECT title FROM skills WHERE slug = 'bb'") == "Theirs"


def test_an_administrators_new_skill_under_our_slug_is_not_taken_for_our_row(
    app, seeded
):
    app.delete_skill("aa")
    app.create_skill("aa", owner=None)
    assert app.seed(seeded).skipped[0].reason == "a person has taken it"
    assert app.grants() == {("bb", "bot", OURS)}


def everything_changes(package):
    return ship(
        package,
        skills=[
            skill("aa", instructions="New.", tools=["c/d"]),
            skill("cc", instructions="Other."),
        ],
        agents=[agent("bot", "cc", name="New", title="New"), agent("new")],
        channels=[channel("room", "new", name="New"), channel("hall")],
    )


WRITES = [
    *(("skills", command) for command in ("INSERT", "UPDATE", "DELETE")),
    *(
        (table, command)
        for table in ("skill_tools", "plugin_grants", "channel_agents")
        for command in ("INSERT", "DELETE")
    ),
    *(
        (table, command)
        for table in ("agents", "agent_profiles", "channels")
        for command in ("INSERT", "UPDATE")
    ),
    ("deployment_packages", "UPDATE"),
    ("seeder_history", "INSERT"),
    ("seeder_skills", "UPDATE"),
]
OBSTACLES = {
    "trigger": "CREATE TRIGGER obstacle BEFORE {1} ON {0} FOR EACH ROW EXECUTE FUNCTION drop_it()",
    "rule": "CREATE RULE obstacle AS ON {1} TO {0} DO INSTEAD NOTHING",
    "policy": "ALTER TABLE {0} ENABLE ROW LEVEL SECURITY; CREATE POLICY reads ON {0} USING (true);"
    " CREATE POLICY obstacle ON {0} AS RESTRICTIVE FOR {1} {2} (false)",
}
REMOVALS = {
    "trigger": "DROP TRIGGER obstacle ON {0}",
    "rule": "DROP RULE obstacle ON {0}",
    "policy": "DROP POLICY obstacle ON {0}; DROP POLICY reads ON {0}; ALTER TABLE {0} DISABLE ROW LEVEL SECURITY",
}


def assert_each_obstacle_refuses(app, kind, writes, work):
    app.sql(
        "CREATE FUNCTION drop_it() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN RETURN NULL; END$$"
    )
    before = app.versions()
    with as_role(app) as limited:
        for table, command in writes:
            clause = "WITH CHECK" if command == "INSERT" else "USING"
            app.sql(OBSTACLES[kind].format(table, command, clause))
            with pytest.raises(seeder.DatabaseError) as refusal:
                work(limited)
            cause = str(refusal.value).split(";")[0]
            # A foreign key may be the first to miss a row, and some SQL allows no rule.
            assert re.search(f"{table}|foreign key|RULE|rule", cause)
            app.sql(REMOVALS[kind].format(table))
        assert app.versions() == before
        work(limited)


@pytest.mark.parametrize("kind", OBSTACLES)
def test_a_write_without_effect_refuses_the_run_and_changes_nothing(app, seeded, kind):
    everything_changes(seeded)
    assert_each_obstacle_refuses(
        app, kind, WRITES, lambda limited: limited.seed(seeded, wait=0)
    )


def rename(app, package):
    skills = [skill("zz", former_slugs=["aa"]), "bb"]
    app.seed(ship(package, skills=skills, agents=[agent("bot", "zz")]), wait=0)


def move(app, package):
    app.seed(package.brand("globex", former_ids=["acme"]), wait=0)


def erase(app, package):
    command(app, "history", "cc", "--erase", "--yes")


def off_board(app, package):
    command(app, "remove", "--yes")


def command(app, *arguments):
    result = app.command(*arguments, code=None)
    if result.returncode == seeder.DatabaseError.exit_code:
        raise seeder.DatabaseError(result.logged("failed")[0]["error"])
    assert result.returncode == 0


MOVING = ["seeder_claims", "seeder_history", "seeder_runs"]
ERASED = [
    *MOVING,
    "seeder_skills",
    "seeder_tenants",
    "seeder_blobs",
    "seeder_usage",
    "seeder_usage_runs",
    "seeder_push_agents",
]
OWN_WRITES = {
    rename: [
        ("seeder_history", "UPDATE"),
        ("seeder_usage", "DELETE"),
        ("seeder_usage", "INSERT"),
    ],
    move: [(table, "UPDATE") for table in MOVING] + [("seeder_skills", "DELETE")],
    erase: [("seeder_history", "DELETE"), ("seeder_blobs", "DELETE")],
    off_board: [(table, "DELETE") for table in ERASED] + [("seeder_runs", "INSERT")],
}


@pytest.mark.parametrize("work", OWN_WRITES)
@pytest.mark.parametrize("kind", OBSTACLES)
def test_so_does_one_that_moves_or_erases_what_the_seeder_stored(
    app, seeded, kind, work
):
    for content in ("Leak.", "Clean."):
        app.seed(seeded.folder_skill("cc", "Text.", {"file.md": content}))
    app.sql(
        "INSERT INTO seeder_usage VALUES ('acme', 'aa', 1);"
        " INSERT INTO seeder_usage_runs VALUES ('run', 'acme', 'bot', '{aa}');"
        " INSERT INTO seeder_push_agents VALUES ('acme', 'agent_1')"
    )
    assert_each_obstacle_refuses(
        app, kind, OWN_WRITES[work], lambda limited: work(limited, seeded)
    )


@pytest.mark.parametrize(
    "timing, body",
    [
        (
            "TRIGGER t BEFORE UPDATE ON skills",
            "NEW.instructions = OLD.instructions; RETURN NEW",
        ),
        ("TRIGGER t BEFORE INSERT ON skills", "NEW.origin = 'yours'; RETURN NEW"),
        (
            "CONSTRAINT TRIGGER t AFTER INSERT ON plugin_grants INITIALLY DEFERRED",
            "DELETE FROM plugin_grants; RETURN NULL",
        ),
    ],
)
def test_so_does_a_trigger_that_stores_something_else(app, seeded, timing, body):
    app.sql(
        f"CREATE FUNCTION f() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN {body}; END$$"
    )
    app.sql(f"CREATE {timing} FOR EACH ROW EXECUTE FUNCTION f()")
    with pytest.raises(seeder.DatabaseError, match="did not have its effect"):
        app.seed(everything_changes(seeded))


@pytest.mark.parametrize(
    "table, policies",
    [
        ("skills", ["USING (owner_user_id IS NULL)"]),
        (
            "plugin_grants",
            ["USING (true)", "AS RESTRICTIVE USING (granted_by = 'tenant-package')"],
        ),
        ("agents", ["TO pg_monitor USING (true)"]),
    ],
)
def test_a_role_that_may_not_see_every_row_is_refused_with_a_way_out(
    app, seeded, table, policies
):
    app.sql(f"ALTER TABLE {table} ENABLE ROW LEVEL SECURITY")
    for number, policy in enumerate(policies):
        app.sql(f"CREATE POLICY p{number} ON {table} {policy}")
    with as_role(app) as limited:
        for command in (limited.plan, limited.seed):
            with pytest.raises(
                seeder.DatabaseError, match=f"may hide rows of {table}"
            ) as refusal:
                command(without_aa(seeded))
        app.sql(
            f"DROP POLICY IF EXISTS p1 ON {table}; "
            + str(refusal.value).rpartition(": ")[2]
        )
        assert limited.seed(seeded).counts["skill_retire"] == 1


@pytest.mark.parametrize("busy", ["bb", "aa"])
def test_a_row_that_the_application_keeps_writing_holds_up_no_run(app, seeded, busy):
    done = threading.Event()

    def keep_writing():
        with app.connect() as connection:
            while not done.wait(0.001):
                connection.execute(
                    "UPDATE skills SET updated_at = now() WHERE slug = %s", [busy]
                )

    writer = threading.Thread(target=keep_writing)
    writer.start()
    try:
        plan = app.seed(
            ship(seeded, skills=[skill("aa", instructions="New."), "bb"]), wait=10
        )
    finally:
        done.set()
        writer.join()
    assert plan.counts == {"skill_update": 1}


def test_a_reserved_agent_id_refuses_even_an_unchanged_boot(app, seeded, cli_here):
    app.create_agent("policy")
    assert "reserved id 'policy'" in cli_here("run", seeded, code=4).stderr


def test_every_command_agrees_on_which_skills_are_the_tenants(
    app, package, cli_here, tmp_path
):
    ours = [
        "plain",
        "edited",
        "admins",
        "moved",
        "disabled",
        "taken",
        "retired",
        "lost",
    ]
    app.seed(package.ship(skills=ours))
    app.command("disable", "disabled")
    app.seed(package.ship(skills=[slug for slug in ours if slug != "retired"]))
    app.sql("DELETE FROM skills WHERE slug IN ('taken', 'lost')")
    app.seed(PackageFolder(tmp_path / "beta", "beta").ship(skills=["lost"]))
    app.create_skill("taken")
    app.create_skill("disabled", owner=None, origin="catalogue")
    app.create_skill("unclaimed", owner=None, origin="catalogue")
    app.edit_skill("edited")
    app.sql(
        "UPDATE skills SET origin = 'yours', title = 'Theirs' WHERE slug = 'admins'"
    )
    app.sql("UPDATE skills SET created_at = '2020-01-01' WHERE slug = 'moved'")

    def ask(*arguments):
        return cli_here(*arguments, "--tenant", "acme", "--json").json

    expected = ["admins", "edited", "moved", "plain"]
    assert [each["slug"] for each in ask("list")["skills"] if each["title"]] == expected
    assert ask("export", tmp_path / "out")["skills"] == expected
    assert ask("status")["skills"] == len(expected)
    prompt = seeder.prompt(app.url, tenant="acme")
    assert (
        sorted(
            slug
            for slug in [*ours, "unclaimed"]
            if f"About {slug}." in prompt or f'"{slug}"' in prompt
        )
        == expected
    )
    plan = app.plan(package)
    not_ours = {notice.id for notice in plan.skipped} - {"admins"} | {
        change.id for change in plan.changes
    }
    assert not_ours == {"taken", "lost", "disabled"}


COMMON_NAMES = (
    "id name title type kind slug ref status version description summary origin tenant tenant_id"
    " source metadata content item agent values links configuration package_id owner_user_id"
    " avatar_seed role_description instructions checksum tools created place"
    " owner hash total holds_slug is_same_row is_tracked extras skill_id"
)
SHAPES = {
    "columns with common names": ";".join(
        f'ALTER TABLE {table} ADD IF NOT EXISTS "{name}" text'
        for table in HOST_TABLES
        for name in COMMON_NAMES.split()
    ),
    "a domain that forbids null": "CREATE DOMAIN flag AS boolean NOT NULL DEFAULT false;"
    + ";".join(f"ALTER TABLE {table} ADD pinned flag" for table in HOST_TABLES),
    "other types": "ALTER TABLE agents ALTER configuration TYPE json;"
    " ALTER TABLE channels ALTER allowed_groups TYPE varchar(50)[];"
    " CREATE TYPE kind AS ENUM ('skill', 'mcp');"
    " ALTER TABLE plugin_grants ALTER kind TYPE kind USING kind::kind",
    "a deferred key": "ALTER TABLE agents ADD FOREIGN KEY (id) REFERENCES agent_profiles INITIALLY DEFERRED",
}


@pytest.mark.parametrize("shape", SHAPES)
def test_every_kind_of_write_works_on_tables_that_have(app, package, shape):
    app.sql(SHAPES[shape] + ";" + NOTES.format("CASCADE").partition(";")[0])
    app.seed(ship(package))
    renamed = [skill("zz", former_slugs=["aa"], tools=["c/d"])]
    bot = agent("bot", "zz", system_prompt="New.")
    app.seed(ship(package, skills=renamed, agents=[bot], channels=[channel("room")]))
    app.seed(ship(package, agents=[agent("bot", "aa", "bb"), agent("new")]))
    app.command("disable", "bb")
    app.command("enable", "bb")
    app.command("status", "--check")
    assert (
        app.granted(),
        app.column("SELECT ref FROM skill_tools"),
        app.members(),
    ) == (
        ["aa", "bb"],
        ["a/b"],
        ["bot"],
    )
    assert "About aa." in seeder.prompt(app.url)
