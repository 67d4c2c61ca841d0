"""Merge what each layer declares about a skill, agent, channel or tenant."""

import fnmatch
import json
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from operator import itemgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from seeder.package.finding.folders import Folder
from seeder.package.paths import PackagePath, is_pattern
from seeder.package.problems import Place, Report
from seeder.package.reading.variables import Variables, escape, splits_a_variable
from seeder.package.source import Layer, Source
from seeder.text import quoted

if TYPE_CHECKING:  # the planner imports this module, and needs no YAML parser
    from seeder.package.reading.document import Map

# The fields of skills, agents and channels in which a patch may replace a passage.
PROSE = (
    "title",
    "summary",
    "instructions",
    "name",
    "role_description",
    "system_prompt",
    "description",
)
_CHANGES = frozenset(["add", "remove", "replace", "append", "prepend"])


class Declaration(NamedTuple):
    """An entry as one layer declares it, in a YAML file or as a skill folder."""

    layer: Layer
    fields: "Map"
    declared_in: PackagePath
    folder: Folder | None = None

    def replaces(self, key: str) -> bool:
        """Say whether it hides the lower value of a field. A folder hides them all."""
        is_stated = key in self.fields and not is_change(self.fields[key])
        return is_stated or self.folder is not None

    def listed(self, key: str) -> list[tuple[str, Place]]:
        """Return the texts that it states in a list or adds to it, with places."""
        if is_change(self.fields.get(key)):
            return list(self.fields[key].listed("add"))
        return self.fields.listed(key)


class Entry(NamedTuple):
    """A skill, agent, channel or tenant, with its patches applied."""

    name: str
    values: dict[str, Any]
    declarations: list[Declaration]  # the first declaration, and then each patch
    lower: "Entry | None" = None  # what the last declaration patches or replaces
    templates: Mapping[str, str] = {}  # see `template`

    @property
    def enabled(self) -> bool:
        """False if the entry is switched off. `at("enabled")` says where."""
        return self.values.get("enabled") is not False

    @property
    def declared_in(self) -> PackagePath:
        """Where the entry is first declared, before any patch."""
        return self.declarations[0].declared_in

    @property
    def folder(self) -> Folder | None:
        """The skill's folder, if it has one."""
        return self.declarations[0].folder

    def versions(self) -> Iterator["Entry"]:
        """Yield this entry, and then the entry as it was before each declaration."""
        entry: Entry | None = self
        while entry:
            yield entry
            entry = entry.lower

    def hidden(self, key: str) -> "Entry | None":
        """Return the entry beneath the highest declaration that replaces a field."""
        replacing = (
            each for each in self.versions() if each.declarations[-1].replaces(key)
        )
        return next((each.lower for each in replacing), None)

    def in_force(self, key: str) -> list[Declaration]:
        """Return the declarations that make up a field, starting with the highest."""
        found = []
        for declaration in reversed(self.declarations):
            if key in declaration.fields:
                found.append(declaration)
            if declaration.replaces(key):
                break
        return found

    def at(self, key: str) -> Place:
        """Return where a field was last set or changed, or else where the entry was."""
        declarations = self.in_force(key) or self.declarations[-1:]
        return declarations[0].fields.at(key)

    def template(self, key: str) -> str:
        """Return a text with its variables unexpanded, and any other `${` escaped.

        This is the text in which a higher layer's `replace` looks for `old`.
        """
        return self.templates.get(key) or escape(str(self.values.get(key, "")))

    def listed(self, key: str) -> list[str]:
        """Return the texts in a list field."""
        values = self.values.get(key)
        # The schema has reported anything else.
        entries = values if isinstance(values, list) else []
        return [entry for entry in entries if isinstance(entry, str)]

    def places_in(self, key: str) -> dict[str, Place]:
        """Return where each text of a list field was put into it."""
        places = dict.fromkeys(self.listed(key), self.at(key))
        for declaration in reversed(self.in_force(key)):
            places.update(declaration.listed(key))
        return places


class Merged(NamedTuple):
    """A package's layers as one. Entries with `enabled: false` are still in it."""

    layers: Sequence[Layer] = ()
    blank: frozenset[PackagePath] = frozenset()  # the YAML files that say nothing
    tenant: Entry | None = None
    skin: Any = None  # from brand.yaml; only the application reads it
    skills: Mapping[str, Entry] = {}
    agents: Mapping[str, Entry] = {}
    channels: Mapping[str, Entry] = {}
    # The path of the model.yaml, knowledge.yaml and theme.css that apply.
    application_files: Mapping[str, str] = {}


def is_change(value: object) -> bool:
    """Say whether a field's value changes the inherited one instead of replacing it."""
    return isinstance(value, dict) and not _CHANGES.isdisjoint(value)


def add_paragraphs(text: str, prepend: str = "", append: str = "") -> str:
    """Return text with a paragraph before or after it, set off by a blank line."""
    if prepend:
        text = prepend.rstrip("\n") + "\n\n" + text
    if append:
        text = text.rstrip("\n") + "\n\n" + append
    return text


def lacks_endpoint(agent: Mapping[str, Any]) -> bool:
    """Say whether an agent is remote and its endpoint is blank."""
    is_remote = agent.get("type") in ("remote-ag-ui", "remote-mastra")
    return is_remote and not str(agent.get("endpoint", "")).strip()


def renames(skills: Mapping[str, Entry]) -> dict[str, str]:
    """Return the present slug for each former slug."""
    return {
        former: slug
        for slug, skill in skills.items()
        if "former_slugs" in skill.values
        for former in skill.listed("former_slugs")
    }


def new_name(slug: str, renamed: Mapping[str, str]) -> str:
    """Return an ending for a message about a former slug, or else an empty string."""
    return f"; it is now called {quoted(renamed[slug])}" if slug in renamed else ""


def merge_by_key(lower: Any, upper: Any) -> Any:
    """Merge two mappings recursively. For anything else, the upper value wins."""
    if not isinstance(lower, dict) or not isinstance(upper, dict):
        return upper
    return lower | {key: merge_by_key(lower.get(key), upper[key]) for key in upper}


class Merger:
    """Turns declarations into entries, and records the patches that do not apply.

    To merge agents, it needs the package's `skills`, which their lists refer to.
    """

    def __init__(
        self, source: Source, report: Report, skills: Mapping[str, Entry] = {}
    ) -> None:
        self._variables = source.variables
        self._report = report
        self._renamed = renames(skills)
        # For each layer, the slugs that it knows, each with the skill's final slug.
        self._slugs = {
            layer: {
                _slug_beneath(source.layers[height:], skill): slug
                for slug, skill in skills.items()
            }
            for height, layer in enumerate(source.layers, start=1)
        }

    def merge(self, levels: list[list[Declaration]], key: str) -> dict[str, Entry]:
        """Merge declarations of one kind into entries, named by their field `key`.

        `levels` goes from the bottom up. A name may occur only once in each level.
        """
        entries: dict[str, Entry] = {}
        for level in levels:
            named = self._by_name(level, key)
            for name, top in named.items():
                old = _old_slug(top, entries, named)
                if old and name not in entries:
                    entries[name] = self._renamed_to(name, entries.pop(old), top)
                else:
                    entries[name] = self._on_top(name, entries.get(name), top)
        return entries

    def merge_tenant(self, declarations: list[Declaration]) -> Entry | None:
        """Merge the `tenant` of each layer's brand.yaml, from the bottom up."""
        tenant = None
        for declaration in declarations:
            name = str(declaration.fields.get("id", tenant.name if tenant else ""))
            if tenant and name != tenant.name:
                # Another tenant must not take over what this one's former ids own.
                tenant = tenant._replace(values=_without(tenant.values, ["former_ids"]))
            tenant = self._on_top(name, tenant, declaration)
        return tenant

    def _by_name(self, level: list[Declaration], key: str) -> dict[str, Declaration]:
        named: dict[str, Declaration] = {}
        for declaration in level:
            name = declaration.fields.get(key)
            if not isinstance(name, str):
                continue  # the schema has reported it
            if (first := named.setdefault(name, declaration)) is not declaration:
                self._report.error(
                    declaration.fields.at(key)._replace(subject=""),
                    f"the {key} {quoted(name)} is declared twice, here and at "
                    f"{first.fields.at(key)}; rename or remove one",
                )
        return named

    def _renamed_to(self, slug: str, lower: Entry, top: Declaration) -> Entry:
        """Rename a skill. It keeps its former slugs, which a database may have."""
        entry = self._on_top(slug, lower, top)
        inherited = [each for each in lower.listed("former_slugs") if each != slug]
        formers = list(dict.fromkeys(entry.listed("former_slugs") + inherited))
        return entry._replace(values=entry.values | {"former_slugs": formers})

    def _on_top(self, name: str, lower: Entry | None, top: Declaration) -> Entry:
        """Return the entry that a declaration makes of the one beneath it, if any."""
        if not top.folder:
            return self._patched(name, lower, top)
        is_copy = lower and lower.folder and top.folder.is_copy_of(lower.folder)
        if lower and is_copy and top.declared_in.included:
            return lower  # including a skill again does not undo its patches
        return Entry(name, top.fields, [top], lower)

    def _patched(self, name: str, lower: Entry | None, patch: Declaration) -> Entry:
        base = lower or _NOTHING
        values = base.values | patch.fields
        templates = _without(base.templates, patch.fields) | patch.fields.templates
        for key, stated in patch.fields.items():
            if type(stated) is str:
                continue
            if key == "skills" and isinstance(stated, list):
                values[key] = self._meanings(patch, key, dict(patch.listed(key)))
            elif is_change(stated) and key not in PROSE:
                values[key] = self._changed_list(base, patch, key)
            elif is_change(stated) and key in base.values:
                templates[key] = self._changed_text(base, stated, key)
                values[key] = self._expanded(templates[key], stated.at())
            elif is_change(stated):
                del values[key]  # there is no text to change, so the field is missing
        return Entry(name, values, [*base.declarations, patch], lower, templates)

    def _meanings(
        self, patch: Declaration, key: str, names: Iterable[str]
    ) -> list[str]:
        """Return what names in a list stand for: in `skills`, the final slugs.

        Any other name stays as it is, and so does a pattern that matches nothing.
        """
        slugs = self._slugs[patch.layer] if key == "skills" else {}
        meant = []
        for name in names:
            matches = fnmatch.filter(slugs, name) if is_pattern(name) else []
            meant += [slugs.get(each, each) for each in matches or [name]]
        return list(dict.fromkeys(meant))

    def _changed_list(self, lower: Entry, patch: Declaration, key: str) -> list[str]:
        """Apply `{add: …, remove: …}`."""
        report = self._report
        added = dict(patch.listed(key))
        names = dict.fromkeys(lower.listed(key) + self._meanings(patch, key, added))
        removed = set()
        for name, place in patch.fields[key].listed("remove"):
            meant = self._meanings(patch, key, [name])
            removed.update(meant)
            if both := added.keys() & {name, *meant}:
                message = f"{quoted(min(both))} is both added and removed; keep one"
                report.error(place, message)
            elif key == "skills" and is_pattern(meant[0]) and not report.has_gaps:
                report.error(place, no_match(name))
            elif names.keys().isdisjoint(meant) and not report.has_gaps:
                hint = new_name(name, self._renamed) or report.suggest(name, names)
                message = f"no lower layer has {quoted(name)} in this list{hint}"
                report.warn(place, f"this removes nothing: {message}")
        return [name for name in names if name not in removed]

    def _expanded(self, template: str, place: Place) -> str:
        """Expand a patched text. Its variables were checked where they are written."""
        text, _ = Variables(self._variables).expand(template, place)
        if not text.strip():
            self._report.error(place, "this leaves no text; write the new text")
        return text

    def _changed_text(self, lower: Entry, change: "Map", key: str) -> str:
        """Apply `replace`, `prepend` and `append` to the template of a text."""
        text = lower.template(key)
        found = sorted(self._passages(lower, change, key), key=itemgetter(0))
        # Replacing from the end keeps the earlier offsets right.
        unchanged_until = len(text)
        for start, end, each in reversed(found):
            parts = [text[:start], each.template("new"), text[end:]]
            if end > unchanged_until:
                self._report.error(
                    each.at("old"), "this overlaps another 'old'; join the two"
                )
            elif splits_a_variable(parts):
                self._report.error(
                    each.at("old"),
                    "this takes only part of a variable or of its '$'; take all of it",
                )
            else:
                text = "".join(parts)
                unchanged_until = start
        prepend, append = change.template("prepend"), change.template("append")
        return add_paragraphs(text, prepend, append)

    def _passages(
        self, lower: Entry, change: "Map", key: str
    ) -> Iterator[tuple[int, int, "Map"]]:
        """Yield where each `old` starts and ends, and its entry of `replace`."""
        text = lower.template(key)
        for each in change.get("replace", ()):
            old = each.get("old") if isinstance(each, dict) else None
            if not old or not isinstance(old, str):
                continue  # the schema has reported it
            if lower.folder and escape(old) in text:
                old = escape(old)  # a SKILL.md has no variables, so it has no escapes
            start = text.find(old)
            if start >= 0 and start == text.rfind(old):
                yield start, start + len(old), each
            else:
                problem = _why_not_once(old, text, lower.at(key))
                self._report.error(each.at("old"), f"{quoted(old)} {problem}")


def _why_not_once(old: str, text: str, start: Place) -> str:
    """Say how to mend an `old` that is not exactly once in the text at `start`."""
    from seeder.merge.closest import closest_passage  # a valid package never needs it

    if old in text:
        return f"occurs more than once in the text at {start}; copy a longer passage"
    if now := closest_passage(old, text):
        # JSON's quotes are also YAML's, so the passage can be pasted.
        return (
            f"is not in the text at {start.find(now.splitlines()[0])}, where it seems "
            f"to have become {json.dumps(now, ensure_ascii=False)}; "
            "update 'old' and 'new' to match"
        )
    return (
        f"is not in the text at {start}, and nothing there is like it; remove this "
        "entry, or copy another passage, with any variables as written"
    )


_NOTHING = Entry("", {}, [])


def no_match(pattern: str) -> str:
    """Return the message for a pattern that matches none of the package's skills."""
    return f"no skill of this package matches {quoted(pattern)}; correct or remove it"


def _old_slug(
    declaration: Declaration, lower: Container[str], beside: Container[str]
) -> str | None:
    """Return the slug of the lower skill that a declaration renames, if there is one.

    A skill that is declared `beside` it stays where it is, and a skill from a
    collection never takes the place of another.
    """
    if "former_slugs" not in declaration.fields or declaration.declared_in.included:
        return None
    formers = dict(declaration.listed("former_slugs"))
    return next((old for old in formers if old in lower and old not in beside), None)


def _slug_beneath(layers: list[Layer], skill: Entry) -> str:
    """Return the slug that a skill has before any of these layers renames it."""
    while skill.lower and skill.declarations[-1].layer in layers:
        skill = skill.lower
    return skill.name


def _without(values: Mapping[str, Any], keys: Container[str]) -> dict[str, Any]:
    return {key: value for key, value in values.items() if key not in keys}
