"""Find the changes in a lower layer that a patch hides, for `plan --against`."""

from collections.abc import Iterator

from seeder.errors import Problem
from seeder.merge.compare import compared
from seeder.package.merging.entries import Entry, Merged
from seeder.text import as_lines

_MOST_DIFF_LINES = 40


def hidden_changes(old: Merged, new: Merged) -> list[Problem]:
    """Return a warning for each change in a lower layer that a patch of `new` hides.

    Each warning points at the patch, and its message ends with a diff of the change.
    """
    kinds = [
        (old.skills, new.skills),
        (old.agents, new.agents),
        (old.channels, new.channels),
    ]
    return sorted(
        warning
        for old_entries, new_entries in kinds
        for name, entry in new_entries.items()
        if entry.lower and entry.enabled and name in old_entries
        for warning in _hidden_changes_in(old_entries[name], entry)
    )


def _hidden_changes_in(old: Entry, new: Entry) -> Iterator[Problem]:
    for key in {key for version in new.versions() for key in version.values}:
        hidden = new.hidden(key)
        if hidden is None:
            continue
        after = hidden.values.get(key)
        # Say nothing if the old package had this value, or if the patch agrees with it.
        if any(version.values.get(key) == after for version in [*old.versions(), new]):
            continue
        message = f"this hides a change to {key!r} at {hidden.at(key)}"
        if key != "endpoint":  # it may hold a credential
            before = (old.hidden(key) or old).values.get(key)
            message += f":\n{_diff(before, after)}"
        patch = (new.in_force(key) or new.declarations[:1])[-1]
        yield patch.fields.at(key).problem("warning", message)


def _diff(before: object, after: object) -> str:
    lines = compared(as_lines(before), as_lines(after))
    changed = [sign + text for sign, text in lines if sign != " "]
    if len(changed) > _MOST_DIFF_LINES:
        changed[_MOST_DIFF_LINES:] = [" …"]
    return "\n".join(changed)
