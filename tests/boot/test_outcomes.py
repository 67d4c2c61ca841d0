import pytest

import seeder
from tests.support.packages import agent, channel, skill


@pytest.fixture
def seeded(app, package):
    skills = [skill("one", tools=["a/b"]), "two"]
    app.seed(
        package.ship(
            skills=skills,
            agents=[agent("helper", "one")],
            channels=[channel("room", "helper")],
        )
    )
    return package


def test_the_same_checksum_on_unmoved_rows_writes_nothing(app, seeded):
    before = app.versions()
    assert app.seed(seeded).outcome == "unchanged"
    assert app.versions() == before


@pytest.mark.parametrize(
    "damage",
    [
        "DELETE FROM skills WHERE slug = 'one'",
        "DELETE FROM skill_tools",
        "INSERT INTO skill_tools (skill_id, ref) VALUES ('two', 'by/hand')",
        "INSERT INTO plugin_grants (kind, ref, agent_id, granted_by) VALUES ('skill', 'xx', 'helper', 'tenant-package')",
        "UPDATE agents SET package_id = NULL",
        "DELETE FROM agent_profiles",
        "DELETE FROM agents",
        "DELETE FROM deployment_packages",
    ],
)
def test_moved_rows_are_repaired(app, seeded, damage):
    content = app.content()
    app.sql(damage)
    assert [app.seed(seeded).outcome for _ in range(2)] == ["repaired", "unchanged"]
    assert app.content() == content


@pytest.mark.parametrize(
    "edit",
    [
        "DELETE FROM plugin_grants",
        "UPDATE agents SET configuration = '{}'",
        "UPDATE channels SET allowed_groups = '{}'",
        "DELETE FROM channel_agents",
    ],
)
def test_an_edit_is_no_damage_and_only_force_undoes_it(app, seeded, edit):
    shipped = app.content()
    app.sql(edit)
    edited = app.content()
    assert (app.seed(seeded).outcome, app.content()) == ("unchanged", edited)
    app.seed(seeded, force=True)
    assert app.content() == shipped


def test_a_freed_slug_is_seeded_by_the_next_run(app, package):
    app.create_skill("one")
    app.seed(package.ship(skills=["one"]))
    app.delete_skill("one")
    assert (app.seed(package).outcome, app.skills()) == (
        "repaired",
        {"one": "Shipped."},
    )


def test_a_move_that_needs_no_repair_is_unchanged_and_the_next_run_takes_the_shortcut(
    app, seeded, monkeypatch
):
    app.sql("UPDATE skills SET updated_at = now()")
    assert app.seed(seeded).outcome == "unchanged"
    monkeypatch.delattr("seeder.package.load.load")
    assert app.seed(seeded).outcome == "unchanged"


def test_the_application_may_overwrite_its_copy_of_the_checksum(app, seeded):
    app.sql("UPDATE deployment_packages SET checksum = 'theirs'")
    assert app.seed(seeded).outcome == "unchanged"


def test_force_seeds_but_rewrites_no_row_that_matches(app, seeded):
    before = app.versions()
    assert app.seed(seeded, force=True).outcome == "seeded"
    changed = {table for table, rows in app.versions().items() if rows != before[table]}
    assert changed == {"deployment_packages", "seeder_runs", "seeder_tenants"}


def test_between_two_versions_the_last_run_wins(app, package):
    for text in ("Old.", "New.", "Old."):
        assert (
            app.seed(package.ship(skills=[skill("one", instructions=text)])).outcome
            == "seeded"
        )
        assert app.skills() == {"one": text}


def test_plan_gives_what_the_run_then_does_and_writes_nothing(app, package):
    package.ship(skills=["one"], agents=[agent("helper", "one")])
    before = app.versions()
    planned = app.plan(package)
    assert app.versions() == before
    assert app.seed(package) == planned


def test_a_bad_package_changes_no_row(app, seeded):
    before = app.versions()
    with pytest.raises(seeder.PackageError):
        app.seed(seeded.ship(skills=["fine", "Not Fine"]))
    assert app.versions() == before
