"""Each cause that `why` knows is set up, named, and then fixed as `why` suggests."""

import shlex

import pytest

import seeder
from tests.support.packages import PackageFolder, agent, skill


@pytest.fixture
def seeded(app, package):
    package.ship(
        skills=["aa", skill("bb", instructions="B.")], agents=[agent("bot", "aa")]
    )
    app.seed(package, release=5, revision="4f2a9c1")
    return package


@pytest.fixture
def why(cli_here):
    """Returns the first cause, after checking its name and the exit code."""

    def ask(expected, *arguments, code=6):
        first, *_ = cli_here("why", *arguments, "--json", code=code).json["causes"]
        assert first["name"] == expected
        return first

    return ask


@pytest.fixture
def fix(app, cli_here):
    """Runs a cause's command, and checks that `aa` is then live with this text."""

    def run(cause, package, text="Shipped."):
        command = cause["fix"].rpartition("and then: ")[2]
        program, *arguments = shlex.split(command)
        assert program == "seeder"
        cli_here(*arguments)
        assert cli_here("why", "aa", package, "--json").json["causes"] == []
        assert (app.skills()["aa"], app.granted()) == (text, ["aa"])

    return run


def changed(package):
    return package.ship(
        skills=[skill("aa", instructions="New."), skill("bb", instructions="B.")]
    )


def test_a_live_skill_has_its_origins_and_agents_and_nothing_is_written(
    app, seeded, cli_here
):
    before = app.versions()
    lines = cli_here("why", "/aa", seeded).stdout.splitlines()
    assert lines[0] == "aa is live as the package says"
    rows = dict(line.split() for line in lines[2:])
    assert (rows["instructions"], rows["agents"]) == (
        f"{seeded.path}/skills.yaml:5",
        "bot",
    )
    assert seeder.why("aa", seeded, app.url).ok
    assert app.versions() == before


def test_an_invalid_package_gives_its_first_error(seeded, why, fix):
    seeded.ship(skills=[skill("aa", instructions="New.", tools=["no-server"])])
    cause = why("invalid", "aa", seeded)
    assert "skills.yaml:7" in cause["message"] and "no-server" in cause["message"]
    changed(seeded)
    fix(cause, seeded, "New.")


def test_a_package_that_was_never_seeded_names_the_last_run(seeded, why, fix):
    cause = why("not_seeded", "aa", changed(seeded))
    assert " UTC (release 5, revision 4f2a9c1, by " in cause["message"]
    fix(cause, seeded, "New.")


def test_so_does_the_first_package_of_an_empty_database(package, why, fix):
    package.ship(skills=["aa"], agents=[agent("bot", "aa")])
    fix(why("not_seeded", "aa", package), package)


def test_a_change_to_another_skill_is_no_cause(seeded, cli_here):
    assert cli_here(
        "why", "aa", seeded.ship(skills=["aa", "bb"]), "--release", "4", "--json"
    ).json["ok"]


def test_a_release_that_is_too_low_gives_both_numbers(seeded, why, fix):
    cause = why("superseded", "aa", changed(seeded), "--release", "4")
    assert "release 5 has been seeded, so release 4" in cause["message"]
    fix(cause, seeded, "New.")


def test_an_older_package_that_was_seeded_later_is_named_by_its_run(
    app, seeded, why, fix, tmp_path
):
    new = changed(PackageFolder(tmp_path / "new")).ship(agents=[agent("bot", "aa")])
    app.seed(new, release=5)
    app.seed(seeded, release=5, revision="old-pod")
    cause = why("replaced", "aa", new)
    assert "revision old-pod, by " in cause["message"]
    fix(cause, new, "New.")
    assert app.seed(seeded, release=5).outcome == "superseded"


def test_a_removed_tenant_is_seeded_again_by_force(app, seeded, why, fix):
    app.command("remove", "--yes")
    fix(why("superseded", "aa", seeded), seeded)


@pytest.mark.parametrize(
    "patch, name, code, said",
    [
        ({"instructions": "Ours."}, "hidden", 0, "hides 'New.' at "),
        ({"enabled": False}, "switched_off", 6, "switches it off"),
    ],
)
def test_a_higher_layer_is_named_by_its_file_and_line(
    app, seeded, why, tmp_path, patch, name, code, said
):
    changed(seeded)
    fork = PackageFolder(tmp_path / "fork").write("seeder.yaml", "extends: ../package")
    app.seed(fork.ship(skills=[{"slug": "aa"} | patch]))
    cause = why(name, "aa", fork, code=code)
    assert said in cause["message"] and f"{fork.path}/skills.yaml:3" in cause["fix"]
    app.seed(fork.ship(skills=[]))
    assert seeder.why("aa", fork, app.url).causes == ()
    assert app.skills()["aa"] == "New."


def test_a_patch_that_appends_hides_nothing(app, seeded, tmp_path):
    fork = PackageFolder(tmp_path / "fork").write("seeder.yaml", "extends: ../package")
    app.seed(fork.ship(skills=[{"slug": "aa", "instructions": {"append": "More."}}]))
    assert seeder.why("aa", fork, app.url).causes == ()


def test_a_skill_that_has_the_slug_is_shown_unless_it_is_private(
    app, seeded, why, cli_here
):
    app.delete_skill("aa")
    app.create_skill("aa")
    assert "a person has taken it" in why("taken", "aa", seeded)["message"]
    assert "Mine." not in cli_here("why", "aa", seeded, "--json", code=6).stdout
    app.sql("UPDATE skills SET owner_user_id = NULL WHERE slug = 'aa'")
    assert "- Mine." in cli_here("why", "aa", seeded, code=6).stdout
    app.sql("UPDATE skills SET id = 'own', slug = 'own' WHERE slug = 'aa'")
    app.seed(seeded)
    assert seeder.why("aa", seeded, app.url).ok


def test_another_tenants_text_is_not_shown(app, seeded, cli_here, tmp_path):
    other = PackageFolder(tmp_path / "other", "globex").ship(
        skills=[skill("aa", title="Own")]
    )
    shown = cli_here("why", "aa", other, "--json", code=6)
    assert "the tenant 'acme'" in shown.stdout and "Title aa" not in shown.stdout


@pytest.mark.parametrize("with_package", [True, False])
@pytest.mark.parametrize(
    "name, sql",
    [
        ("edited", "UPDATE skills SET instructions = 'Theirs.'"),
        ("edited", "UPDATE skills SET instructions = 'Theirs.', origin = 'yours'"),
    ],
)
def test_an_edit_is_shown_with_the_difference(
    app, seeded, why, fix, cli_here, name, sql, with_package
):
    app.sql(sql)
    arguments = ["aa", seeded] if with_package else ["aa"]
    shown = cli_here("why", *arguments, code=6).stdout
    assert "- Theirs." in shown and "+ Shipped." in shown
    fix(why(name, *arguments), seeded)


def test_a_deleted_row_needs_a_run(app, seeded, why, fix):
    app.delete_skill("aa")
    fix(why("needs_repair", "aa", seeded), seeded)


def test_a_skill_without_a_row_gets_no_difference(app, seeded, cli_here):
    app.delete_skill("aa")
    shown = cli_here("why", "aa", seeded, code=6).stdout
    assert "fix: " in shown
    assert "differ:" not in shown and "Shipped." not in shown


def test_a_disabled_skill_says_when_by_whom_and_why(app, seeded, why, fix):
    app.command("disable", "aa", "--reason", "refunds twice")
    cause = why("disabled", "aa")
    assert " UTC (by " in cause["message"] and ": refunds twice)" in cause["message"]
    fix(cause, seeded)


def test_a_retired_skill_says_which_run_retired_it(app, seeded, why, cli_here):
    app.seed(seeded.ship(skills=["aa"]), release=6)
    assert "(release 6, by " in why("retired", "bb", seeded)["message"]
    seeded.write("skills/bb/SKILL.md", cli_here("show", "bb").stdout)
    app.seed(seeded.ship(agents=[agent("bot", "bb")]))
    assert seeder.why("bb", seeded, app.url).ok


def test_a_renamed_skill_leads_to_its_new_slug(app, seeded, why, cli_here):
    seeded.ship(skills=[skill("zz", former_slugs=["aa"])], agents=[agent("bot", "zz")])
    app.seed(seeded, release=6)
    cause = why("renamed", "aa")
    assert "'zz', since " in cause["message"] and "(release 6, by " in cause["message"]
    assert cli_here(*shlex.split(cause["fix"])[1:]).stdout.startswith("zz is live")


def test_a_revoked_grant_names_its_agent(app, seeded, why, fix):
    app.sql("DELETE FROM plugin_grants")
    cause = why("revoked", "aa", seeded)
    assert "its grant to bot" in cause["message"]
    fix(cause, seeded)


def test_a_skill_needs_an_agent_only_if_the_package_has_agents(app, seeded, why):
    why("not_granted", "bb", seeded)
    app.seed(seeded.ship(agents=[agent("bot", "bb")]))
    assert seeder.why("bb", seeded, app.url).ok
    app.seed(seeded.ship(agents=[]))
    assert seeder.why("bb", seeded, app.url).ok


def test_an_unknown_slug_gets_a_suggestion(seeded, why):
    assert "did you mean 'aa'?" in why("unknown", "aaa")["message"]


def test_a_run_that_would_be_refused_is_a_cause(app, seeded, why):
    app.create_agent("mine")
    seeded.ship(agents=[agent("mine", "aa")])
    assert "'mine' is held by a person" in why("refused", "aa", seeded)["message"]


def test_an_agent_that_is_left_out_or_deleted_does_not_count(app, seeded, why):
    app.sql("UPDATE agent_profiles SET deleted_at = now()")
    assert "bot is deleted" in why("not_granted", "aa", seeded)["message"]
    app.seed(seeded.ship(agents=[agent("far", "aa", endpoint="")]))
    assert (
        "far is left out, as its endpoint is blank"
        in why("not_granted", "aa", seeded)["message"]
    )


def test_a_skill_that_is_not_shipped_gets_no_command_that_would_be_refused(
    app, seeded, why
):
    app.command("disable", "aa")
    seeded.ship(skills=[], agents=[])
    assert "a run would retire it" in why("retired", "bb", seeded)["message"]
    app.save_as_administrator("bb")
    app.seed(seeded)
    for name, slug in [("disabled", "aa"), ("kept", "bb")]:
        assert why(name, slug, seeded)["fix"].startswith("ship it again")


def test_after_a_removal_it_says_what_the_run_with_that_release_would_do(
    seeded, why, fix, cli_here
):
    cli_here("remove", "--tenant", "acme", "--yes")
    why("superseded", "aa", seeded, "--release", "5")
    fix(why("not_seeded", "aa", seeded, "--release", "9"), seeded)


@pytest.mark.parametrize("with_package", [True, False])
def test_an_unclaimed_skill_is_explained(app, seeded, why, cli_here, with_package):
    app.create_skill("stray", owner=None, origin="catalogue")
    assert cli_here("status", "--json").json["unclaimed"] == ["stray"]
    cause = why("unclaimed", "stray", *[seeded] * with_package)
    assert "add it to a package" in cause["fix"]
