"""Turns a plan's changes into the single rows to insert, update and delete."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from seeder.planning.items import PROFILE_FIELDS, SETTINGS, TEXT_FIELDS, Key, Link
from seeder.planning.plan import Change
from seeder.planning.rows import Row

# The tables in the order of their foreign keys, each with the columns that find a row.
KEY_COLUMNS = {
    "agents": ("id",),
    "agent_profiles": ("agent_id",),
    "channels": ("id",),
    "skills": ("id", "slug"),
    "skill_tools": ("skill_id", "ref"),
    "channel_agents": ("channel_id", "agent_id"),
    "plugin_grants": ("kind", "ref", "agent_id"),
}

Columns = dict[str, Any]
# Names one table row of an item: its table, and its tool ref or agent if it has one.
Part = tuple[str, str]


class Write(NamedTuple):
    """One row to write, with the columns that the seeder is responsible for."""

    verb: str  # "insert", "update" or "delete"
    table: str
    columns: Columns
    change: Change
    saved: str = ""  # all the columns that the row had before it was removed, as JSON

    @property
    def item(self) -> Key:
        """The skill, agent or channel that the row is part of."""
        if self.change.kind == "grant":
            return Key("skill", self.change.slug)
        return Key(self.change.kind, self.change.id)


def writes_for(
    changes: Iterable[Change], saved_skills: Mapping[str, Mapping[str, Any]]
) -> list[Write]:
    """Compare the table rows before and after each change. Renames are left out.

    `saved_skills` has the saved `row_id` and `parts` of each skill that returns.
    """
    writes = []
    for change in [change for change in changes if change.action != "rename"]:
        saved_skill = saved_skills.get(change.id, {}) if change.kind == "skill" else {}
        row = _with_row_id(change, saved_skill.get("row_id"))
        before, after = table_rows(change.before), table_rows(row)
        gone = before.keys() - after.keys()
        writes += [Write("delete", part[0], before[part], change) for part in gone]
        for part, columns in after.items():
            if part not in before:
                saved = _saved_columns(row, part, saved_skill)
                writes.append(Write("insert", part[0], columns, change, saved))
            elif values_of(part[0], columns) != values_of(part[0], before[part]):
                writes.append(Write("update", part[0], columns, change))
    return writes


def values_of(table: str, columns: Columns) -> Columns:
    """Return the columns without the key, which only a rename changes."""
    return {name: columns[name] for name in columns if name not in KEY_COLUMNS[table]}


def _with_row_id(change: Change, saved_id: str | None) -> Row | Link | None:
    """Return the row after a change. A skill's `id` is its slug unless it differed."""
    before, after = change.before, change.after
    row_id = saved_id
    if isinstance(before, Row) and before.row_id != before.id:
        row_id = before.row_id
    return after._replace(row_id=row_id) if isinstance(after, Row) and row_id else after


def _saved_columns(row: Row | Link | None, part: Part, skill: Mapping[str, Any]) -> str:
    table, element = part
    if isinstance(row, Link):
        return row.content
    if row and table == "channel_agents":
        return row.links[element].content
    return str(skill["parts"].get(element) or "") if skill else ""


def table_rows(row: Row | Link | None) -> dict[Part, Columns]:
    """Return the table rows that an item or a grant consists of.

    The writer puts the package's id in place of `True`, and an endpoint in place of its
    digest.
    """
    if row is None:
        return {}
    if isinstance(row, Link):
        key = {"kind": "skill", "ref": row.item, "agent_id": row.agent}
        return {("plugin_grants", row.agent): key | {"granted_by": row.granted_by}}

    rows: dict[Part, Columns] = {}
    if row.kind == "skill":
        id = row.row_id or row.id
        text = _pick(row, *TEXT_FIELDS["skill"])
        rows["skills", ""] = {"id": id, "slug": row.id, "origin": row.origin, **text}
        for ref in row.values["tools"]:
            rows["skill_tools", ref] = {"skill_id": id, "ref": ref}
        return rows

    shared = {"id": row.id, "name": row.values["name"], "package_id": row.is_linked}
    if row.kind == "channel":
        rows["channels", ""] = shared | _pick(row, "description", "allowed_groups")
        for agent in row.links:
            rows["channel_agents", agent] = {"channel_id": row.id, "agent_id": agent}
        return rows

    configuration = {"configuration": _pick(row, *SETTINGS)}
    rows["agents", ""] = shared | _pick(row, "type") | configuration
    if row.has_profile:
        profile = {"agent_id": row.id, "deleted_at": "now" if row.is_hidden else None}
        rows["agent_profiles", ""] = profile | _pick(row, *PROFILE_FIELDS)
    return rows


def _pick(row: Row, *names: str) -> Columns:
    return {name: row.values[name] for name in names}
