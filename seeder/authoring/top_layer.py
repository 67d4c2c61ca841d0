"""Write changes to skills into a package's own files, and never into a lower layer."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from seeder.authoring.editor import CannotEditError, Editor
from seeder.authoring.files import Content, writing
from seeder.authoring.outline import Node, line_end, line_start
from seeder.authoring.yaml_text import Value
from seeder.package.finding.layers import Layer
from seeder.package.merging.entries import Declaration, Entry, add_paragraphs, is_change
from seeder.package.problems import File
from seeder.package.reading.document import parseable
from seeder.package.reading.skill_md import body_of, is_ref, list_entries
from seeder.package.reading.variables import escape
from seeder.package.render import exact_spacing, word_list


class TopLayer:
    """Collects changes to the files of the top layer, which `saved` then writes."""

    def __init__(self, layer: Layer) -> None:
        self._layer = layer
        self._folder = Path(layer.folder).resolve()
        self._editors: dict[str, Editor] = {}
        self._changed: set[str] = set()
        new_file = File(os.path.join(layer.folder, "skills.yaml"))
        self._skills_yaml = layer.files.get("skills.yaml", new_file).path

    def add(self, slug: str, fields: Mapping[str, Value]) -> None:
        """Add an entry to skills.yaml, or raise `CannotEditError`."""
        self._editor(self._skills_yaml).add_skill(slug, escaped(fields))
        self._changed.add(self._skills_yaml)

    def change(self, entry: Entry, field: str, value: Any) -> None:
        """Give a field of a skill this value, or raise `CannotEditError`."""
        own = [each for each in entry.declarations if self._is_own(each)]
        # A skill in skills/ may have a patch beside it. The field goes where it is now.
        if own and own[0].folder and not any(field in each.fields for each in own[1:]):
            path = own[0].fields.file.path
            _change_skill_md(self._editor(path, own[0]), entry, field, value)
            self._changed.add(path)
            return

        stated = own[-1].fields.get(field) if own else None
        inherits = not own or len(entry.declarations) > 1
        if inherits and (stated is None or is_change(stated)):
            lower = entry.lower.values if own and entry.lower else entry.values
            value = _as_change(field, value, lower.get(field), stated or {})
        # A change leaves the inherited value in place, along with its variables.
        is_relative = value is None or isinstance(value, dict)
        for declaration in own[-1:] if is_relative else entry.in_force(field):
            if field in declaration.fields.variables:
                raise CannotEditError(
                    f"{declaration.fields.at(field)} holds a variable"
                )

        if own:
            editor = self._editor(self._skills_yaml)
            mapping = editor.outline.mappings[own[-1].fields.offset]
            editor.set(mapping, field, escaped(value))
            self._changed.add(self._skills_yaml)
        else:
            self.add(entry.name, {field: value})

    @contextmanager
    def saved(self) -> Iterator[list[str]]:
        """Write the changed files, yield their paths, and undo if the block raises."""
        files = {}
        for path in self._changed:
            real = Path(path).resolve()
            mode = real.stat().st_mode & 0o777 if real.exists() else 0o666
            name = real.relative_to(self._folder).as_posix()
            files[name] = Content(self._editors[path].finish(), mode)
        with writing(self._folder, files, targets=files):
            yield sorted(str(Path(path)) for path in self._changed)

    def _is_own(self, declaration: Declaration) -> bool:
        return declaration.layer is self._layer and not declaration.declared_in.included

    def _editor(self, path: str, skill_md: Declaration | None = None) -> Editor:
        def yaml_of(text: str) -> str:
            if skill_md:
                _, body = skill_md.fields.offsets["instructions"]
                text = text[: line_start(text, body)]
            return parseable(File(path, text), variables=not skill_md)

        if path not in self._editors:
            if not Path(path).resolve().is_relative_to(self._folder):
                raise CannotEditError(f"{path} is a link to a file outside the package")
            data = Path(path).read_bytes() if os.path.exists(path) else b""
            self._editors[path] = Editor(data, yaml_of)
        return self._editors[path]


def escaped(value: Any) -> Any:
    """Escape every text in a value, so that none of it is read as a variable."""
    if isinstance(value, Mapping):
        return {key: escaped(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [escaped(inner) for inner in value]
    return escape(value) if value else value


def _as_change(field: str, value: Any, lower: Any, stated: Mapping[str, Any]) -> Any:
    """Express `value` as a change to the inherited one, where a patch can.

    `stated` is the change that the patch has now. None means "inherit the value".
    """
    if field == "tools":
        inherited = set(lower or ())
        change = {
            "add": sorted(set(value) - inherited.difference(stated.get("add", ()))),
            "remove": sorted(inherited.union(stated.get("remove", ())) - set(value)),
        }
        return {key: refs for key, refs in change.items() if refs or key in stated}
    if field == "instructions":
        before, _, after = value.partition(lower.rstrip("\n"))
        paragraphs = {"prepend": before.rstrip("\n"), "append": after.lstrip("\n")}
        # A paragraph that has not changed stays as it is written.
        if stated.get("prepend", "").rstrip("\n") == paragraphs["prepend"]:
            paragraphs["prepend"] = stated.get("prepend", "")
        paragraphs = {key: text for key, text in paragraphs.items() if text.strip()}
        if add_paragraphs(lower, **paragraphs) == value:
            return paragraphs or None
    return value


def _change_skill_md(editor: Editor, entry: Entry, field: str, value: Any) -> None:
    if field == "title":
        _set_frontmatter(editor, "title", value)
    elif field == "summary":
        _set_frontmatter(editor, "description", value)
        _set_frontmatter(editor, "description_rest", "")
    elif field == "instructions":
        _set_frontmatter(editor, "exact", exact_spacing(value))
        frontmatter_end = line_end(editor.text, editor.yaml_end)
        body = body_of(editor.text[frontmatter_end:])
        start = editor.text.index(body, frontmatter_end)
        editor.replace(start, start + len(body), body_of(value))
    else:
        _set_frontmatter_tools(editor, entry.listed("tools"), value)


def _mappings_with(editor: Editor, key: str) -> list[Node]:
    """Return the mappings that have `key`: the top level, `metadata`, or both."""
    assert editor.outline.root
    mappings = [editor.outline.root, editor.outline.root.fields.get("metadata")]
    return [mapping for mapping in mappings if mapping and key in mapping.fields]


def _set_frontmatter(editor: Editor, key: str, text: str) -> None:
    if mappings := _mappings_with(editor, key):
        editor.set(mappings[0], key, text)
    elif text:
        _add_frontmatter(editor, key, text)


def _add_frontmatter(editor: Editor, key: str, text: str) -> None:
    """Add a key under `metadata`, as the specification asks, if that place is free."""
    assert editor.outline.root
    metadata = editor.outline.root.fields.get("metadata")
    if metadata is None:
        editor.set(editor.outline.root, "metadata", {key: text})
    elif metadata.kind == "mapping" and key not in metadata.fields:
        editor.set(metadata, key, text)
    else:
        editor.set(editor.outline.root, key, text)


def _set_frontmatter_tools(editor: Editor, old: list[str], new: list[str]) -> None:
    added = [ref for ref in new if ref not in old]
    for mapping in _mappings_with(editor, "tools"):
        node = mapping.fields["tools"]
        words = list_entries([item.value for item in node.items] or node.value)
        if words and not any(map(is_ref, words)):
            continue  # these are another program's tools, such as Read and Write
        wanted = [word for word in words if word in new or word not in old] + added
        added = []
        text = word_list(wanted)
        if ", " in node.value and not text.startswith("["):
            text = ", ".join(wanted)
        if wanted != words:
            editor.set(mapping, "tools", wanted if node.kind == "list" else text)
    if added:
        _add_frontmatter(editor, "tools", word_list(added))
