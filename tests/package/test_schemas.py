"""The schema files serve an editor as they are, and can be edited."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft7Validator
from referencing import Registry, Resource

from seeder.package.reading import reader, schema
from tests.support.packages import ROOT, SUPPORT_DESK, skill

FILES = sorted((ROOT / "schemas").iterdir())


@pytest.mark.parametrize(
    "name, text, accepted",
    [
        ("skills", "skills: [{slug: one, tools: {add: [a/b], remove: c/d}}]", True),
        ("skills", "skills: [{slug: one, enabled: false}]", True),
        ("skills", "skills: [{title: T}]", False),
        ("skills", "skills: [{slug: one, tools: {append: [a/b]}}]", False),
        ("agents", "agents: [{id: bot, skills: {add: [one]}, enabled: '${A}'}]", True),
        ("channels", "channels: [{id: room, allowed_groups: {remove: [all]}}]", True),
        ("brand", "tenant: {id: fork}", True),
        ("seeder", "{extends: ../up, include: [./a, {path: ./b, as: bb}]}", True),
        ("seeder", "include: [{path: ./b}]", False),
        (
            "seeder",
            "{include: [{path: ./b, prefix: b-}], lint: {ignore: [overlap]}}",
            True,
        ),
        ("skills", "skills: [{slug: one, instructions: {append: More.}}]", True),
        ("skills", "skills: [{slug: one, disable-model-invocation: true}]", True),
        ("agents", "agents: [{id: bot, system_prompt: {add: More.}}]", False),
        ("skills", "skills: [{slug: a1, instructions: {replace: [{old: a}]}}]", False),
        ("seeder", "lint: {ignore: ['overlap:office-*', 'overlap:v[12]-?']}", True),
        ("requests", "requests: [{ask: Help, skill: one}]", True),
    ],
)
def test_an_editor_accepts_patches(name, text, accepted):
    schemas = {file.name: json.loads(file.read_text()) for file in FILES}
    registry = Registry().with_resources(
        (file, Resource.from_contents(each)) for file, each in schemas.items()
    )
    editor = Draft7Validator(schemas[f"{name}.schema.json"], registry=registry)
    assert editor.is_valid(yaml.safe_load(text)) == accepted


@pytest.fixture
def edit_schema(tmp_path, monkeypatch):
    def forget():
        for name in ("load_schema", "_compiled", "_resolved"):
            getattr(schema, name).cache_clear()

    def set_field(rule):
        file = Path(
            shutil.copytree(schema.SCHEMAS, tmp_path / "s"), "skill.schema.json"
        )
        content = json.loads(file.read_text())
        content["properties"]["rank"] = rule
        file.write_text(json.dumps(content))
        monkeypatch.setattr(schema, "SCHEMAS", str(file.parent))
        forget()

    yield set_field
    forget()


@pytest.mark.parametrize(
    "rule, good, bad, cause",
    [
        ({"type": "integer"}, "12", "high", "must be a whole number, but is text"),
        ({"type": "integer", "maximum": 5}, "5", "6", "maximum"),
        ({"type": "boolean"}, "false", "perhaps", "not a clear yes or no"),
        ({"type": "string", "minLength": 3}, "abc", "ab", "minLength"),
        ({"pattern": "^a"}, "ab", "b", "pattern"),
        ({"type": "array", "minItems": 1}, ["a"], [], "minItems"),
        ({"oneOf": [{"const": "a"}, {"const": "b"}]}, "a", "c", "oneOf"),
        ({"$ref": "#/properties/slug"}, "ab", "A", "is not a valid slug"),
    ],
)
def test_an_ordinary_schema_edit_takes_effect(
    package, problems, edit_schema, rule, good, bad, cause
):
    edit_schema(rule)
    package.ship(skills=[skill("one", rank=good), skill("two", rank=bad)])
    (problem,) = problems()
    assert "skill 'two'" in problem and cause in problem


def test_a_valid_package_imports_no_jsonschema_or_markdown_parser(package):
    package.write("seeder.yaml", f"extends: {SUPPORT_DESK}\ninclude: ./vendor")
    package.folder_skill("my_skill", root="vendor", tools="Read")
    package.ship(agents=[{"id": "far", "type": "remote-ag-ui"}])
    script = (
        "import seeder, sys; seeder.validate(sys.argv[1]); "
        "assert not {'jsonschema', 'pyromark'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", script, package], check=True)


def test_every_keyword_of_our_own_is_explained():
    used = {
        keyword
        for file in FILES
        for keyword in re.findall(r'"(x-[a-z-]+)":', file.read_text())
    }
    assert used == set(re.findall(r"(?m)^x-[a-z-]+", reader.__doc__))


SPACES = [chr(code) for code in range(0x3001) if chr(code).isspace()] + ["\ufeff"]


@pytest.mark.parametrize(
    "text, part",
    [
        ("bot{}", ["agent", "id"]),
        ("{}room", ["channel", "id"]),
        ("acme{}", ["brand", "tenant", "id"]),
        ("a{}/b", ["skill", "tools", "items"]),
        ("a/b{}", ["skill", "tools", "items"]),
        ("{}", ["skill", "summary"]),
    ],
)
def test_both_libraries_refuse_every_kind_of_space(text, part):
    # There is a complaint only if jsonschema-rs refuses, and then jsonschema does too.
    for space in SPACES:
        assert schema.complaints(text.format(space), "it", *part), repr(space)
