"""Turns a plan's changes into the single rows to insert, update and delete."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from seeder.planning.items import PROFILE_FIELDS, SETTINGS, TEXT_FIELDS, Key
from seeder.planning.plan import Change
from seeder.planning.rows import Link, Row

# The tables in the order of their foreign keys, each with the columns that find a row.
KEY_COLUMNS = {
    "skills": ("id", "slug"),
    "skill_tools": ("skill_id", "ref"),
    "agents": ("id",),
    "agent_profiles": ("agent_id",),
    "channels": ("id",),
    "channel_agents": ("channel_id", "agent_id"),
    "plugin_grants": ("kind", "ref", "agent_id"),
}


class TableRow(NamedTuple):
    """One row of one of the application's tables, with the columns that we write."""

    key: tuple[str | None, ...]  # the values of the table's `KEY_COLUMNS`
    values: Mapping[str, Any]
    saved: str = ""  # all the columns that the row had before it was removed, as JSON


class Write(NamedTuple):
    verb: str  # "insert", "update" or "delete"
    table: str
    row: TableRow
    change: Change

    @property
    def columns(self) -> dict[str, Any]:
        return dict(
            zip(KEY_COLUMNS[self.table], self.row.key, strict=True), **self.row.values
        )

    @property
    def item(self) -> Key:
        """The skill, agent or channel that the row is part of."""
        if self.change.kind == "grant":
            return Key("skill", self.change.slug)
        return Key(self.change.kind, self.change.id)


def writes_for(changes: Iterable[Change]) -> list[Write]:
    """Compare the table rows before and after each change. Renames are left out."""
    writes = []
    for change in changes:
        if change.action == "rename":
            continue
        before = table_rows(change.before)
        after = table_rows(with_row_id(change))
        for name, row in before.items():
            if name not in after:
                writes.append(Write("delete", name[0], row, change))
        for name, row in after.items():
            if name not in before:
                writes.append(Write("insert", name[0], row, change))
            elif row.values != before[name].values:
                writes.append(Write("update", name[0], row, change))
    return writes


def with_row_id(change: Change) -> Row | Link | None:
    """Return the row after a change. A skill's `id` is its slug unless it differed."""
    before, after = change.before, change.after
    if not isinstance(after, Row) or after.kind != "skill":
        return after
    if isinstance(before, Row):
        return after._replace(
            row_id=after.id if before.row_id == before.id else before.row_id
        )
    return after


def table_rows(row: Row | Link | None) -> dict[tuple[str, str], TableRow]:
    """Return the table rows that an item or a grant consists of.

    Each is filed under its table and, if there can be several, its tool ref or agent.
    """
    if row is None:
        return {}
    if isinstance(row, Link):
        key = ("skill", row.item, row.agent)
        grant = TableRow(key, {"granted_by": row.granted_by}, row.content)
        return {("plugin_grants", row.agent): grant}
    if row.kind == "skill":
        return _skill_rows(row)
    return _agent_rows(row) if row.kind == "agent" else _channel_rows(row)


def _skill_rows(row: Row) -> dict[tuple[str, str], TableRow]:
    id = row.row_id or row.id
    values = _pick(row, *TEXT_FIELDS["skill"]) | {"origin": row.origin}
    rows = {
        ("skill_tools", ref): TableRow((id, ref), {}) for ref in row.values["tools"]
    }
    return rows | {("skills", ""): TableRow((id, row.id), values)}


def _agent_rows(row: Row) -> dict[tuple[str, str], TableRow]:
    """The writer puts in the package's id, and an endpoint in place of its digest."""
    values = _pick(row, "name", "type")
    values |= {"configuration": _pick(row, *SETTINGS), "package_id": row.is_linked}
    rows = {("agents", ""): TableRow((row.id,), values)}
    if row.has_profile:
        values = _pick(row, *PROFILE_FIELDS)
        values["deleted_at"] = "now" if row.is_hidden else None
        rows["agent_profiles", ""] = TableRow((row.id,), values)
    return rows


def _channel_rows(row: Row) -> dict[tuple[str, str], TableRow]:
    values = _pick(row, *TEXT_FIELDS["channel"], "allowed_groups")
    rows = {
        ("channels", ""): TableRow((row.id,), values | {"package_id": row.is_linked})
    }
    for agent, link in row.links.items():
        rows["channel_agents", agent] = TableRow((row.id, agent), {}, link.content)
    return rows


def _pick(row: Row, *names: str) -> dict[str, Any]:
    return {name: row.values[name] for name in names}
