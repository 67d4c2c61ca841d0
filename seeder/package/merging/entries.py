"""Merge what each layer declares about a skill, agent, channel or tenant."""

from collections.abc import Iterator, Mapping, Sequence
from operator import itemgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from seeder.package.finding.folders import Folder
from seeder.package.finding.layers import Layer
from seeder.package.paths import PackagePath
from seeder.package.problems import Place, Report
from seeder.package.reading.variables import Variables, escape, splits_a_variable
from seeder.text import quoted

if TYPE_CHECKING:  # the planner imports this module, and needs no YAML parser
    from seeder.package.reading.document import Map

PROSE = ("instructions", "system_prompt")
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
        return _texts(self.values.get(key))

    def places_in(self, key: str) -> dict[str, Place]:
        """Return where each text of a list field was put into it."""
        places = dict.fromkeys(self.listed(key), self.at(key))
        for declaration in reversed(self.in_force(key)):
            stated = declaration.fields[key]
            if is_change(stated):
                places.update(stated.listed("add"))
            else:
                places.update(declaration.fields.listed(key))
        return places


class Merged(NamedTuple):
    """A package's layers as one. Entries with `enabled: false` are still in it."""

    layers: Sequence[Layer] = ()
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


def merge(
    levels: list[list[Declaration]],
    key: str,
    report: Report,
    variables: Mapping[str, str | None],
    renamed: Mapping[str, str] | None = None,
) -> dict[str, Entry]:
    """Merge declarations of one kind into entries, named by their field `key`.

    `levels` goes from the bottom up. A name may occur only once in each level.
    `renamed` is the result of `renames`, and improves the warnings.
    """
    entries: dict[str, Entry] = {}
    for level in levels:
        for name, declaration in _by_name(level, key, report).items():
            lower = entries.get(name)
            if declaration.folder:
                if not (lower and _is_included_again(declaration.folder, lower)):
                    entries[name] = Entry(
                        name, declaration.fields, [declaration], lower
                    )
            else:
                entries[name] = _patched(
                    name, lower, declaration, report, variables, renamed or {}
                )
    return entries


def merge_tenant(declarations: list[Declaration], report: Report) -> Entry | None:
    """Merge the `tenant` of each layer's brand.yaml, from the bottom up."""
    tenant = None
    for declaration in declarations:
        name = str(declaration.fields.get("id", tenant.name if tenant else ""))
        if tenant and name != tenant.name:
            # Another tenant must not take over what this one's former ids own.
            tenant.values.pop("former_ids", None)
        tenant = _patched(name, tenant, declaration, report, {}, {})
    return tenant


def merge_by_key(lower: Any, upper: Any) -> Any:
    """Merge two mappings recursively. For anything else, the upper value wins."""
    if not isinstance(lower, dict) or not isinstance(upper, dict):
        return upper
    return lower | {key: merge_by_key(lower.get(key), upper[key]) for key in upper}


def _by_name(
    level: list[Declaration], key: str, report: Report
) -> dict[str, Declaration]:
    named: dict[str, Declaration] = {}
    for declaration in level:
        name = declaration.fields.get(key)
        if not isinstance(name, str):
            continue  # the schema has reported it
        if (first := named.setdefault(name, declaration)) is not declaration:
            report.error(
                declaration.fields.at(key)._replace(subject=""),
                f"the {key} {quoted(name)} is declared twice, here and at "
                f"{first.fields.at(key)}; rename or remove one",
            )
    return named


def _is_included_again(folder: Folder, lower: Entry) -> bool:
    """Say whether a layer includes a copy of a skill that a lower layer has."""
    if not lower.folder or not folder.declared_in.included:
        return False
    return folder.is_copy_of(lower.folder)


def _patched(
    name: str,
    lower: Entry | None,
    patch: Declaration,
    report: Report,
    variables: Mapping[str, str | None],
    renamed: Mapping[str, str],
) -> Entry:
    inherited = lower.values if lower else {}
    values = inherited | patch.fields
    templates = dict(patch.fields.templates)
    if lower:
        for key in lower.templates.keys() - patch.fields.keys():
            templates[key] = lower.templates[key]
    for key, change in patch.fields.items():
        if type(change) is str or not is_change(change):
            continue
        if key not in PROSE:
            values[key] = _changed_list(inherited.get(key), change, report, renamed)
        elif lower and key in inherited:
            templates[key] = add_paragraphs(
                _replaced(lower, key, change, report),
                prepend=change.template("prepend"),
                append=change.template("append"),
            )
            values[key], _ = Variables(variables).expand(templates[key], change.at())
            if "replace" in change and not values[key].strip():
                report.error(change.at(), "this leaves no text; write the new text")
        else:
            del values[key]  # there is no text to change, so the field is missing
    declarations = [*lower.declarations, patch] if lower else [patch]
    return Entry(name, values, declarations, lower, templates)


def _replaced(lower: Entry, key: str, change: "Map", report: Report) -> str:
    """Apply `replace` to the template of an inherited text."""
    text = lower.template(key)
    found = []
    for each in change.get("replace", ()):
        old = each.get("old") if hasattr(each, "template") else None
        if not old or not isinstance(old, str):
            continue  # the schema has reported it
        if lower.folder and escape(old) in text:
            old = escape(old)  # a SKILL.md has no variables, so it has no escapes
        start = text.find(old)
        if start >= 0 and start == text.rfind(old):
            found.append((start, start + len(old), each))
            continue
        problem = "is not in" if start < 0 else "occurs more than once in"
        advice = "copy it from there" if start < 0 else "add the words around it"
        message = f"{quoted(old)} {problem} the text at {lower.at(key)}; {advice}"
        report.error(each.at("old"), message)

    # Replacing from the end keeps the earlier offsets right.
    unchanged_until = len(text)
    for start, end, each in sorted(found, key=itemgetter(0), reverse=True):
        parts = [text[:start], each.template("new"), text[end:]]
        if end > unchanged_until:
            report.error(each.at("old"), "this overlaps another 'old'; join the two")
        elif splits_a_variable(parts):
            message = "this takes only part of a variable or of its '$'; take all of it"
            report.error(each.at("old"), message)
        else:
            text = "".join(parts)
            unchanged_until = start
    return text


def _changed_list(
    lower: object, change: "Map", report: Report, renamed: Mapping[str, str]
) -> list[str]:
    """Apply `{add: …, remove: …}`."""
    before = dict.fromkeys(_texts(lower))
    added = dict(change.listed("add"))
    removed = dict(change.listed("remove"))
    for name, place in removed.items():
        if name in added:
            report.error(place, f"{quoted(name)} is both added and removed; keep one")
        elif name not in before and not report.has_gaps:
            hint = new_name(name, renamed) or report.suggest(name, before)
            message = f"no lower layer has {quoted(name)} in this list{hint}"
            report.warn(place, f"this removes nothing: {message}")
    return [name for name in before | added if name not in removed]


def _texts(values: object) -> list[str]:
    """Return the texts in a list. The schema has reported anything else."""
    if not isinstance(values, list):
        return []
    return [value for value in values if isinstance(value, str)]
