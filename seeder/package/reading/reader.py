"""Read a YAML file according to its schema.

The schema guides the conversion from nodes to values: it says which keys exist, where a
single value stands for a list, and where text stands for true or false. The result is
then validated against the same schema.
"""

import re
from collections.abc import Mapping
from typing import Any

from yaml import MappingNode, Node, ScalarNode, SequenceNode

from seeder.package import limits
from seeder.package.problems import File, Place, Report, UnreadableError
from seeder.package.reading.document import NO, YES, Document, Map, Seq, parseable
from seeder.package.reading.schema import Schema, check, is_typo, kind_of, load_schema
from seeder.package.reading.variables import Use, Variables
from seeder.text import quoted

# The keys with which a patch changes an inherited list or text.
CHANGES = frozenset(["add", "remove", "replace", "append", "prepend"])


class Reader:
    """Reads the YAML of one package, so that limits apply to all its files together.

    `variables` holds the value of each variable. Without it, none is expanded.
    """

    def __init__(
        self, report: Report, variables: Mapping[str, str | None] | None = None
    ) -> None:
        self.report = report
        self._variables = None if variables is None else Variables(variables)
        self._values_from_aliases = 0

    def read(self, file: File, name: str) -> Map | None:
        """Read a file by the schema `name`. A blank or unreadable file gives None."""
        with self.report:
            document = self.parse(file, parseable(file))
            root = _root_mapping(document, name)
            pairs = document.pairs(root) if root else {}
            keys = [
                key
                for key, (_, value) in pairs.items()
                if not key.startswith("x-") and not document.is_null(value)
            ]
            if not root or not keys:
                return None
            # A file in agents/ holds one agent, or a list of them.
            if name == "agent" and any(is_typo(key, "agents") for key in pairs):
                name = "agents"

            converter = _Converter(document, self.report, self._variables)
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
        document = self.parse(file, parseable(file), ours=False)
        if root := _root_mapping(document, name):
            check(document.plain(root), name, self.report)
        return root is not None

    def parse(
        self, file: File, text: str, limit: int = limits.YAML_BYTES, ours: bool = True
    ) -> Document:
        """Parse text into a `Document`, and count what its aliases add."""
        document = Document(file, text, self.report, limit, ours)
        total = self._values_from_aliases + document.values_from_aliases
        if total > limits.VALUES_FROM_ALIASES:
            raise UnreadableError(
                file.at(),
                "aliases expand past the limit of "
                f"{limits.VALUES_FROM_ALIASES:,} values in a package",
            )
        self._values_from_aliases = total
        return document


def _root_mapping(document: Document, name: str) -> Node | None:
    if document.root is None or isinstance(document.root, MappingNode):
        return document.root
    first_key = next(iter(load_schema(name)["properties"]))
    raise UnreadableError(
        document.file.at(),
        f"the file must hold keys such as '{first_key}:', "
        f"but holds {kind_of(document.root.value)}",
    )


def _split(text: str) -> list[str]:
    """Split text at its commas, except those between quotes."""
    parts = re.findall(r"""\s*(?:"([^"]*)"|'([^']*)'|([^,]+))""", text)
    return ["".join(groups) for groups in parts]


class _Converter:
    """Converts the nodes of one document to values.

    It drops nulls and unknown keys, trims lists, and expands variables. A value of the
    wrong type is kept as it is written, for the schema to report.
    """

    def __init__(
        self, document: Document, report: Report, variables: Variables | None
    ) -> None:
        self._document = document
        self._report = report
        self._variables = variables
        self.uses: list[Use] = []  # those that are not part of an entry, so far
        self.unexpanded: set[Place] = set()  # the values in which a variable failed

    def mapping(self, node: Node, schema: Schema, subject: str) -> Map:
        pairs = self._document.pairs(node)
        _, named = pairs.get(schema.get("x-named-by", ""), (None, None))
        if type(named) is ScalarNode and (name := self._document.text(named)):
            subject = f"{schema['title']} {quoted(name)}"
        fields = Map(self._document.file, node.start_mark, subject)
        known = schema["properties"]
        is_entry = "complete" in schema.get("definitions", ())

        for key, (key_node, value_node) in pairs.items():
            if key not in known:
                place = self._document.at(key_node, subject)
                key = self._report_unknown(key, pairs, schema, place)
                if not key:
                    continue
            fields.marks[key] = (key_node.start_mark, value_node.start_mark)
            value = self._value(value_node, known[key], subject)
            if value is not None:
                fields[key] = value
            if self.uses and type(value_node) is ScalarNode:
                fields.templates[key] = self._document.text(value_node) or ""
            # An entry's variables are reported after merging, if they are still used.
            if self.uses and is_entry:
                fields.variables[key] = self.uses
                self.uses = []
        return fields

    def _value(self, node: Node, schema: Schema, subject: str) -> Any:
        if type(node) is ScalarNode:
            text = self._document.text(node)
            if text and "$" not in text and "pattern" in schema:
                return text  # the usual case: text that needs no conversion
            return self._scalar(node, text, schema, subject)
        if type(node) is MappingNode and "properties" in schema:
            return self.mapping(node, schema, subject)
        if type(node) is SequenceNode and "items" in schema:
            entries = self._document.entries(node)
            return self._list(entries, schema["items"], subject, bool(node.flow_style))
        return self._document.plain(node)

    def _scalar(
        self, node: ScalarNode, text: str | None, schema: Schema, subject: str
    ) -> Any:
        types = schema.get("type", ())
        if text is None:
            if "boolean" not in types:
                return schema.get("default")
            text = ""
        if "items" in schema and "string" in types:
            if "," in text or text.startswith("-"):
                self._report.error(
                    self._document.at(node, subject),
                    f"{quoted(text)} may be one entry or a mistyped list; "
                    "write [a, b], or '- a' on each line with a space after the dash",
                )
            return self._list([node], schema["items"], subject, in_brackets=False)

        if "$" in text and self._variables and "x-literal" not in schema:
            place = self._document.at(node, subject)
            is_endpoint = "x-private" in schema
            is_quoted = node.style == '"'
            text, uses = self._variables.expand(text, place, is_endpoint, is_quoted)
            self.uses += [self._on_its_line(use, node) for use in uses]
            if any(use.problem and not use.is_warning for use in uses):
                self.unexpanded.add(place)
                return text
        if "boolean" in types:
            return self._yes_or_no(text, self._document.at(node, subject))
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
        self, nodes: list[Node], items: Schema, subject: str, in_brackets: bool
    ) -> Seq | None:
        # A stray dash is not `[]`, which retires every skill or empties a lower list.
        if nodes and all(map(self._document.is_null, nodes)):
            return None
        values = Seq(self._document.file, subject)
        # A blank entry is dropped, unless the schema is meant to refuse it.
        seen = set() if "minLength" in items else {""}
        # As in OpenBot, `[${GROUPS}]` may stand for several entries.
        may_split = in_brackets and "x-split" in items
        holds_text = items.get("type") != "object"
        for node in nodes:
            value = self._value(node, items, subject)
            if type(value) is str and holds_text:
                is_split = may_split and not getattr(node, "style", "")
                for part in _split(value) if is_split else [value]:
                    if (text := part.strip()) not in seen:
                        seen.add(text)
                        values.add(text, node.start_mark)
            elif value is not None:
                values.add(value, node.start_mark)
        return values

    def _on_its_line(self, use: Use, node: Node) -> Use:
        """In a value of several lines, make a problem point at the variable's line."""
        if not use.problem:
            return use
        lines = node.end_mark.line - node.start_mark.line + 1
        place = use.place.find("${" + use.name, lines)
        return use if place.line == use.place.line else use._replace(place=place)

    def _report_unknown(
        self,
        key: str,
        pairs: dict[str, tuple[Node, Node]],
        schema: Schema,
        place: Place,
    ) -> str:
        """Report a key that the schema lacks. If it is a typo, return the right key."""
        if key.startswith("x-"):
            return ""
        known: Schema = schema["properties"]
        unknown = f"unknown key {quoted(key)}"
        for meant in known:
            is_absent = meant not in pairs or self._document.is_null(pairs[meant][1])
            if is_absent and is_typo(key, meant):
                self._report.error(place, f"{unknown}; did you mean {meant!r}?")
                return meant
        # Ignoring any of these would leave something on that was meant to be off.
        if ":" in key and key.partition(":")[0] in known:  # as in {enabled:false}
            advice = "put an ordinary space after the colon"
        elif "enabled" in known and key.lower() in ("disable", "disabled"):
            advice = "write 'enabled: false' to leave it out"
        elif "enabled" in known and key in CHANGES:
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
