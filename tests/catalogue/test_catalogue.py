"""What a Python application gets from a Catalogue."""

import json
import random
import re
import unicodedata
from contextlib import suppress
from functools import partial
from unittest.mock import Mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

import seeder
from seeder.catalogue import search
from seeder.catalogue.reader import read_skills
from tests.mcp.clients import listed
from tests.support.packages import SUPPORT_DESK, PackageFolder, agent, skill

PNG = b"\x89PNG\r\n\x1a\n\x00\xff"


@pytest.fixture
def catalogue(app, package):
    refund = skill("refund", tools=["pay/back", "pay/get"], categories=["billing"])
    package.ship(skills=[refund, "triage"], agents=[agent("desk", "triage", "guide")])
    files = {"references/a.md": "Style.", "logo.png": PNG}
    app.seed(package.folder_skill("guide", files=files))
    with seeder.Catalogue(app.url) as catalogue:
        yield catalogue


def found(catalogue, query):
    return [each.slug for each in catalogue.search(query)]


def test_a_skill_comes_back_as_a_value(catalogue):
    refund = catalogue.get("refund")
    assert (refund.slug, refund.title, refund.summary, refund.instructions) == (
        "refund",
        "Title refund",
        "About refund.",
        "Shipped.",
    )
    assert (refund.tools, refund.categories) == (["pay/back", "pay/get"], ["billing"])
    assert catalogue.get("TITLE refund") == refund
    assert catalogue.search("billing") == [refund]
    assert catalogue.get("guide").files == ["logo.png", "references/a.md"]


def test_a_slug_with_capitals_is_found_in_any_case(app, catalogue):
    app.create_skill("Admin_X", owner=None)
    assert catalogue.get("admin_x").slug == "Admin_X"


def test_files_come_back_as_stored(catalogue):
    assert catalogue.file("guide", "logo.png") == PNG
    assert catalogue.file("guide", "./references/a.md") == b"Style."
    assert catalogue.file("guide", "SKILL.md").startswith(b"---\nname: guide\n")
    with pytest.raises(seeder.NotFoundError, match=r"has no file.*to see its paths"):
        catalogue.file("refund", "logo.png")


def test_a_hidden_skill_looks_missing_in_every_method(app, catalogue, tmp_path):
    app.create_skill("personal")
    app.seed(PackageFolder(tmp_path / "other", "other").ship(skills=["foreign"]))
    app.grant("personal", "desk")
    app.grant("foreign", "desk")
    with seeder.Catalogue(app.url, tenant="acme", agent="desk") as desk:
        assert (
            found(desk, "") == listed(desk.call("skills_list")) == ["guide", "triage"]
        )
        for slug in ("personal", "foreign", "refund", "missing"):
            assert found(desk, slug) == [] and slug not in desk.prompt()
            assert desk.call("skill_get", {"skill": slug}).startswith(
                "There is no skill"
            )
            with pytest.raises(seeder.NotFoundError, match="There is no skill"):
                desk.get(slug)
            with pytest.raises(seeder.NotFoundError, match="There is no skill"):
                desk.file(slug, "SKILL.md")
    assert found(catalogue, "") == ["guide", "refund", "triage"]


def test_a_disabled_skill_has_an_error_of_its_own(app, catalogue):
    assert found(catalogue, "refund") == ["refund"]
    app.command("disable", "refund")
    with pytest.raises(seeder.DisabledError, match="must not be followed"):
        catalogue.get("refund")
    assert "must not be followed" in catalogue.call("skill_get", {"skill": "refund"})
    assert found(catalogue, "refund") == []


def test_every_kind_of_change_shows_in_the_next_call(app, package, catalogue):
    with seeder.Catalogue(app.url, agent="desk") as desk:

        def offered(query):
            return sorted(listed(desk.call("skills_list", {"query": query})))

        assert offered("zebra") == []
        app.sql("UPDATE skills SET summary = 'Zebras.' WHERE slug <> 'guide'")
        assert offered("zebra") == ["triage"]
        app.grant("refund", "desk")
        assert offered("zebra") == ["refund", "triage"]
        app.sql("UPDATE skills SET owner_user_id = 'person' WHERE slug = 'refund'")
        assert offered("zebra") == ["triage"]
        app.delete_skill("triage")
        assert offered("zebra") == []
        app.seed(package.folder_skill("guide", categories=["yaks"]))
        assert offered("yak") == ["guide"]
        app.sql("DELETE FROM plugin_grants")
        assert offered("yak") == []


def test_a_slow_transaction_shows_once_it_commits(app, catalogue):
    with app.connect() as slow, slow.transaction():
        slow.execute("UPDATE skills SET summary = 'Zebras.' WHERE slug = 'triage'")
        app.edit_skill("refund")
        assert found(catalogue, "zebra") == []
    assert found(catalogue, "zebra") == ["triage"]


def test_a_title_that_a_second_skill_takes_is_ambiguous_at_once(app, catalogue):
    assert catalogue.get("Title triage").slug == "triage"
    app.sql("UPDATE skills SET title = 'Title triage' WHERE slug = 'refund'")
    with pytest.raises(seeder.NotFoundError, match="'refund', 'triage'"):
        catalogue.get("Title triage")


def test_the_skills_are_read_again_only_after_one_changes(app, catalogue):
    listing = catalogue._reader.listing()
    app.create_skill("personal")
    assert catalogue._reader.listing() is listing
    app.edit_skill("refund")
    assert catalogue.search("refund")[0].instructions == "Edited."


def test_an_edit_reads_and_indexes_only_that_skill(app, catalogue, monkeypatch):
    assert found(catalogue, "zebra") == []
    triage = catalogue._reader.find("triage")
    as_words = Mock(wraps=search._as_words)
    monkeypatch.setattr(search, "_as_words", as_words)
    app.sql("UPDATE skills SET instructions = 'Zebras.' WHERE slug = 'refund'")
    assert found(catalogue, "zebra") == ["refund"]
    assert catalogue._reader.find("triage") is triage
    indexed = {call.args[0] for call in as_words.call_args_list}
    assert "refund" in indexed and "triage" not in indexed


def test_another_tenants_changes_cause_no_reload(app, catalogue, tmp_path):
    other = PackageFolder(tmp_path / "other", "other")
    app.seed(other.ship(skills=["first"]))
    listing = catalogue._reader.listing()
    foreign = skill("foreign", tools=["a/b"])
    app.seed(other.ship(skills=[foreign], agents=[agent("far", "foreign")]))
    app.edit_skill("foreign")
    app.sql("UPDATE skills SET origin = 'yours' WHERE slug = 'foreign'")
    assert catalogue._reader.listing() is listing


CHANGES = [
    "UPDATE skills SET summary = random() WHERE slug = '{slug}'",
    "UPDATE skills SET origin = 'yours' WHERE slug = '{slug}'",
    "UPDATE skills SET origin = 'catalogue' WHERE slug = '{slug}'",
    "UPDATE skills SET created_at = now() - interval '7 s' WHERE slug = '{slug}'",
    "UPDATE skills SET owner_user_id = 'person' WHERE slug = '{slug}'",
    "UPDATE skills SET owner_user_id = NULL WHERE slug = '{slug}'",
    "DELETE FROM skills WHERE slug = '{slug}'",
    "INSERT INTO skills (id, slug, title, summary, instructions, origin) "
    "VALUES (random(), '{slug}', '', '', '', 'yours') ON CONFLICT DO NOTHING",
    "INSERT INTO skill_tools (skill_id, ref) SELECT id, random() FROM skills WHERE slug = '{slug}'",
    "INSERT INTO plugin_grants (kind, ref, agent_id, granted_by) "
    "VALUES ('skill', '{slug}', '{agent}', 'tenant-package') ON CONFLICT DO NOTHING",
    "DELETE FROM plugin_grants WHERE ref = '{slug}'",
    "UPDATE seeder_skills SET status = 'retired', holds_slug = false WHERE slug = '{slug}'",
    "UPDATE agents SET package_id = NULL WHERE id = '{agent}'",
    "UPDATE agents SET package_id = (SELECT id FROM deployment_packages "
    "WHERE tenant_id = 'other') WHERE id = '{agent}'",
    # With no agent left in its package, the other tenant is then gone.
    "DELETE FROM seeder_tenants WHERE tenant = 'other'",
]


@pytest.mark.parametrize("number", range(3))
def test_an_open_catalogue_serves_what_ownership_says_after_any_change(
    app, catalogue, tmp_path, number
):
    other = PackageFolder(tmp_path / "other", "other")
    app.seed(other.ship(skills=["foreign"], agents=[agent("far", "foreign")]))
    chance = random.Random(number)
    slugs = ["refund", "triage", "foreign", "new"]
    with seeder.Catalogue(app.url, agent="desk") as desk:
        for _ in range(60):
            slug, holder = chance.choice(slugs), chance.choice(["desk", "far"])
            app.sql(chance.choice(CHANGES).format(slug=slug, agent=holder))
            for reader in (catalogue._reader, desk._reader):
                read = partial(read_skills, tenant="acme", agent=reader.agent)
                expected = reader.read(read)
                with suppress(seeder.NotFoundError):
                    assert reader.find(slug) == expected.get(slug)
                assert reader.listing().skills == expected


def test_swapping_a_grant_for_another_shows_in_the_next_call(app, package, catalogue):
    app.seed(package.ship(skills=["one", "two"], agents=[agent("desk", "one")]))
    with seeder.Catalogue(app.url, agent="desk") as desk:
        app.sql("UPDATE plugin_grants SET ref = 'two' WHERE ref = 'one'")
        assert found(desk, "") == ["two"]


def test_every_kind_of_change_shows_in_the_next_get(app, package, catalogue):
    with seeder.Catalogue(app.url, agent="desk") as desk:
        app.edit_skill("triage")
        assert desk.get("triage").instructions == "Edited."
        app.sql("DELETE FROM skill_tools WHERE ref = 'pay/get'")
        assert catalogue.get("refund").tools == ["pay/back"]
        app.seed(package.folder_skill("guide", categories=["yaks"]))
        assert desk.get("guide").categories == ["yaks"]
        for change, slug in [
            ("DELETE FROM plugin_grants WHERE ref = 'guide'", "guide"),
            (
                "UPDATE skills SET owner_user_id = 'person' WHERE slug = 'triage'",
                "triage",
            ),
        ]:
            assert desk.get(slug).slug == slug
            app.sql(change)
            with pytest.raises(seeder.NotFoundError):
                desk.get(slug)
    assert catalogue.get("refund").slug == "refund"
    app.delete_skill("refund")
    with pytest.raises(seeder.NotFoundError):
        catalogue.get("refund")


@pytest.mark.parametrize("slug", ["unclaimed", "refund"])
def test_an_unseeded_skill_is_hidden_as_soon_as_a_second_tenant_exists(
    app, package, catalogue, tmp_path, slug
):
    app.seed(package.ship(skills=["triage"]))  # this retires refund
    app.create_skill(slug, owner=None, origin="catalogue")
    app.sql("UPDATE skills SET created_at = '2020-01-01' WHERE slug = %s", slug)
    assert catalogue.get(slug).slug == slug
    app.seed(PackageFolder(tmp_path / "other", "other").ship(skills=["foreign"]))
    with pytest.raises(seeder.NotFoundError):
        catalogue.get(slug)


def test_a_skill_is_hidden_once_its_agent_joins_another_package(
    app, catalogue, tmp_path
):
    app.seed(PackageFolder(tmp_path / "other", "other").ship(skills=["foreign"]))
    app.create_skill("saved", owner=None)
    app.sql(
        "INSERT INTO plugin_grants (kind, ref, agent_id, granted_by) "
        "VALUES ('skill', 'saved', 'desk', 'tenant-package')"
    )
    assert catalogue.get("saved").slug == "saved"
    app.sql(
        "UPDATE agents SET package_id = d.id FROM deployment_packages d WHERE tenant_id = 'other'"
    )
    with pytest.raises(seeder.NotFoundError):
        catalogue.get("saved")


def test_changing_a_returned_skill_does_not_affect_later_calls(catalogue):
    catalogue.get("refund").tools.clear()
    catalogue.search("refund")[0].categories.clear()
    refund = catalogue.get("refund")
    assert (refund.tools, refund.categories) == (["pay/back", "pay/get"], ["billing"])


def test_it_follows_a_renamed_tenant_by_every_method(app, package, catalogue):
    granted = ["pay/back", *(f"other/{number}" for number in range(12))]
    app.seed(package.brand("second", former_ids=["acme"]))
    assert catalogue.get("guide").files
    app.seed(package.brand("third", former_ids=["acme", "second"]))
    assert catalogue.narrow([], granted) == granted[1:]
    app.seed(package.brand("fourth", former_ids=["acme", "second", "third"]))
    assert found(catalogue, "billing") == ["refund"]


def test_an_agent_finds_its_own_tenant(app, catalogue, tmp_path, cli_here):
    mistyped = PackageFolder(tmp_path / "other", "acne")
    app.seed(mistyped.ship(skills=["foreign"], agents=[agent("far", "foreign")]))
    with pytest.raises(seeder.SettingsError, match="seeder remove --tenant"):
        seeder.Catalogue(app.url)
    with seeder.Catalogue(app.url, agent="far") as far:
        assert found(far, "") == ["foreign"]
    shown = cli_here("prompt", "--agent", "desk", "--mode", "index").stdout
    assert listed(shown) == ["guide", "triage"]
    assert "triage" in cli_here("usage", "--agent", "desk").stdout


def test_a_removed_tenant_is_not_replaced_by_the_one_that_is_left(
    app, catalogue, tmp_path, cli_here
):
    assert found(catalogue, "refund") == ["refund"]
    app.seed(PackageFolder(tmp_path / "other", "other").ship(skills=["foreign"]))
    cli_here("remove", "--tenant", "acme", "--yes")
    for read in (catalogue.search, catalogue.get):
        with pytest.raises(seeder.SettingsError, match="no tenant 'acme'"):
            read("foreign")


def test_a_renamed_skill_is_served_under_its_new_slug_only(app, package, catalogue):
    assert found(catalogue, "sorting") == []
    renamed = skill("sorting", former_slugs=["triage"])
    app.seed(package.ship(skills=[renamed], agents=[]))
    assert found(catalogue, "sorting") == ["sorting"]
    assert catalogue.call("skill_get", {"skill": "triage"}).startswith("There is no")


@pytest.mark.parametrize("typed", ["true", "True", "yes", '"true"'])
def test_a_skill_for_people_is_offered_to_no_model(app, package, catalogue, typed):
    front = f"description: Deploys.\ndisable-model-invocation: {typed}"
    package.write("skills/deploy/SKILL.md", f"---\n{front}\n---\nPush it.\n")
    app.seed(package.write("skills/deploy/steps.md", "One."))
    assert found(catalogue, "deploy") == []
    assert "deploy" not in listed(catalogue.call("skills_list"))
    assert "Deploys" not in catalogue.prompt(mode="index") + catalogue.prompt(
        mode="inline"
    )
    assert "only for a person" in catalogue.call("skill_get", {"skill": "deploy"})
    assert (
        catalogue.call("skill_get", {"skill": "deploy", "file": "steps.md"}) == "One."
    )
    assert not catalogue.get("deploy").for_models

    app.seed(package.folder_skill("deploy", **{"disable-model-invocation": False}))
    assert found(catalogue, "deploy") == ["deploy"]


def test_the_tools_come_in_each_apis_form(catalogue):
    anthropic = catalogue.tools("anthropic")
    assert [tool["name"] for tool in anthropic] == ["skills_list", "skill_get"]
    schema = anthropic[1]["input_schema"]
    assert (list(schema["properties"]), schema["required"]) == (
        ["skill", "file"],
        ["skill"],
    )
    function = {
        "name": "skill_get",
        "description": anthropic[1]["description"],
        "parameters": schema,
    }
    assert catalogue.tools("openai")[1] == {"type": "function", "function": function}
    flat = {"type": "function", "strict": False} | function
    assert catalogue.tools("openai-responses")[1] == flat
    with pytest.raises(seeder.SettingsError, match="anthropic, openai or"):
        catalogue.tools("other")


def test_a_call_gives_text(app, package, catalogue):
    guide = catalogue.call("skill_get", {"skill": "guide"})
    assert guide.startswith("---\nname: guide\n")
    assert guide.endswith("\nlogo.png\nreferences/a.md")
    assert catalogue.call("skill_get", '{"skill": "guide", "file": null}') == guide

    def file(path):
        return catalogue.call("skill_get", {"skill": "guide", "file": path})

    app.seed(package.write("skills/guide/long.txt", "x" * (2**20 + 1)))
    assert file("references/a.md") == "Style."
    assert "is not text" in file("logo.png")
    assert "too many to show" in file("long.txt")


def test_a_link_leads_only_to_a_skill_that_the_reader_is_served(
    app, package, catalogue
):
    app.seed(package.folder_skill("manual", **{"disable-model-invocation": True}))
    app.create_skill("personal")
    app.grant("personal", "desk")
    app.grant("manual", "desk")
    with seeder.Catalogue(app.url, agent="desk") as desk:

        def follow(link, start="triage"):
            return desk.call("skill_get", {"skill": start, "file": link})

        guide = desk.call("skill_get", {"skill": "guide"})
        for link in ("../guide/SKILL.md", "./../guide/", "a/../../guide/SKILL.md"):
            assert follow(link) == guide
        assert follow("../guide/references/a.md") == "Style."
        assert "only for a person" in follow("../manual/./SKILL.md")
        missing = follow("../missing/SKILL.md")
        assert missing.startswith("There is no skill")
        for hidden in ("refund", "personal"):
            as_missing = missing.replace("missing", hidden)
            assert follow(f"../{hidden}/SKILL.md") == as_missing
            assert follow(f"../guide/../{hidden}/SKILL.md") == as_missing
            assert follow("../guide/SKILL.md", start=hidden) == as_missing


def test_a_link_stays_within_a_collection_that_has_a_prefix(app, package):
    package.folder_skill("style", "Unrelated.").folder_skill("tone", "Unrelated.")
    package.folder_skill("report", root="kit")
    package.folder_skill("style", "Office style.", {"a.md": "A."}, root="kit")
    app.seed(package.write("seeder.yaml", "include: [{path: ./kit, prefix: office-}]"))
    with seeder.Catalogue(app.url) as skills:

        def follow(link):
            return skills.call("skill_get", {"skill": "office-report", "file": link})

        assert "Office style." in follow("../style/SKILL.md")
        assert follow("../style/a.md") == follow("../office-style/a.md") == "A."
        assert follow("../tone/SKILL.md").startswith("There is no skill 'office-tone'")


@pytest.mark.parametrize("form_on_disk, form_typed", [("NFD", "NFC"), ("NFC", "NFD")])
def test_a_file_is_found_however_its_accents_are_stored(
    app, package, cli_here, form_on_disk, form_typed
):
    on_disk = unicodedata.normalize(form_on_disk, "références/été.md")
    link = unicodedata.normalize(form_typed, on_disk)
    app.seed(package.folder_skill("one", f"See [this]({link}).", {on_disk: "Summer."}))
    with seeder.Catalogue(app.url) as skills:
        assert skills.call("skill_get", {"skill": "one", "file": link}) == "Summer."
    assert cli_here("show", "one", "--file", link).stdout == "Summer."
    assert seeder.lint(package) == []


def test_a_models_mistakes_are_explained(catalogue):
    for name, arguments, said in [
        ("run_script", {}, "are skills_list and skill_get"),
        (None, {}, "There is no tool"),
        (None, {}, "There is no tool 'None'."),
        ("skill_get", {1: "guide"}, "'1' is not an argument"),
        ("skill_get", None, "'skill' is a required"),
        ("skill_get", "", "'skill' is a required"),
        ("skill_get", {"slug": "guide"}, "takes the strings skill and file"),
        ("skill_get", {"skill": ["guide"]}, "is not a string"),
        ("skill_get", {"skill": 10**5000}, "is not a string"),
        ("skill_get", '{"skill": "gui', "not valid JSON"),
        ("skill_get", "[" * 100_000, "not valid JSON"),
        ("skill_get", '["guide"]', "not a JSON object"),
        ("skill_get", {"skill": "a\0\ud800" * 100_000}, "There is no skill"),
        ("skills_list", {"cursor": "page 2"}, "Leave it out"),
        ("skills_list", {"query": "guide", "cursor": "triage"}, "Leave it out"),
    ]:
        answer = catalogue.call(name, arguments)
        assert said in answer and len(answer.encode()) < 500


def test_no_arguments_make_a_call_raise(catalogue):
    text = st.text(st.characters(exclude_categories=())) | st.just("guide")
    names = st.sampled_from(["skill", "file", "query", "cursor"])
    values = text | st.none() | st.floats() | st.lists(text)

    @given(
        st.sampled_from(["skill_get", "skills_list"]), st.dictionaries(names, values)
    )
    def check(name, arguments):
        assert catalogue.call(name, arguments).encode()

    check()


def test_pages_of_the_list_join_up(app, package, catalogue):
    slugs = [f"s{number:03}" for number in range(70)]
    app.seed(package.ship(skills=slugs, agents=[]))
    for query in ("", "about"):
        first = catalogue.call("skills_list", {"query": query})
        cursor = json.loads(re.search('".*"', first)[0])
        second = catalogue.call("skills_list", {"query": query, "cursor": cursor})
        assert listed(first) + listed(second) == ["guide", *slugs]
    assert len(catalogue.search("about", limit=3)) == 3

    app.seed(package.ship(skills=slugs[1:]))
    assert listed(catalogue.call("skills_list", {"cursor": cursor})) == listed(second)


def test_narrowing_follows_the_rule_that_explain_shows(app, package, catalogue):
    others = [f"other/{number}" for number in range(12)]
    skills = [
        skill("refund", tools=["pay/back", "pay/get", "not/granted"]),
        skill("triage", tools=["desk/sort", "pay/get"]),
    ]
    app.seed(package.ship(skills=skills))
    granted = ["pay/get", "desk/sort", "pay/back", *others]
    assert catalogue.narrow(["refund"], granted) == ["pay/get", "pay/back", *others]
    assert catalogue.narrow(["refund", "triage"], granted) == granted
    assert catalogue.narrow(["unknown"], granted) == others
    assert catalogue.narrow([], granted[:13]) == others[:10]
    assert catalogue.narrow([], granted[:12]) == granted[:12]
    assert catalogue.narrow([], [*others, "one/more"]) == [*others, "one/more"]
    with seeder.Catalogue(app.url, agent="desk") as desk:
        assert desk.narrow(["refund"], granted) == ["pay/back", *others]
    with pytest.raises(seeder.SettingsError, match="takes a list"):
        catalogue.narrow("refund", granted)


def test_the_support_desk_is_searched_as_people_ask(app):
    app.seed(SUPPORT_DESK)
    with seeder.Catalogue(app.url) as catalogue:

        def best(query):
            return listed(catalogue.call("skills_list", {"query": query}))[0]

        assert best("refunds") == best("customer wants a refund") == "issue-refund"
        assert best("billing") in ("issue-refund", "explain-invoice")
