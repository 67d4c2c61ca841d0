"""Read a YAML file according to its schema.

The parser gives only text, lists and mappings. The schema then guides their conversion:
it says which keys exist, where a single value stands for a list, and where text stands
for true or false. The result is validated against the same schema.

These keywords in the schemas are instructions for the conversion. Validators and
editors ignore them.

x-named-by  The key whose value names the entry in messages, as in "skill 'triage'".
x-closed    An unknown key in this mapping is an error rather than a warning.
x-trim      Spaces around this text are removed.
x-literal   Variables are not expanded in this text.
x-private   This text is never printed, so a variable in it may hold a credential.
x-split     In a list in brackets, an unquoted variable may give several entries.

A schema with a definition named "complete" describes an entry that layers can patch.
That definition lists the keys that the entry needs once it is merged.
"""

import re
from collections.abc import Mapping
from itertools import count
from typing import Any

from seeder.package import limits
from seeder.package.problems import File, Place, Report, UnreadableError
from seeder.package.reading import NO, YES
from seeder.package.reading.document import Map, Parser, Seq, parseable
from seeder.package.reading.schema import Schema, check, kind_of, load_schema
from seeder.package.reading.variables import Use, Variables
from seeder.text import is_typo, quoted

_ANCHOR_AND_TAG = r"(?:[&!]\S*\s+)*"  # what may stand before a value


class Reader:
    """Reads the YAML of one package, so that limits apply to all its files together.

    `variables` holds the value of each variable. Without it, none is expanded.
    """

    def __init__(
        self, report: Report, variables: Mapping[str, str | None] | None = None
    ) -> None:
        self.report = report
        self._variables = None if variables is None else Variables(variables)
        self._values_from_aliases = count(1)

    def read(self, file: File, name: str) -> Map | None:
        """Read a file by the schema `name`. A blank or unreadable file gives None."""
        with self.report.skip_if_unreadable():
            root = self._parse_mapping(file, name, ours=True)
            keys = [key for key in root or () if not key.startswith("x-")]
            if root is None or all(root[key] is None for key in keys):
                return None
            # A file in agents/ holds one agent, or a list of them.
            if name == "agent" and any(is_typo(key, "agents") for key in keys):
                name = "agents"

            converter = _Converter(file, self.report, self._variables)
            content = converter.mapping(root, load_schema(name), subject="")
            for use in converter.uses:
                use.report_to(self.report)
            check(content, name, self.report, skipped=converter.unexpanded)
            return content
        return None

    def check_application_file(self, file: File, name: str) -> bool:
        """Check a file that only the application reads. Returns false if it is blank.

        Its tags, variables and unknown keys are left for the application to judge.
        """
        root = self._parse_mapping(file, name, ours=False)
        if root is not None:
            check(root, name, self.report)
        return root is not None

    def parse(self, file: File, text: str, limit: int, ours: bool = True) -> Any:
        """Return the plain values in YAML text. `Parser` explains the arguments."""
        parser = Parser(file, text, self.report, limit, ours, self._values_from_aliases)
        return parser.parse()

    def _parse_mapping(self, file: File, name: str, ours: bool) -> Map | None:
        root = self.parse(file, parseable(file), limits.YAML_BYTES, ours)
        if root is None or isinstance(root, Map):
            return root
        first_key = next(iter(load_schema(name)["properties"]))
        raise UnreadableError(
            file.at(),
            f"the file must hold keys such as '{first_key}:', "
            f"but holds {kind_of(root)}",
        )


def _split(text: str) -> list[str]:
    """Split text at its commas, except those between quotes."""
    parts = re.findall(r"""\s*(?:"([^"]*)"|'([^']*)'|([^,]+))""", text)
    return ["".join(groups) for groups in parts]


def _on_its_line(use: Use) -> Use:
    """In a value of several lines, make a problem point at the variable's line."""
    place = use.place.find("${" + use.name) if use.problem else use.place
    return use if place.line == use.place.line else use._replace(place=place)


class _Converter:
    """Converts the plain values of one file to those that its schema describes.

    It drops nulls and unknown keys, trims lists, and expands variables. A value of the
    wrong type is kept as it is written, for the schema to report.
    """

    def __init__(self, file: File, report: Report, variables: Variables | None) -> None:
        self._file = file
        self._report = report
        self._variables = variables
        self.uses: list[Use] = []  # those that are not part of an entry, so far
        self.unexpanded: set[Place] = set()  # the values in which a variable failed

    def mapping(self, plain: Map, schema: Schema, subject: str) -> Map:
        name = plain.get(schema["x-named-by"]) if "x-named-by" in schema else None
        if name and type(name) is str:
            subject = f"{schema['title']} {quoted(name)}"
        fields = Map(self._file, plain.offset, subject)
        known = schema["properties"]
        is_entry = "complete" in schema.get("definitions", ())

        for key, written in plain.items():
            offsets = plain.offsets[key]
            if key not in known:
                place = self._file.at(offsets[0], subject)
                key = self._report_unknown(key, plain, schema, place)
                if not key:
                    continue
            fields.offsets[key] = offsets
            value = self._value(written, offsets[1], known[key], subject)
            if value is not None:
                fields[key] = value
            if self.uses and type(written) is str:
                fields.templates[key] = written
            # An entry's variables are reported after merging, if they are still used.
            if self.uses and is_entry:
                fields.variables[key] = self.uses
                self.uses = []
        return fields

    def _value(self, written: Any, offset: int, schema: Schema, subject: str) -> Any:
        if type(written) is str and "$" not in written and "pattern" in schema:
            return written  # the usual case: text that needs no conversion
        if type(written) is Map and "properties" in schema:
            return self.mapping(written, schema, subject)
        if type(written) is Seq and "items" in schema:
            # As in OpenBot, `[${GROUPS}]` may stand for several entries.
            may_split = "x-split" in schema["items"] and self._opens_with("[", offset)
            return self._list(
                written, written.offsets, schema["items"], subject, may_split
            )
        if isinstance(written, Map | Seq):
            return written
        return self._scalar(written, offset, schema, subject)

    def _scalar(
        self, text: str | None, offset: int, schema: Schema, subject: str
    ) -> Any:
        types = schema.get("type", ())
        if text is None:
            if "boolean" not in types:
                return schema.get("default")
            text = ""
        if "items" in schema and "string" in types:
            if "," in text or text.startswith("-"):
                self._report.error(
                    self._file.at(offset, subject),
                    f"{quoted(text)} may be one entry or a mistyped list; "
                    "write [a, b], or '- a' on each line with a space after the dash",
                )
            return self._list([text], [offset], schema["items"], subject)

        if "string" not in types and ("items" in schema or "properties" in schema):
            return text  # no variable can make it a list or a mapping
        if "$" in text and self._variables and "x-literal" not in schema:
            place = self._file.at(offset, subject)
            is_endpoint = "x-private" in schema
            is_quoted = self._opens_with('"', offset)
            text, uses = self._variables.expand(text, place, is_endpoint, is_quoted)
            self.uses += map(_on_its_line, uses)
            if any(use.problem and not use.is_warning for use in uses):
                self.unexpanded.add(place)
                return text
        if "boolean" in types:
            return self._yes_or_no(text, self._file.at(offset, subject))
        if "integer" in types and re.fullmatch("-?[0-9]{1,18}", text):
            return int(text)
        return text.strip() if "x-trim" in schema else text

    def _yes_or_no(self, text: str, place: Place) -> bool:
        word = text.strip().lower()
        if word not in YES and word not in NO:
            found = quoted(text) if word else "an empty value"
            message = f"{found} is not a clear yes or no; write true or false"
            self._report.error(place, message)
        return word not in NO

    def _list(
        self,
        entries: list[Any],
        offsets: list[int],
        items: Schema,
        subject: str,
        may_split: bool = False,
    ) -> Seq | None:
        # A stray dash is not `[]`, which retires every skill or empties a lower list.
        if entries and entries.count(None) == len(entries):
            return None
        values = Seq(self._file, subject)
        # A blank entry is dropped, unless the schema is meant to refuse it.
        seen = set() if "minLength" in items else {""}
        holds_text = items.get("type") != "object"
        for written, offset in zip(entries, offsets, strict=True):
            value = self._value(written, offset, items, subject)
            if type(value) is str and holds_text:
                is_split = may_split and not self._opens_with("\"'", offset)
                for part in _split(value) if is_split else [value]:
                    if (text := part.strip()) not in seen:
                        seen.add(text)
                        values.add(text, offset)
            elif value is not None:
                values.add(value, offset)
        return values

    def _opens_with(self, characters: str, offset: int) -> bool:
        """Say whether the value at an offset starts with one of these characters."""
        pattern = re.compile(f"{_ANCHOR_AND_TAG}[{re.escape(characters)}]")
        return bool(pattern.match(self._file.text, offset))

    def _report_unknown(
        self, key: str, plain: Map, schema: Schema, place: Place
    ) -> str:
        """Report a key that the schema lacks. If it is a typo, return the right key."""
        if key.startswith("x-"):
            return ""
        known: Schema = schema["properties"]
        unknown = f"unknown key {quoted(key)}"
        for meant in known:
            if plain.get(meant) is None and is_typo(key, meant):
                self._report.error(place, f"{unknown}; did you mean {meant!r}?")
                return meant
        # Ignoring any of these would leave something on that was meant to be off.
        if ":" in key and key.partition(":")[0] in known:  # as in {enabled:false}
            advice = "put an ordinary space after the colon"
        elif "enabled" in known and key.lower() in ("disable", "disabled"):
            advice = "write 'enabled: false' to leave it out"
        elif "enabled" in known and any(
            key in field.get("properties", ()) for field in known.values()
        ):
            advice = "indent it under the field that it changes"
        elif "x-closed" in schema:
            advice = f"write {' or '.join(map(repr, known))}, or put text in quotes"
        else:
            hint = self._report.suggest(key, known)
            hint = hint or f"; the known keys are {', '.join(known)}"
            self._report.warn(place, f"{unknown} is ignored{hint}")
            return ""
        self._report.error(place, f"{unknown}; {advice}")
        return ""
