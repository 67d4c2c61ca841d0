import shutil

import pytest

import seeder
from tests.support.packages import PackageFolder, agent, skill

OURS = "tenant-package"


def actions(plan):
    return [
        (change.id, change.action) for change in plan.changes if change.kind == "skill"
    ]


def notices(plan):
    return [(notice.id, notice.what) for notice in plan.notices]


def test_a_free_slug_is_created_as_an_ownerless_catalogue_skill(app, package):
    plan = app.seed(
        package.ship(
            skills=[skill("one", tools=["nobody/connected-this", "@research/search"])]
        )
    )
    assert (plan.outcome, actions(plan)) == ("seeded", [("one", "create")])
    assert app.sql(
        "SELECT id, slug, title, summary, origin, owner_user_id, installed_by FROM skills"
    ) == [("one", "one", "Title one", "About one.", "catalogue", None, None)]
    assert app.tools("one") == ["@research/search", "nobody/connected-this"]
    assert app.grants() == set()


def test_a_package_needs_no_skills_file(app, package):
    plan = app.seed(package)
    assert app.sql("SELECT tenant_id, checksum FROM deployment_packages") == [
        ("acme", plan.checksum)
    ]


def test_tool_refs_are_replaced_and_text_follows_the_package(app, package):
    app.seed(package.ship(skills=[skill("one", tools=["a/old", "a/kept"])]))
    plan = app.seed(
        package.ship(
            skills=[skill("one", instructions="New.", tools=["a/kept", "a/new"])]
        )
    )
    assert actions(plan) == [("one", "update")]
    assert (app.skills(), app.tools("one")) == ({"one": "New."}, ["a/kept", "a/new"])
    assert app.history("one") == [(1, "created", "Shipped."), (2, "updated", "New.")]


@pytest.mark.parametrize(
    "theirs",
    [{}, {"owner": None}, {"origin": "catalogue"}],
    ids=["person", "administrator", "owned catalogue"],
)
def test_a_taken_slug_is_skipped_on_every_run(app, package, theirs):
    app.create_skill("one", tools=["own/tool"], **theirs)
    app.create_agent("mine")
    app.grant("one", "mine")
    package.ship(
        skills=[skill("one", tools=["a/b"]), "two"],
        agents=[agent("helper", "one", "two")],
    )
    for outcome in ("seeded", "unchanged"):
        plan = app.seed(package)
        assert plan.outcome == outcome
        assert plan.as_json()["skipped"] == [
            {"kind": "skill", "id": "one", "reason": "a person has taken it"}
        ]
    assert (app.skills(), app.tools("one")) == (
        {"one": "Mine.", "two": "Shipped."},
        ["own/tool"],
    )
    assert app.grants() == {("one", "mine", "person"), ("two", "helper", OURS)}


def test_a_slug_that_a_persons_skill_has_as_its_id_is_skipped(app, package):
    app.create_skill("renamed", id="one", tools=["own/tool"])
    plan = app.seed(package.ship(skills=[skill("one", tools=["a/b"])]))
    assert "'renamed'" in plan.skipped[0].reason
    assert (app.skills(), app.tools("renamed")) == ({"renamed": "Mine."}, ["own/tool"])


@pytest.mark.parametrize("skills_only", [False, True])
def test_our_grant_is_withdrawn_when_a_person_takes_the_slug(app, package, skills_only):
    app.seed(
        package.ship(skills=["one", "two"], agents=[agent("helper", "one", "two")])
    )
    app.delete_skill("one")
    app.create_skill("one")
    app.seed(package, skills_only=skills_only)
    assert app.grants() == {("two", "helper", OURS)}


def test_another_tenants_skill_is_skipped_by_name(app, package, tmp_path):
    app.seed(
        PackageFolder(tmp_path / "other", "globex").ship(
            skills=[skill("one", instructions="Theirs.")]
        )
    )
    assert (
        "'globex'"
        in app.seed(package.ship(skills=["one"]), force=True).skipped[0].reason
    )
    app.seed(package.ship(skills=[]))
    assert app.skills() == {"one": "Theirs."}


def test_an_unclaimed_catalogue_skill_is_adopted_if_shipped_and_else_left_alone(
    app, package
):
    app.create_skill(
        "one", id="some-uuid", owner=None, origin="catalogue", tools=["old/tool"]
    )
    app.create_skill("two", owner=None, origin="catalogue")
    plan = app.seed(package.ship(skills=[skill("one", tools=["a/b"])]))
    assert actions(plan) == [("one", "adopt")]
    assert (app.skills(), app.tools("one")) == (
        {"one": "Shipped.", "two": "Mine."},
        ["a/b"],
    )
    assert app.history("one") == [(1, "adopted", "Mine."), (2, "updated", "Shipped.")]
    assert app.seed(package).outcome == "unchanged"
    app.seed(package.ship(skills=[]))
    assert app.skills() == {"two": "Mine."}


def test_an_edit_stays_while_the_package_changes_other_things(app, package):
    app.seed(package.ship(skills=["one", "two"]))
    app.edit_skill("one")
    plan = app.seed(
        package.ship(
            skills=[skill("one", tools=["a/b"]), skill("two", instructions="New.")]
        )
    )
    assert notices(plan) == [("one", "edited")]
    assert (app.skills(), app.tools("one")) == (
        {"one": "Edited.", "two": "New."},
        ["a/b"],
    )


def test_force_takes_an_edit_to_the_history(app, package):
    app.seed(package.ship(skills=["one"]))
    app.edit_skill("one")
    assert notices(app.seed(package, force=True)) == [("one", "overwritten")]
    assert app.history("one") == [
        (1, "created", "Shipped."),
        (2, "edited", "Edited."),
        (3, "updated", "Shipped."),
    ]
    assert app.seed(package).notices == ()


def test_an_edit_that_went_back_into_the_package_is_no_longer_an_edit(app, package):
    app.seed(package.ship(skills=["one"]))
    app.edit_skill("one")
    plan = app.seed(package.ship(skills=[skill("one", instructions="Edited.")]))
    assert (plan.changes, plan.notices) == ((), ())


def test_a_skill_that_an_administrator_saved_keeps_its_text_and_follows_otherwise(
    app, package
):
    app.seed(
        package.ship(
            skills=["one"], agents=[agent("stays", "one"), agent("leaves", "one")]
        )
    )
    app.sql("UPDATE skills SET origin = 'yours', instructions = 'Edited.'")
    agents = [agent("stays", "one"), agent("leaves"), agent("joins", "one")]
    plan = app.seed(
        package.ship(skills=[skill("one", tools=["a/b"])], agents=agents), force=True
    )
    assert notices(plan) == [("one", "edited")]
    assert app.tools("one") == ["a/b"]
    assert app.grants() == {("one", "stays", OURS), ("one", "joins", OURS)}
    app.seed(package.ship(skills=[], agents=[]))
    assert app.skills() == {"one": "Edited."}


def test_a_retired_skill_takes_its_grants_along_and_brings_them_back_whole(
    app, package
):
    app.sql("ALTER TABLE plugin_grants ADD note text, ADD dropped text")
    app.seed(package.ship(skills=["one"], agents=[agent("helper", "one")]))
    for name in ("mine", "gone"):
        app.create_agent(name)
        app.grant("one", name)
    app.sql("UPDATE plugin_grants SET note = 'kept'")
    query = "SELECT to_jsonb(g) - 'dropped' - 'added' FROM plugin_grants g WHERE agent_id = 'mine'"
    whole = app.one(query)

    assert actions(app.seed(package.ship(skills=[], agents=[agent("helper")]))) == [
        ("one", "retire")
    ]
    assert (app.skills(), app.grants()) == ({}, set())

    app.sql("DELETE FROM agents WHERE id = 'gone'")
    app.sql("ALTER TABLE plugin_grants DROP dropped, ADD added int NOT NULL DEFAULT 7")
    assert actions(app.seed(package.ship(skills=["one"]))) == [("one", "restore")]
    assert app.grants() == {("one", "mine", "person")}
    assert app.one(query) == whole


def test_whoever_takes_a_retired_slug_inherits_no_agent(app, package, tmp_path):
    app.seed(package.ship(skills=["one"]))
    app.create_agent("mine")
    app.grant("one", "mine")
    app.seed(package.ship(skills=[]))
    app.seed(PackageFolder(tmp_path / "other", "globex").ship(skills=["one"]))
    app.seed(package.ship(skills=["one"]))
    assert app.grants() == set()


def test_a_persons_skill_under_a_slug_we_once_had_is_not_retired(app, package):
    app.seed(package.ship(skills=["one"]))
    app.delete_skill("one")
    app.create_skill("one")
    app.create_agent("mine")
    app.grant("one", "mine")
    app.seed(package.ship(skills=[]))
    assert (app.skills(), app.grants()) == (
        {"one": "Mine."},
        {("one", "mine", "person")},
    )


@pytest.mark.parametrize("blank", [None, "", "# nothing yet\n", "skills:\n"])
def test_a_missing_or_blank_file_is_no_order_to_delete(app, package, blank):
    app.seed(package.ship(skills=["one"]))
    (package.path / "skills.yaml").unlink()
    if blank is not None:
        package.write("skills.yaml", blank)
    assert notices(app.seed(package)) == notices(app.seed(package)) == [("one", "kept")]
    assert app.skills() == {"one": "Shipped."}
    app.seed(package, force=True)
    assert app.skills() == {}


def test_a_missing_skills_folder_keeps_its_skills_and_a_gitkeep_retires_them(
    app, package
):
    app.seed(package.folder_skill("one"))
    shutil.rmtree(package.path / "skills")
    assert notices(app.seed(package)) == [("one", "kept")]
    (package.path / "skills").mkdir()
    assert notices(app.seed(package)) == [("one", "kept")]
    package.write("skills/.gitkeep", "")
    assert actions(app.seed(package)) == [("one", "retire")]


def test_a_skill_moved_between_the_file_and_a_folder_keeps_its_row_and_grants(
    app, package
):
    app.seed(package.ship(skills=["one"], agents=[agent("helper", "one")]))
    before = app.versions()
    assert app.seed(package.ship(skills=[]).folder_skill("one")).changes == ()
    shutil.rmtree(package.path / "skills")
    assert app.seed(package.ship(skills=["one"])).changes == ()
    assert all(
        app.versions()[table] == before[table] for table in ("skills", "plugin_grants")
    )


def test_a_skill_that_another_table_refers_to_is_kept_until_it_lets_go(app, package):
    app.seed(package.ship(skills=["one", "two"]))
    app.sql('CREATE TABLE "100% pins" (skill text REFERENCES skills ON DELETE CASCADE)')
    app.sql("""INSERT INTO "100% pins" VALUES ('one')""")
    package.ship(skills=[])
    for _ in range(2):
        notice = app.seed(package).notices[0]
        assert (notice.id, notice.what, "100% pins" in notice.reason) == (
            "one",
            "kept",
            True,
        )
    assert app.skills().keys() == {"one"}
    app.sql('DELETE FROM "100% pins"')
    assert actions(app.seed(package)) == [("one", "retire")]


def test_replaced_files_stay_in_the_history(app, package):
    app.seed(package.folder_skill("one", files={"a.bin": b"\x00\xff"}))
    app.seed(package.folder_skill("one", files={"a.bin": b"new"}))
    query = "SELECT version, content FROM seeder_history JOIN seeder_blobs ON sha256 = extras #>> '{files,a.bin}'"
    assert sorted(app.sql(query)) == [(1, b"\x00\xff"), (2, b"new")]


def test_users_text_stays_text(app, package):
    text = '\'); DROP TABLE skills; -- %s %(x)s {a} \\u0000 \\ "q" $1 中文 🙂 \x1b'
    odd = ['a"b/{c},\\', "NULL/%s"]
    package.brand("o'%s{},\"").ship(
        skills=[skill("one", instructions=text, tools=odd)],
        agents=[agent('{"a",}\\', "one")],
    )
    app.seed(package)
    assert (app.skills(), app.tools("one")) == ({"one": text}, sorted(odd))
    assert app.seed(package, force=True).changes == ()


def test_a_folder_that_lost_its_skill_md_keeps_its_skill_until_the_folder_goes(
    app, package
):
    app.seed(package.folder_skill("one"))
    folder = package.path / "skills" / "one"
    (folder / "SKILL.md").rename(folder / "SKILLS.md")
    (notice,) = app.seed(package).notices
    assert (notice.what, app.skills()) == (
        "kept",
        {"one": "Shipped."},
    ) and "no SKILL.md" in notice.reason
    shutil.rmtree(folder)
    package.write("skills/.gitkeep", "")
    assert app.seed(package).counts == {"skill_retire": 1}


def test_a_blank_include_keeps_its_skills_and_an_empty_one_retires_them(app, package):
    app.seed(
        package.write("seeder.yaml", "include: [tenant-packages]\nexclude: [draft]")
    )
    assert (
        app.seed(package.write("seeder.yaml", "include:\nexclude: [draft]")).changes
        == ()
    )
    assert app.seed(package.write("seeder.yaml", "include: []")).counts == {
        "skill_retire": 1
    }


def test_a_skill_stays_ours_when_the_application_narrows_its_timestamps(app, package):
    app.seed(package.ship(skills=["one"]))
    app.sql("ALTER TABLE skills ALTER created_at TYPE timestamptz(3)")
    app.edit_skill("one")
    assert [notice.what for notice in app.seed(package).notices] == ["edited"]
    assert app.skills() == {"one": "Edited."}


def test_null_text_counts_as_empty_where_the_application_allows_it(app, package):
    app.seed(package.ship(skills=["one"]))
    app.sql(
        "ALTER TABLE skills ALTER summary DROP NOT NULL; UPDATE skills SET summary = NULL"
    )
    assert 'summary=""' in seeder.prompt(app.url)
    assert app.seed(package, force=True).counts == {"skill_update": 1}
    assert app.column("SELECT summary FROM seeder_history ORDER BY id") == [
        "About one.",
        "",
        "About one.",
    ]
