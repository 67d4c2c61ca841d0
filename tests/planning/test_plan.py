"""plan, for a database and against another package."""

import pytest

import seeder
from tests.support.packages import PackageFolder, agent, channel, skill
from tests.support.processes import on_terminal, run_here


@pytest.fixture
def new(tmp_path):
    return PackageFolder(tmp_path / "new").ship(
        skills=[
            skill("aa", instructions="New.", categories=["c"]),
            skill("zz", summary="About bb."),
            "cc",
        ],
        agents=[agent("bot", "zz", "cc", name="New"), agent("far", endpoint="")],
        channels=[channel("room", allowed_groups=["staff"])],
    )


def test_a_plan_against_a_package_is_the_plan_for_a_database_that_holds_it(
    app, seeded, new, cli
):
    assert (
        run_here("plan", new, "--against", seeded, "--check", code=6).stdout
        == cli("plan", new).stdout
    )
    assert seeder.plan(new, against=seeded).as_json() == app.seed(new).as_json()
    assert seeder.plan(new, against=new).outcome == "unchanged"


def test_a_fork_with_its_own_id_can_be_compared_with_its_base(package, tmp_path):
    fork = PackageFolder(tmp_path / "fork", "fork").ship(skills=["aa", "bb"])
    assert seeder.plan(fork, against=package.ship(skills=["aa"])).counts == {
        "skill_create": 1
    }


def test_an_old_package_that_is_missing_is_refused_by_its_path(package, tmp_path):
    assert (
        "nowhere"
        in run_here("plan", package, "--against", tmp_path / "nowhere", code=3).stderr
    )


def test_a_plan_foretells_what_happens_to_peoples_work(app, seeded, cli):
    app.sql("UPDATE agent_profiles SET avatar_seed = 'own' WHERE agent_id = 'bot'")
    app.sql("INSERT INTO skill_tools (skill_id, ref) VALUES ('aa', 'by/hand')")
    app.grant("bb", "mine")
    seeded.ship(
        skills=[skill("aa", instructions="New.")],
        agents=[agent("bot", "aa", avatar_seed="new")],
    )
    assert cli("plan", seeded).stdout.splitlines() == [
        "~ skill aa: update",
        "    instructions:",
        "      - Shipped.",
        "      + New.",
        "    tools:",
        "      - by/hand",
        "- skill bb: retire",
        "~ agent bot: update",
        "    avatar_seed:",
        "      - own",
        "      + new",
        "- grant bb to bot: withdraw",
        "- a person's grant of bb to mine: withdraw",
        "! agent bot will be overwritten: the package replaces its avatar_seed, and the old value goes to the history",
        "! skill aa will be trimmed: tool refs follow the package, so the ones that were added go: by/hand",
        "! skill bb will be retired: it is no longer shipped, and takes along what people granted to mine",
        "acme would be seeded (1 skill updated, 1 skill retired, 1 agent updated, 2 grants withdrawn)",
    ]


def test_on_a_terminal_a_run_prints_a_short_result(app, package):
    assert (
        on_terminal("run", package.ship(skills=["aa"]), url=app.url)
        == "acme: seeded (1 skill created)\n"
    )


def test_a_plan_says_when_only_a_comment_has_changed(package, tmp_path):
    new = PackageFolder(tmp_path / "new").write(
        "skills.yaml", "skills: []  # None yet."
    )
    shown = run_here("plan", new, "--against", package.ship(skills=[])).stdout
    assert shown.endswith("seeded, with no change to a skill, agent or channel\n")
