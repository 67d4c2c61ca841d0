import pytest

import seeder
from tests.support.app import as_role
from tests.support.packages import agent, skill

OURS = "tenant-package"


def rename(package, **fields):
    fields = {"summary": "About aa."} | fields
    return package.ship(
        skills=[skill("zz", **fields), "bb"], agents=[agent("bot", "zz", "bb")]
    )


@pytest.mark.parametrize(
    "fields",
    [{}, {"former_slugs": ["aa"], "summary": "New."}],
    ids=["evident", "declared"],
)
def test_grants_edits_history_and_usage_follow(app, seeded, cli, fields):
    app.grant("aa", "mine")
    app.edit_skill("aa")
    app.sql(
        "INSERT INTO seeder_usage VALUES ('acme', 'aa', 3), ('acme', 'zz', 1), ('other', 'aa', 5)"
    )
    app.sql("INSERT INTO seeder_usage_runs VALUES ('run', 'acme', '', '{aa}')")
    assert "~ skill zz: rename from aa" in cli("plan", rename(seeded, **fields)).stdout
    app.seed(seeded)

    assert app.sql("SELECT id, slug, instructions FROM skills WHERE slug <> 'bb'") == [
        ("zz", "zz", "Edited.")
    ]
    assert app.grants() == {
        ("zz", "mine", "person"),
        ("zz", "bot", OURS),
        ("bb", "bot", OURS),
    }
    assert sorted(app.sql("SELECT tenant, slug, reads FROM seeder_usage")) == [
        ("acme", "zz", 4),
        ("other", "aa", 5),
    ]
    assert app.one("SELECT slugs FROM seeder_usage_runs") == ["zz"]
    history = cli("history", "zz").stdout
    assert "created" in history and "renamed from aa" in history
    assert "was renamed to 'zz'" in cli("history", "aa", code=2).stderr
    assert "now zz" in cli("list", "--all").stdout


def test_a_disabled_skill_stays_disabled_and_is_enabled_under_its_new_slug(
    app, seeded, cli
):
    app.grant("aa", "mine")
    cli("disable", "aa")
    app.seed(rename(seeded))
    assert app.skills().keys() == {"bb"}
    cli("enable", "zz")
    assert app.column("SELECT id FROM skills ORDER BY id") == ["bb", "zz"]
    assert {("zz", "mine", "person"), ("zz", "bot", OURS)} < app.grants()


def test_rows_of_other_tables_keep_referring_to_it(app, seeded):
    app.seed(seeded.ship(skills=[skill("aa", tools=["a/b"]), "bb"]))
    app.sql("""
        CREATE TABLE "100% pins" ("the id" text REFERENCES skills ON UPDATE RESTRICT,
                                  slug text UNIQUE REFERENCES skills (slug) ON UPDATE SET NULL);
        CREATE TABLE stars (slug text REFERENCES "100% pins" (slug) ON UPDATE CASCADE);
        CREATE TABLE notes (id text, ref text, FOREIGN KEY (id, ref) REFERENCES skill_tools);
        CREATE TABLE limits (kind text, ref text, agent text, FOREIGN KEY (kind, ref, agent) REFERENCES plugin_grants);
        ALTER TABLE skills ADD forked_from text REFERENCES skills;
        UPDATE skills SET forked_from = 'aa' WHERE slug = 'bb';
        INSERT INTO "100% pins" VALUES ('aa', 'aa'); INSERT INTO stars VALUES ('aa');
        INSERT INTO notes VALUES ('aa', 'a/b'); INSERT INTO limits VALUES ('skill', 'aa', 'bot')""")
    assert app.seed(rename(seeded, tools=["a/b"])).counts == {
        "skill_rename": 1,
        "skill_update": 1,
    }
    query = """SELECT p.*, stars.slug, notes.id, limits.ref, forked_from
               FROM "100% pins" p, stars, notes, limits, skills WHERE skills.id = 'bb'"""
    assert app.sql(query) == [("zz",) * 6]


def test_an_adopted_row_keeps_its_own_id(app, package):
    app.create_skill("aa", id="some-uuid", owner=None, origin="catalogue")
    app.seed(package.ship(skills=[skill("aa", tools=["a/b"])]))
    app.seed(package.ship(skills=[skill("zz", tools=["a/b"], former_slugs=["aa"])]))
    assert (app.sql("SELECT id, slug FROM skills"), app.tools("zz")) == (
        [("some-uuid", "zz")],
        ["a/b"],
    )


def test_a_grant_of_another_kind_keeps_its_ref(app, seeded):
    app.grant("aa", "mine", kind="mcp")
    app.seed(rename(seeded))
    assert app.column("SELECT ref FROM plugin_grants WHERE kind = 'mcp'") == ["aa"]


@pytest.mark.parametrize("action", ["SET NULL", "SET DEFAULT"])
def test_rows_that_the_role_cannot_see_are_not_cleared(app, seeded, action):
    app.sql(
        f"CREATE TABLE pins (skill text REFERENCES skills ON UPDATE {action});"
        " INSERT INTO pins VALUES ('aa'); ALTER TABLE pins ENABLE ROW LEVEL SECURITY"
    )
    with as_role(app) as limited, pytest.raises(seeder.DatabaseError, match="'pins'"):
        limited.seed(rename(seeded))
    assert app.column("TABLE pins") == ["aa"]


def test_columns_that_the_role_cannot_set_are_left_to_the_server(app, seeded):
    with as_role(app) as limited:
        app.sql(f"""
            CREATE TABLE pins (skill text REFERENCES skills ON UPDATE CASCADE);
            CREATE TABLE unused (skill text REFERENCES skills);
            INSERT INTO pins VALUES ('aa');
            GRANT SELECT ON pins, unused TO {limited.role};
            ALTER TABLE plugin_grants ADD skill text GENERATED ALWAYS AS (ref) STORED
                REFERENCES skills (slug)""")
        limited.seed(rename(seeded))
    assert app.column("TABLE pins") == ["zz"]
    assert app.column("SELECT skill FROM plugin_grants ORDER BY 1") == ["bb", "zz"]


def test_a_new_skill_beside_a_renamed_one_has_none_of_its_revocations(app, seeded):
    app.seed(rename(seeded))
    app.sql("DELETE FROM plugin_grants WHERE ref = 'zz'")
    app.seed(seeded)
    skills = [skill("aa", instructions="New."), "bb", "zz"]
    app.seed(seeded.ship(skills=skills, agents=[agent("bot", "aa", "bb", "zz")]))
    assert app.grants() == {("aa", "bot", OURS), ("bb", "bot", OURS)}
