"""Write changes to skills into a package's own files, and never into a lower layer."""

import os
import re
from collections.abc import Callable, Mapping
from itertools import groupby
from pathlib import Path
from typing import Any

from rapidfuzz.distance import LCSseq, Prefix

from seeder.authoring.editor import CannotEditError, Editor
from seeder.authoring.files import Content, Files
from seeder.authoring.outline import Node, line_end, line_start
from seeder.authoring.yaml_text import Value
from seeder.merge.compare import changes_between, sentences_of
from seeder.package.merging.entries import Declaration, Entry, add_paragraphs, is_change
from seeder.package.problems import File
from seeder.package.reading.document import Map, parseable
from seeder.package.reading.skill_md import body_of, is_ref, list_entries
from seeder.package.reading.variables import Variables, escape, splits_a_variable
from seeder.package.render import word_list
from seeder.package.source import Layer
from seeder.text import same_text, with_ends_of

Warn = Callable[[str, str], object]  # takes a slug and a reason

_WORD = r"(?a)\w+|\S"  # or one character, in a script that may have no spaces
_MOST_WORDS = 50_000  # comparing more than this could take seconds


class TopLayer:
    """Collects changes to the files of the top layer in memory."""

    def __init__(self, layer: Layer, warn: Warn) -> None:
        self._warn = warn
        self._layer = layer
        self._folder = Path(layer.folder).resolve()
        self._editors: dict[str, Editor] = {}  # by the path inside the package
        new_file = File(os.path.join(layer.folder, "skills.yaml"))
        self._skills_yaml = layer.files.get("skills.yaml", new_file).path

    def add(self, slug: str, fields: Mapping[str, Value]) -> None:
        """Add an entry to skills.yaml, or raise `CannotEditError`."""
        self._editor(self._skills_yaml).add_skill(slug, fields)

    def change(self, entry: Entry, field: str, value: Any) -> None:
        """Give a field of a skill this value, or raise `CannotEditError`.

        A text is given as `Entry.template` would return it, with its variables.
        """
        own = [each for each in entry.declarations if self._is_own(each)]
        # A skill in skills/ may have a patch beside it. The field goes where it is now.
        if own and own[0].folder and not any(field in each.fields for each in own[1:]):
            editor = self._editor(own[0].fields.file.path, skill_md=own[0])
            _change_skill_md(editor, entry, field, value)
            return

        stated = own[-1].fields.get(field) if own else None
        inherits = not own or len(entry.declarations) > 1
        follows = inherits and (stated is None or is_change(stated))
        lower = entry.lower if own and entry.lower else entry
        inherited = lower.template(field)
        if field == "tools" and own and field in own[-1].fields.variables:
            raise CannotEditError(f"{entry.at(field)} holds a variable")
        if field == "tools":
            refs = _tools_patch(lower, value, stated) if follows else value
            value = escaped(refs)
        elif follows:
            value = _text_patch(inherited, entry.template(field), value, stated)

        if own:
            editor = self._editor(self._skills_yaml)
            mapping = editor.outline.mappings[own[-1].fields.offset]
            editor.set(mapping, field, value)
        else:
            self.add(entry.name, {field: value})
        # Of a single sentence, such as a title, nothing would be left to follow.
        if follows and isinstance(value, str) and len(sentences_of(inherited)) > 1:
            reason = f"is a whole copy, which no longer follows {lower.at(field)}"
            self._warn(entry.name, f"the edit of its {field} {reason}")

    def changed_files(self) -> Files:
        """Return the new content of each file that has changed. Call this only once."""
        return {
            name: Content(content)
            for name, editor in self._editors.items()
            if (content := editor.finish()) != editor.data
        }

    def _is_own(self, declaration: Declaration) -> bool:
        return declaration.layer is self._layer and not declaration.declared_in.included

    def _editor(self, path: str, skill_md: Declaration | None = None) -> Editor:
        def yaml_of(text: str) -> str:
            if skill_md:
                _, body = skill_md.fields.offsets["instructions"]
                text = text[: line_start(text, body)]
            return parseable(File(path, text), variables=not skill_md)

        file = Path(path).resolve()
        if not file.is_relative_to(self._folder):
            raise CannotEditError(f"{path} is a link to a file outside the package")
        name = file.relative_to(self._folder).as_posix()
        if name not in self._editors:
            data = file.read_bytes() if file.exists() else b""
            self._editors[name] = Editor(data, yaml_of)
        return self._editors[name]


def escaped(value: Any) -> Any:
    """Escape every text in a value, so that none of it is read as a variable."""
    if isinstance(value, Mapping):
        return {key: escaped(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [escaped(inner) for inner in value]
    return escape(value) if value else value


def _tools_patch(lower: Entry, wanted: list[str], stated: Map | None) -> Value:
    """Express tool refs as a patch. `stated` is the patch that the layer has now."""
    inherited = set(lower.listed("tools"))
    before: Mapping[str, list[str]] = stated or {}
    patch = {
        "add": sorted(set(wanted) - inherited.difference(before.get("add", ()))),
        "remove": sorted(inherited.union(before.get("remove", ())) - set(wanted)),
    }
    return {key: refs for key, refs in patch.items() if refs or key in before}


def _text_patch(lower: str, shipped: str, text: str, stated: Map | None) -> Value:
    """Express a text as a patch of `lower`, if that is worth it and possible.

    `stated` is the layer's present patch, and `shipped` its result. What still holds of
    it stays as it is written. Returns a patch, the whole text, or None to inherit it.
    """
    if all(_is_rewritten(old, text) for old in (lower, shipped)):
        return text
    middle, paragraphs = _without_added_paragraphs(lower, text)
    passages = _passages(lower, middle)
    # `old` has to be found as it is, and `replace` refuses half of a variable.
    sides = ([*side, "\n"] for side in zip(*passages, strict=True))
    if "\r" in lower or any(map(splits_a_variable, sides)):
        return text

    replacements = [
        replacement
        for old, new in passages
        if old != new
        for replacement in _replacements(old, new, stated)
    ]
    patch: dict[str, Value] = {"replace": replacements} if replacements else {}
    for key, paragraph in paragraphs.items():
        # A `|` block stays one. Its final line break makes no difference to the text.
        is_block = stated and stated.template(key).endswith("\n")
        patch[key] = paragraph + "\n" if is_block else paragraph
    return patch or None


def _is_rewritten(old: str, new: str) -> bool:
    """Tell whether `new` has lost most of the words of `old`."""
    before, after = (re.findall(_WORD, text)[:_MOST_WORDS] for text in (old, new))
    return LCSseq.similarity(before, after) < len(before) / 2


def _without_added_paragraphs(lower: str, text: str) -> tuple[str, dict[str, str]]:
    """Split `text` into what stands for `lower`, and what to prepend and append."""
    old, new = sentences_of(lower), sentences_of(text)
    blank_lines = [index for index, sentence in enumerate(new) if sentence == "\n"]
    start, end = 0, len(new)
    for first, stop, sentences in changes_between(old, new):
        added = sentences.count("\n") - old[first:stop].count("\n")
        if added > 0 and stop == len(old):
            end = blank_lines[-added]
        elif added > 0 and first == 0:
            start = blank_lines[added - 1]

    middle = "".join(new[start:end])
    ends = {"prepend": new[:start], "append": new[end:]}
    paragraphs = {key: "".join(each).strip("\n") for key, each in ends.items() if each}
    # A paragraph is always set off by one blank line, which `text` may not have.
    if same_text(add_paragraphs(with_ends_of(lower, middle), **paragraphs), text):
        return middle, paragraphs
    return text, {}


def _passages(lower: str, text: str) -> list[tuple[str, str]]:
    """Cut `lower` into passages, and pair each with what it becomes in `text`.

    A passage that changes has enough sentences around the change to occur only once.
    """
    # Added sentences join the one before them, so there must always be one.
    old = ["", *sentences_of(lower)]
    new = list(old)
    changes = list(changes_between(old, ["", *sentences_of(text)]))
    for start, end, sentences in changes:
        new[start:end] = [""] * (end - start)
        new[end - 1] += "".join(sentences)

    def is_enough(span: slice) -> bool:
        passage = "".join(old[span]).strip()
        # Deleting the first passage would leave the whitespace that follows it.
        deletes_the_start = span.start <= 1 and not "".join(new[span]).strip()
        repeats = lower.find(passage, lower.find(passage) + 1) >= 0
        # Only quotes could express the blank lines at the end of a text.
        ends_badly = any("".join(side[span]).endswith("\n\n") for side in (old, new))
        return not (repeats or deletes_the_start or ends_badly)

    to_replace: set[int] = set()
    for start, end, _ in changes:
        span = slice(min(start, end - 1), end)
        # A change right after another's passage makes that passage longer.
        while start - 1 not in to_replace and not is_enough(span):
            more = (span.stop - span.start + 1) // 2
            span = slice(max(span.start - more, 0), span.stop + more)
        to_replace.update(range(span.start, span.stop))

    runs = groupby(range(len(old)), key=to_replace.__contains__)
    spans = (list(indexes) for _, indexes in runs)
    return [
        ("".join(old[index] for index in span), "".join(new[index] for index in span))
        for span in spans
    ]


def _replacements(old: str, new: str, stated: Map | None) -> list[dict[str, str]]:
    """Return the entries of `replace` for a passage: those stated, if they suffice."""
    entries = stated.get("replace", ()) if stated else ()
    inside = [
        {"old": each["old"], "new": each.template("new")}
        for each in entries
        if each["old"] in old
    ]
    replaced = old
    for each in inside:
        replaced = replaced.replace(each["old"], each["new"])
    if replaced == new:
        return inside
    shared = old[: Prefix.similarity(old, new)]
    indent = len(shared) - len(shared.lstrip())
    return [{"old": old[indent:], "new": new[indent:]}]


def _change_skill_md(editor: Editor, entry: Entry, field: str, value: Any) -> None:
    if field == "tools":
        _set_frontmatter_tools(editor, entry.listed("tools"), value)
        return
    # A SKILL.md has no variables, so this only takes the escapes out.
    text, _ = Variables({}).expand(value, entry.at(field))
    if field == "title":
        _set_frontmatter(editor, "title", text)
    elif field == "summary":
        _set_frontmatter(editor, "description", text)
        _set_frontmatter(editor, "description_rest", "")
    else:
        frontmatter_end = line_end(editor.text, editor.yaml_end)
        body = body_of(editor.text[frontmatter_end:])
        start = editor.text.index(body, frontmatter_end)
        editor.replace(start, start + len(body), body_of(text))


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
