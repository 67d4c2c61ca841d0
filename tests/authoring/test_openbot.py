"""`build --as openbot`. The rules are those of OpenBot's server/src/tenant-package.ts."""

import pytest
import yaml

from tests.authoring.texts import contents
from tests.support.packages import ROOT, agent, skill
from tests.support.processes import run_here

MODEL = (
    "model:\n  provider: openai\n  credential_secret_ref: key\n  default_model: gpt\n"
)


@pytest.fixture
def build(package, tmp_path):
    package.write("model.yaml", MODEL)

    def build(*flags, **settings):
        arguments = ["build", package, tmp_path / "out", "--as=openbot", *flags]
        return run_here(*arguments, **settings)

    return build


def parsed(folder):
    return {
        file.name: yaml.safe_load(file.read_text()) for file in folder.glob("*.yaml")
    }


def test_the_server_gets_the_five_files_another_id_and_nothing_to_seed(tmp_path):
    done = run_here("build", ROOT / "packages/staging", tmp_path, "--as", "openbot")
    files = parsed(tmp_path)
    assert files.pop("model.yaml")["model"]["provider"] == "anthropic"
    assert files == {
        "brand.yaml": {
            "tenant": {"id": "support-desk-server", "product_name": "Acme Support"}
        },
        "agents.yaml": {"agents": []},
        "channels.yaml": {"channels": []},
        "knowledge.yaml": {"sources": []},
    }
    assert len(contents(tmp_path)) == 6  # with the record of the build
    settings = [line for line in done.stdout.splitlines() if not line.startswith("#")]
    assert settings == [f"TENANT_PACKAGE_DIR={tmp_path}", "DEPLOYMENT_ID=support-desk"]


def test_the_name_of_a_renamed_deployment_is_not_guessed(build, package, tmp_path):
    package.brand("acme", former_ids=["pilot", "acme-server"])
    document = build("--json").json
    assert "DEPLOYMENT_ID" not in document["variables"]
    assert document["deployment_ids"] == ["pilot", "acme-server", "acme"]
    printed = build("--overwrite").stdout
    assert "\nDEPLOYMENT_ID" not in printed and "\n# DEPLOYMENT_ID=pilot\n" in printed
    tenant = parsed(tmp_path / "out")["brand.yaml"]["tenant"]
    assert tenant == {"id": "acme-server-server", "product_name": "P"}


def test_what_only_the_seeder_accepts_does_not_reach_the_server(
    build, package, tmp_path
):
    package.brand("acme", former_ids=["acme"])
    package.ship(skills=["one"], agents=[agent("bot", "one", "one", avatar_seed="")])
    assert build("--json").json["variables"]["DEPLOYMENT_ID"] == "acme"
    files = parsed(tmp_path / "out")
    assert files["brand.yaml"] == {"tenant": {"id": "acme-server", "product_name": "P"}}
    assert files["agents.yaml"] == {"agents": []}
    assert files["knowledge.yaml"] == {"sources": []}


def test_a_skill_that_needs_its_bundled_files_is_named(build, package):
    package.folder_skill("reads", "Follow references/a.md.", {"references/a.md": ""})
    package.folder_skill("licensed", files={"LICENSE.txt": ""})
    (warning,) = build().logged("package_warning")
    assert "skill 'reads': its text refers to references/a.md" in warning["problem"]


@pytest.mark.parametrize(
    "field, text, length",
    [
        ("title", "t" * 120, None),
        ("title", "t" * 121, 121),
        ("summary", "概" * 200 + "\n", None),
        ("summary", "s" * 199 + "😀", 201),
    ],
)
def test_a_text_that_the_form_cannot_save_is_named(build, package, field, text, length):
    package.ship(skills=[skill("one", **{field: text})])
    warnings = [each["problem"] for each in build().logged("package_warning")]
    expected = f"skill 'one': its {field} has {length} characters, and OpenBot's form"
    assert [expected in warning for warning in warnings] == [True] * bool(length)


def test_what_openbot_does_not_read_may_have_any_type(build, package, tmp_path):
    model = f"# Ours.\n---\n{MODEL}  temperature: 0.2 # not <<: merged\n  stream: true"
    package.write("model.yaml", model.replace("gpt", "'4.1'"))
    build()
    assert parsed(tmp_path / "out")["model.yaml"]["model"]["default_model"] == "4.1"


def test_files_are_saved_as_openbot_reads_them(build, package, tmp_path):
    theme = "/* Ours; url() */\n:root { --primary: red; --chart-5: blue }\n.dark {}"
    brand = "tenant: {id: acme, product_name: 1.10}\nskin: {stylesheet: theme.css}"
    package.write("Theme.css", theme).write("brand.yaml", brand)
    knowledge = "sources: [{type: google-drive, roots: [no, '2024']}]"
    package.write("knowledge.yml", knowledge.encode("utf-16"))
    assert build("--json").json["needs"] == []
    out = tmp_path / "out"
    assert (out / "theme.css").read_text() == theme
    assert (out / "knowledge.yaml").read_text() == knowledge
    assert parsed(out)["brand.yaml"] == {
        "tenant": {"id": "acme-server", "product_name": "1.10"},
        "skin": {"stylesheet": "theme.css"},
    }


def test_the_variables_that_the_server_needs_are_named(build, package):
    package.write("model.yaml", MODEL.replace("openai", "${PROVIDER}") + "# ${NOTE}")
    assert "# It also needs: NOTE, PROVIDER" in build().stdout
    build("--overwrite", env={"PROVIDER": "other"}, code=3)


@pytest.mark.parametrize(
    "name, content, cause",
    [
        ("model.yaml", "", "model.yaml:1:1: error: is missing"),
        (
            "model.yaml",
            MODEL.replace("openai", "google"),
            "2:13: error: for OpenBot: 'google' is not a provider; write openai or",
        ),
        ("model.yaml", MODEL.replace("gpt", "4.1"), "be text, but is a number"),
        ("model.yaml", MODEL.replace("gpt", "${M:-true}"), "but is true or false"),
        (
            "model.yaml",
            MODEL.replace("key", "' '"),
            "'credential_secret_ref' is empty",
        ),
        ("model.yaml", "x: &x {provider: openai}\nmodel: {<<: *x}", "does not merge"),
        ("model.yaml", MODEL + "---\n", "5:1: error: OpenBot refuses a '---'"),
        ("knowledge.yaml", "sources: [{type: s3, roots: []}]", "google-drive or"),
        ("knowledge.yaml", "sources: [{type: google-drive}]", "'roots' is missing"),
        (
            "knowledge.yaml",
            "sources: [{type: google-drive, roots: a}]",
            "must be a list",
        ),
        (
            "knowledge.yaml",
            "sources: [{type: google-drive, roots: [2024]}]",
            "in quotes",
        ),
        ("theme.css", ":root { --ring: URL (x) }", "no @import or url()"),
        (
            "theme.css",
            ":root {}\nbody {}",
            "theme.css:2:1: error: OpenBot needs ':root'",
        ),
        ("theme.css", "/* only this */", "needs ':root'"),
        ("theme.css", ":root { --primry: red }", "did you mean '--primary'"),
        ("theme.css", ":root { --primary: ; }", "a value for --primary"),
        ("brand.yaml", "tenant: {id: a, product_name: A}\nskin: {}", "skin.stylesheet"),
    ],
)
def test_what_openbots_loader_refuses_is_refused(
    build, package, tmp_path, name, content, cause
):
    package.write(name, content)
    assert cause in build(code=3).stderr
    assert not (tmp_path / "out").exists()
