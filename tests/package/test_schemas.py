"""The schema files serve an editor as they are, and can be edited."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft7Validator
from referencing import Registry, Resource

from seeder.package.reading import schema as validator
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
    ],
)
def test_an_editor_accepts_patches(name, text, accepted):
    schemas = {file.name: json.loads(file.read_text()) for file in FILES}
    registry = Registry().with_resources(
        (file, Resource.from_contents(schema)) for file, schema in schemas.items()
    )
    editor = Draft7Validator(schemas[f"{name}.schema.json"], registry=registry)
    assert editor.is_valid(yaml.safe_load(text)) == accepted


@pytest.fixture
def edit_schema(tmp_path, monkeypatch):
    def forget():
        for name in ("load_schema", "_compiled", "_resolved"):
            getattr(validator, name).cache_clear()

    def set_field(rule):
        file = Path(
            shutil.copytree(validator.SCHEMAS, tmp_path / "s"), "skill.schema.json"
        )
        schema = json.loads(file.read_text())
        schema["properties"]["rank"] = rule
        file.write_text(json.dumps(schema))
        monkeypatch.setattr(validator, "SCHEMAS", str(file.parent))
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


def test_a_valid_package_never_imports_jsonschema(package):
    package.write("seeder.yaml", f"extends: {SUPPORT_DESK}\ninclude: ./vendor")
    package.folder_skill("my_skill", root="vendor", tools="Read")
    package.ship(agents=[{"id": "far", "type": "remote-ag-ui"}])
    script = (
        "import seeder, sys; seeder.validate(sys.argv[1]); "
        "assert 'jsonschema' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script, package], check=True)


@pytest.mark.parametrize("ref", ["a/b\n", "a\x85/b", "a/\x1fb", "a\xa0/b"])
def test_both_libraries_refuse_every_kind_of_space_in_a_ref(ref):
    assert validator.complaints(ref, "it", "skill", "tools", "items")
