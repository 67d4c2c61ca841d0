"""What a write stores, so that the next run can do less and still be right."""

from unittest.mock import patch

import pytest

import seeder
from seeder.planning.planner import make_plan
from tests.support.app import as_role
from tests.support.packages import PackageFolder, agent, skill


@pytest.fixture
def seeded(app, package):
    app.create_agent("mine")
    package.ship(skills=["aa", "bb", "cc"], agents=[agent("bot", "aa", "bb")])
    app.seed(package, release=5)
    return package


def planned_skills(run, package):
    """Call `app.seed` or `app.plan`, and return the skills that the planner is given."""
    with patch("seeder.store.reading.make_plan", wraps=make_plan) as planner:
        run(package)
    contents, *_ = planner.call_args.args
    return sorted(key.id for key in contents.entries if key.kind == "skill")


def change_cc(package):
    return package.ship(skills=["aa", "bb", skill("cc", title="New")])


def test_only_the_skills_that_changed_or_have_edits_are_planned(app, seeded):
    assert planned_skills(app.plan, seeded) == []
    assert planned_skills(app.seed, change_cc(seeded)) == ["cc"]
    assert planned_skills(app.plan, seeded) == []
    app.edit_skill("aa")
    app.seed(seeded)
    assert planned_skills(app.plan, seeded) == ["aa"]


def test_rows_that_were_only_rewritten_are_planned_once(app, seeded):
    app.sql("UPDATE skills SET title = title")
    assert planned_skills(app.seed, seeded) == ["aa", "bb", "cc"]
    assert planned_skills(app.plan, seeded) == []


@pytest.mark.parametrize(
    "sql",
    [
        "UPDATE skills SET summary = 'Edited.' WHERE slug = 'aa'",
        "INSERT INTO skill_tools VALUES ('aa', 'by/hand')",
        "DELETE FROM plugin_grants WHERE ref = 'aa'",
        "UPDATE plugin_grants SET granted_by = 'person' WHERE ref = 'aa'",
        "DELETE FROM skills WHERE slug = 'aa'",
    ],
)
def test_any_change_to_a_skills_rows_has_it_planned(app, seeded, sql):
    app.sql(sql)
    assert planned_skills(app.seed, change_cc(seeded)) == ["aa", "cc"]


def test_a_skill_that_moves_to_another_file_is_protected_there(app, package):
    app.seed(
        package.folder_skill("aa", root="one").write("seeder.yaml", "include: [./one]")
    )
    package.folder_skill("aa", root="two").write("seeder.yaml", "include: [./two]")
    app.seed(package)
    (package.path / "two/aa/SKILL.md").unlink()
    app.seed(package)
    assert list(app.skills()) == ["aa"]


def test_grants_that_a_run_of_skills_only_kept_go_with_their_agent(app, seeded):
    app.seed(seeded, skills_only=True)
    app.seed(seeded.ship(agents=[]))
    assert app.granted() == []


def test_a_repair_keeps_the_highest_release(app, seeded, tmp_path):
    app.delete_skill("aa")
    assert app.seed(seeded).outcome == "repaired"
    old = PackageFolder(tmp_path / "old").ship(skills=[])
    assert app.seed(old, release=4).outcome == "superseded"


def test_a_run_after_another_programs_write_restores_the_checksum(app, seeded):
    app.overwrite_checksum()
    checksum = app.seed(seeded).checksum
    assert app.one("SELECT checksum FROM deployment_packages") == checksum


def test_a_recreated_skill_keeps_the_package_grant_that_outlived_it(app, seeded):
    grant = "SELECT xmin::text, g::text FROM plugin_grants g WHERE ref = 'aa'"
    before = app.sql(grant)
    app.delete_skill("aa")
    assert app.seed(seeded).counts == {"skill_create": 1}
    assert app.sql(grant) == before


def test_a_rename_that_a_policy_stops_is_noticed_by_reading_back(app, seeded):
    app.sql("""
        ALTER TABLE plugin_grants ENABLE ROW LEVEL SECURITY;
        CREATE POLICY sees ON plugin_grants FOR SELECT USING (true)""")
    seeded.ship(
        skills=[
            skill("zz", summary="About aa.", title="Title aa", former_slugs=["aa"]),
            "bb",
            "cc",
        ]
    )
    seeded.ship(agents=[agent("bot", "zz", "bb")])
    app.sql("CREATE POLICY locks ON plugin_grants FOR UPDATE USING (false)")
    with (
        as_role(app) as limited,
        pytest.raises(seeder.DatabaseError, match="plugin_grants"),
    ):
        limited.seed(seeded)
    assert "aa" in app.skills()


def test_a_command_that_changes_only_state_has_the_next_run_look_again(app, seeded):
    app.edit_skill("aa")
    app.seed(seeded.ship(skills=[skill("aa", instructions="New."), "bb", "cc"]))
    assert app.command("revert", "aa", "--version", "2", "--json").json["changes"] == []
    assert app.one("SELECT fingerprint FROM seeder_tenants") is None


def test_erasing_forgets_what_earlier_packages_gave(app, seeded):
    app.seed(seeded.ship(skills=[skill("aa", instructions="New."), "bb", "cc"]))
    app.command("history", "aa", "--erase", "--yes")
    app.edit_skill("aa", "Shipped.")
    app.overwrite_checksum()
    app.seed(seeded)
    assert app.skills()["aa"] == "Shipped."


def test_a_grant_that_a_dump_brings_back_does_not_replace_the_saved_one(app, seeded):
    app.grant("aa", "mine", "first")
    app.dump()
    app.sql("UPDATE plugin_grants SET granted_by = 'last' WHERE agent_id = 'mine'")
    app.command("disable", "aa")
    app.restore()
    app.seed(seeded)
    app.command("enable", "aa")
    assert ("aa", "mine", "last") in app.grants()


def test_dependent_rows_that_refer_to_each_other_all_go_to_the_history(app, seeded):
    app.sql("""
        CREATE TABLE notes (id int PRIMARY KEY, reply_to int REFERENCES notes ON DELETE CASCADE,
            kind text, ref text, agent_id text,
            FOREIGN KEY (kind, ref, agent_id) REFERENCES plugin_grants ON DELETE CASCADE);
        INSERT INTO notes VALUES (1, NULL, 'skill', 'aa', 'bot'), (2, 1, NULL, NULL, NULL)""")
    app.seed(seeded.ship(agents=[agent("bot", "bb")]))
    saved = app.one("SELECT dependents FROM seeder_history WHERE reason = 'unlinked'")
    assert [note["id"] for note in saved["notes"]] == [1, 2]


def test_what_went_with_a_stray_grant_is_no_version_of_a_later_skill(
    app, seeded, cli_here
):
    app.grant("dd", "bot", "tenant-package")
    app.sql("""
        CREATE TABLE notes (kind text, ref text, agent_id text,
            FOREIGN KEY (kind, ref, agent_id) REFERENCES plugin_grants ON DELETE CASCADE);
        INSERT INTO notes VALUES ('skill', 'dd', 'bot')""")
    app.seed(seeded.ship(skills=["aa", "bb"]))
    assert app.granted() == ["aa", "bb"]
    app.seed(seeded.ship(skills=["aa", "bb", "dd"]))
    versions = cli_here("history", "dd", "--json").json["versions"]
    assert [(each["version"], each["reason"]) for each in versions] == [
        (0, "unlinked"),
        (1, "created"),
    ]
