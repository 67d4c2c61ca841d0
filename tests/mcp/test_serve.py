"""What a model sees, over both transports and in both protocol modes.

The servers are shared by the tests, which empty and seed the database while they run.
The other two pairs of a transport and a mode are used in test_serve_operation.py.
"""

import json
import re
from base64 import b64decode
from contextlib import ExitStack
from functools import cache, partial

import pytest
from mcp.shared.exceptions import MCPError

import seeder
from tests.mcp.clients import (
    connected,
    http_server,
    http_transport,
    listed,
    serving,
)
from tests.support.packages import PackageFolder, agent, skill

PNG = b"\x89PNG\r\n\x1a\n\x00\xff"


@pytest.fixture
def app(emptied_app, package):
    package.ship(
        skills=[
            skill("refund", title="Große Rückzahlung", tools=["billing/refund"]),
            "triage",
        ],
        agents=[agent("desk", "triage", "guide"), agent("billing", "refund")],
    )
    package.folder_skill(
        "guide", files={"references/a b#1.md": "Style.\r\n", "logo.png": PNG}
    )
    emptied_app.seed(package)
    return emptied_app


@pytest.fixture(scope="module", params=["stdio auto", "http legacy"])
def way(request):
    return dict(zip(("transport", "mode"), request.param.split(), strict=True))


@pytest.fixture(scope="module")
def http_address(shared_app):
    """Returns the address of a server with these arguments, starting it on first use."""
    with ExitStack() as stack:

        @cache
        def address(*arguments):
            return stack.enter_context(http_server(shared_app.url, *arguments)).url

        yield address


@pytest.fixture(scope="module")
def connect(shared_app, http_address, way):
    def connect(*arguments):
        if way["transport"] == "stdio":
            return serving(shared_app.url, *arguments, mode=way["mode"])
        return connected(http_transport(http_address(*arguments)), way["mode"])

    return connect


@pytest.fixture(scope="module")
def models(connect):
    with ExitStack() as stack:
        yield cache(lambda *arguments: stack.enter_context(connect(*arguments)))


@pytest.fixture
def model(app, models):
    return models()


@pytest.fixture
def desk(app, models):
    return models("--agent", "desk", "--run", "run-1")


def error_of(call, *arguments):
    with pytest.raises(MCPError) as raised:
        call(*arguments)
    return f"{raised.value.code} {raised.value.message}"


def refusals(model, name):
    """What each way to read a skill says, with the name taken out."""
    uri = f"skill://{name}/SKILL.md"
    answers = [
        model.refusal(name),
        model.refusal(name, file="logo.png"),
        error_of(model.get_prompt, name),
        error_of(model.read_resource, uri),
        error_of(model.extension.get_skill, uri),
    ]
    return [answer.replace(name, "NAME") for answer in answers]


def offered(model):
    """The slugs, on which every listing must agree."""
    slugs = model.slugs()
    assert [prompt.name for prompt in model.list_prompts().prompts] == slugs
    assert [resource.name for resource in model.list_resources().resources] == slugs
    assert [entry.name for entry in model.extension.list_skills().skills] == slugs
    return slugs


def test_the_mode_decides_the_protocol(model, way):
    assert (model.target.protocol_version >= "2026-07-28") == (way["mode"] == "auto")


def test_a_skill_is_found_by_slug_or_exact_title_in_any_case(model):
    skill_md = model.get("refund")
    assert skill_md.startswith("---\nname: refund\n") and skill_md.endswith(
        "\nShipped.\n"
    )
    assert "billing/refund" in skill_md
    for name in ("/refund", "REFUND", "Große Rückzahlung", "GROSSE RÜCKZAHLUNG"):
        assert model.get(name) == skill_md
    for name in ("Große", "%", "ref_nd", "", "re\0fund", "' OR true --"):
        assert "There is no skill" in model.refusal(name)


def test_requests_that_come_at_once_each_get_their_own_answer(model):
    names = ["triage", "missing", "Title guide", "triage", "refund"] * 4
    calls = [
        model.portal.start_task_soon(
            model.target.call_tool, "skill_get", {"skill": name}
        )
        for name in names
    ]
    answers = [call.result().content[0].text for call in calls]
    one_by_one = [model.call_tool("skill_get", {"skill": name}) for name in names[:5]]
    assert answers == [result.content[0].text for result in one_by_one] * 4


def test_a_title_follows_edits_in_the_application(app, model):
    model.get("Title triage")
    app.sql("UPDATE skills SET title = 'Sorting' WHERE slug = 'triage'")
    assert "There is no skill" in model.refusal("Title triage")
    assert "name: triage" in model.get("sorting")


def test_a_shared_title_names_only_the_slugs_that_are_served(app, package, model, desk):
    model.get("Title triage")
    app.seed(package.ship(skills=[skill("refund", title="Title triage"), "triage"]))
    assert "'refund', 'triage'" in model.refusal("title triage")
    assert "name: triage" in desk.get("title triage")


def test_files_are_named_and_read_as_stored(model):
    assert model.get("guide").endswith("\nlogo.png\nreferences/a b#1.md")
    assert model.get("guide", file="references/a b#1.md") == "Style.\r\n"
    (image,) = model.read_resource("skill://guide/logo.png").contents
    assert (b64decode(image.blob), image.mime_type) == (PNG, "image/png")
    for path in ("/logo.png", "references"):
        assert "has no file" in model.refusal("guide", file=path)


def test_skill_get_gives_what_a_catalogue_gives(app, desk):
    with seeder.Catalogue(app.url, agent="desk") as catalogue:
        for is_error, slug, file in [
            (False, "guide", "SKILL.md"),
            (False, "triage", "../guide/references/a b#1.md"),
            (True, "guide", "logo.png"),
            (True, "guide", "../refund/SKILL.md"),
        ]:
            asked = {"skill": slug, "file": file}
            answer = desk.answer("skill_get", is_error, **asked)
            assert answer == catalogue.call("skill_get", asked)


def test_each_skill_is_a_prompt(model):
    assert model.list_prompts().prompts[1].title == "Große Rückzahlung"
    assert model.get_prompt("refund").messages[0].content.text == model.get("refund")


def test_the_extension_verifies_every_file_against_its_digest(app, model):
    app.create_skill("Odd--slug", owner=None)
    app.sql("UPDATE skills SET title = '1e3', summary = '0o7' WHERE slug = 'Odd--slug'")
    entries = model.extension.list_skills().skills
    assert len(entries) == 4
    for entry in entries:
        assert model.extension.get_skill(entry.uri).skill == entry
        assert all(
            model.extension.read_file(entry, file.uri).content
            for file in entry.resources
        )
    guide = model.extension.get_skill("skill://guide/SKILL.md").skill
    assert model.extension.read_file(guide, "logo.png").content == PNG


def test_listing_is_paged_and_searchable(app, package, model):
    slugs = [f"s{number:04}" for number in range(1010)]
    app.seed(
        package.ship(skills=[*slugs, skill("zz", summary="ÜBER 100% sure")], agents=[])
    )
    first = model.answer("skills_list", query="s00")
    second = model.answer(
        "skills_list", query="s00", cursor=json.loads(re.search('".*"', first)[0])
    )
    assert listed(first) + listed(second) == slugs[:100] and "cursor" not in second
    assert model.slugs(query="sure über") == model.slugs(query="100%") == ["zz"]
    assert model.slugs(query="%") == model.slugs(query="unsure") == []
    prompts = model.list_prompts()
    assert (
        len(prompts.prompts + model.list_prompts(cursor=prompts.next_cursor).prompts)
        == 1012
    )
    assert len(model.extension.list_skills().skills) == 1012


def test_wrong_arguments_are_explained(model):
    assert "'skill' is a required" in model.answer("skill_get", is_error=True)
    assert "'skill' is not a string" in model.refusal(7)
    assert "'path'" in model.refusal("guide", path="logo.png")
    assert model.get("triage", file=None) == model.get("triage")
    assert "no tool" in error_of(model.call_tool, "run_script", {})


def test_a_cursor_that_no_listing_gave_is_an_error(model):
    for listing in (
        model.list_prompts,
        model.list_resources,
        model.extension.list_skills,
    ):
        assert error_of(partial(listing, cursor="zzz")).startswith("-32602 The cursor")
    assert "Leave it out" in model.answer("skills_list", is_error=True, cursor="zzz")


def test_a_missing_resource_has_the_code_of_its_protocol(model, way):
    code = {"legacy": "-32002 ", "auto": "-32602 "}[way["mode"]]
    for uri in ("skill://missing/SKILL.md", "skill://guide/missing", "other://guide"):
        assert error_of(model.read_resource, uri).startswith(code)
    assert error_of(model.get_prompt, "missing").startswith("-32602 ")


def test_a_skill_for_people_is_a_prompt_and_nothing_else(app, package, model):
    app.seed(package.folder_skill("guide", **{"disable-model-invocation": True}))
    assert "guide" in [prompt.name for prompt in model.list_prompts().prompts]
    assert "Shipped." in model.get_prompt("guide").messages[0].content.text
    assert model.slugs() == ["refund", "triage"] and model.slugs(query="guide") == []
    assert len(model.list_resources().resources) == 2
    assert len(model.extension.list_skills().skills) == 2
    uri = "skill://guide/SKILL.md"
    assert "only for a person" in model.refusal("guide")
    assert "only for a person" in error_of(model.read_resource, uri)
    assert "only for a person" in error_of(model.extension.get_skill, uri)


def test_a_hidden_skill_answers_as_a_missing_one(app, tmp_path, model, desk):
    app.create_skill("personal")
    app.create_skill("by-admin", owner=None)
    app.seed(PackageFolder(tmp_path / "other", "other").ship(skills=["foreign"]))
    app.grant("personal", "desk")
    app.grant("foreign", "desk")
    assert offered(model) == ["by-admin", "guide", "refund", "triage"]
    assert offered(desk) == ["guide", "triage"]
    missing = refusals(model, "missing")
    assert refusals(model, "personal") == refusals(model, "foreign") == missing
    assert all(
        refusals(desk, name) == missing
        for name in ("personal", "foreign", "by-admin", "refund")
    )
    for title in ("Own personal", "Title foreign", "Große Rückzahlung"):
        assert desk.refusal(title).replace(title, "NAME") == missing[0]


def test_a_disabled_skill_warns_only_those_who_could_see_it(app, model, desk):
    app.command("disable", "refund")
    app.command("disable", "guide")
    warnings = [
        *refusals(model, "refund"),
        *refusals(desk, "guide"),
        desk.refusal("title guide"),
    ]
    assert all("must not be followed" in warning for warning in warnings)
    assert refusals(desk, "refund") == refusals(desk, "missing")
    assert "There is no skill" in desk.refusal("Große Rückzahlung")
    assert offered(model) == ["triage"]
    app.command("enable", "guide")
    assert "Shipped." in desk.get("guide")


def test_stored_files_are_not_served_with_someone_elses_row(app, model):
    app.delete_skill("guide")
    app.create_skill("guide", owner=None)
    assert model.get("guide").endswith("\nMine.\n")
    assert "has no file" in model.refusal("guide", file="logo.png")
    assert len(model.extension.get_skill("skill://guide/SKILL.md").skill.resources) == 1


def test_a_damaged_skill_does_not_affect_the_others(app, model):
    app.sql("DELETE FROM seeder_blobs")
    app.sql(
        """UPDATE seeder_skills SET extras = '{"frontmatter": []}' WHERE slug = 'refund'"""
    )
    assert [entry.name for entry in model.extension.list_skills().skills] == ["triage"]
    assert "damaged" in model.refusal("refund") and "damaged" in model.refusal(
        "guide", file="logo.png"
    )
    assert "Shipped." in model.get("triage")


def test_tools_are_offered_only_while_there_are_skills(app, desk):
    assert [tool.name for tool in desk.list_tools().tools] == [
        "skills_list",
        "skill_get",
    ]
    app.sql("DELETE FROM plugin_grants")
    assert desk.list_tools().tools == []


def test_instructions_are_the_index_and_fit(app, package, connect):
    long = [skill(f"s{number:02}", summary="word " * 100) for number in range(60)]
    app.seed(package.ship(skills=long, agents=[]))
    with connect() as model:
        instructions = model.target.instructions
    assert 3800 < len(instructions) <= 4096
    assert f"{61 - len(listed(instructions))} more skills" in instructions


def test_every_way_to_read_is_counted_and_nothing_else(app, package, desk):
    app.seed(package.ship(skills=["counted"], agents=[agent("desk", "counted")]))
    offered(desk)
    desk.refusal("counted", file="missing")
    desk.get("counted")
    desk.get_prompt("counted")
    desk.read_resource("skill://counted/SKILL.md")
    assert app.until(
        "SELECT reads FROM seeder_usage WHERE slug = 'counted' AND reads >= 3"
    ) == [(3,)]
    assert app.sql(
        "SELECT run, agent FROM seeder_usage_runs WHERE 'counted' = ANY(slugs)"
    ) == [("run-1", "desk")]
