"""Validate values against the JSON Schemas, and say how to fix what is wrong.

jsonschema-rs decides whether a value is valid, about eighty times as fast as
jsonschema. jsonschema is imported only to describe the errors.
"""

import json
import os
import re
import unicodedata
from collections.abc import Collection
from functools import cache, partial
from typing import TYPE_CHECKING, Any

import jsonschema_rs

from seeder.package.problems import Place, Report
from seeder.package.reading.document import Map
from seeder.text import quoted

if TYPE_CHECKING:
    from jsonschema import ValidationError

Schema = dict[str, Any]

SCHEMAS = os.path.normpath(os.path.join(__file__, "../../../schemas"))
if not os.path.isdir(SCHEMAS):  # a checkout has them beside the code
    SCHEMAS = os.path.normpath(os.path.join(SCHEMAS, "../../schemas"))

# The two libraries disagree on what a space is. So `\S` and `[^\s` in a pattern are
# rewritten to use this list.
_SPACES = (
    r"\t-\r\x1c-\x20\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff"
)
_TYPE_NAMES = {
    "object": "a mapping of keys to values",
    "array": "a list",
    "string": "text",
    "boolean": "true or false",
    "integer": "a whole number",
    "number": "a number",
    "null": "empty",
}
_LONGEST_SLUG = 40


@cache
def load_schema(name: str, *keys: str) -> Schema:
    """Return a schema with every `$ref` written out, or the part that `keys` lead to.

    Each key is the name of a property or of a definition, or "items".
    """
    if not keys:
        return _resolved(f"{name}.schema.json", "")
    parent = load_schema(name, *keys[:-1])
    parts = parent | parent.get("definitions", {}) | parent.get("properties", {})
    return dict(parts[keys[-1]])


@cache
def _resolved(file_name: str, pointer: str) -> Schema:
    """Return the part of a file that a JSON pointer names, with no `$ref` in it."""
    with open(os.path.join(SCHEMAS, file_name), "rb") as file:
        target = json.load(file)
    del target["$schema"]
    for step in pointer.split("/")[1:]:
        target = target[step]
    # The parser calls the hook for each mapping, however deep it lies.
    hook = partial(_written_out, file_name)
    return dict(json.loads(json.dumps(target), object_hook=hook))


def _written_out(file_name: str, part: Schema) -> Schema:
    if "$ref" in part:
        other_file, _, pointer = part["$ref"].partition("#")
        return _resolved(other_file or file_name, pointer)
    if isinstance(part.get("pattern"), str):
        pattern = part["pattern"].replace(r"\S", r"[^\s]")
        part["pattern"] = pattern.replace(r"[^\s", f"[^{_SPACES}")
    return part


@cache
def _compiled(name: str, *keys: str) -> jsonschema_rs.Draft7Validator:
    return jsonschema_rs.Draft7Validator(load_schema(name, *keys))


def is_valid(value: Any, name: str, *keys: str) -> bool:
    """Say whether a value is valid by a schema, named as for `load_schema`."""
    try:
        return _compiled(name, *keys).is_valid(value)
    except UnicodeError:  # a name from the disk or the command line that is not UTF-8
        return False


def _errors_in(value: Any, name: str, *keys: str) -> "list[ValidationError]":
    if is_valid(value, name, *keys):
        return []
    from jsonschema import Draft7Validator

    return list(Draft7Validator(load_schema(name, *keys)).iter_errors(value))


def missing_keys(value: Any, name: str, *keys: str) -> list[str]:
    """Return the required keys that an entry lacks. A patch needs none of them."""
    errors = _compiled(name, *keys, "complete").iter_errors(value)
    return [
        error.kind.property
        for error in errors
        if isinstance(error.kind, jsonschema_rs.ValidationErrorKind.Required)
    ]


def check(
    root: Map, name: str, report: Report, skipped: Collection[Place] = ()
) -> None:
    """Report what is wrong in a document, except in the values at `skipped` places."""
    reported = report.errors.union(skipped)
    for error in _errors_in(root, name):
        place, label = _locate(root, error)
        if place not in reported or error.validator == "required":
            for message in _describe(error, label, report):
                report.error(place, message)


def complaints(value: Any, label: str, name: str, *keys: str) -> list[str]:
    """Return what is wrong with one value. `label` is what the messages call it."""
    errors = _errors_in(value, name, *keys)
    return [each for error in errors for each in _describe(error, label, Report())]


def kind_of(value: object) -> str:
    """Name the type of a parsed value, for a message."""
    types = {
        dict: "object",
        list: "array",
        str: "string",
        bool: "boolean",
        float: "number",
    }
    matching = (name for kind, name in types.items() if isinstance(value, kind))
    return _TYPE_NAMES[next(matching, "null")]


def missing(key: str) -> str:
    """Return the message for a required key that is absent."""
    return f"{key!r} is missing or empty; add it"


def usable_slug(text: str) -> str | None:
    """Make a valid slug from any text. Returns None if too little of it is left."""
    unaccented = unicodedata.normalize("NFKD", text[:200].casefold())
    letters = unaccented.encode("ascii", "ignore").decode()
    words = re.findall("[a-z0-9]+", letters)
    slug = "-".join(words)[:_LONGEST_SLUG].rstrip("-")
    return slug if len(slug) >= 2 else None


def _locate(root: Map, error: "ValidationError") -> tuple[Place, str]:
    """Return the place of the value that is wrong, and what to call that value."""
    value: Any = root
    place = root.at()
    label = "the file"
    for step in error.absolute_path:
        place = value.at(step)
        label = repr(step) if isinstance(step, str) else f"an entry of {label}"
        value = value[step]
    if isinstance(value, Map) and value.subject:
        place = place._replace(subject=value.subject)
    return place, label


def _describe(error: "ValidationError", label: str, report: Report) -> list[str]:
    schema: Any = error.schema
    rule: Any = error.validator_value
    value: Any = error.instance
    match error.validator:
        case "required":
            return [missing(key) for key in rule if key not in value]
        case "type":
            wanted = rule if isinstance(rule, str) else rule[0]
            message = f"{label} must be {_TYPE_NAMES[wanted]}, but is {kind_of(value)}"
            if wanted == "string":
                message += "; if it is text, put it in quotes"
        case "enum":
            choices = [str(choice) for choice in rule]
            hint = report.suggest(value, choices) if isinstance(value, str) else ""
            message = f"{label} must be one of {', '.join(choices)}{hint}"
        case "maxLength":
            message = (
                f"{label} has {len(value):,} characters, and the limit is {rule:,}; "
                "shorten it"
            )
        case "minProperties" | "anyOf" if "errorMessage" in schema:
            message = f"{label} {schema['errorMessage']}"
        case "not" if isinstance(value, str) and "errorMessage" in schema:
            message = f"{quoted(value)} {schema['errorMessage']}"
        case "pattern" | "minLength" if not re.search(f"[^{_SPACES}]", value):
            message = f"{label} is empty; fill it in"
        case "pattern" if "patternErrorMessage" in schema:
            message = f"{quoted(value)} {schema['patternErrorMessage']}"
            if schema.get("title") == "slug" and (slug := usable_slug(value)):
                message += f"; try {slug!r}"
        case keyword:
            # jsonschema's own message would quote the value, which may be an endpoint.
            message = f"{label} breaks the schema's rule {keyword}: {quoted(str(rule))}"
    return [message]
