"""Handles the application's foreign keys to the rows that a run deletes or renames.

A skill that another table refers to is kept. The rows that depend on a single tool ref,
grant or member go to the history with it. A rename is repeated in every referring row.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from seeder.errors import DatabaseError
from seeder.planning.items import Key
from seeder.planning.plan import Change, Notice, Plan
from seeder.planning.rows import Reference, Row
from seeder.postgres.statements import Statements, array, compose
from seeder.postgres.transaction import Transaction
from seeder.store.encoding import to_json
from seeder.store.table_rows import KEY_COLUMNS, Write
from seeder.text import counted, quoted

_SQL = Statements(__file__, "foreign_keys")

# What a key does on a deletion or an update, by the letters of pg_constraint.
_CASCADE = "c"
_CLEARS = ("n", "d")  # SET NULL and SET DEFAULT
_FORBIDS = ("a", "r")  # NO ACTION and RESTRICT

_PARTS_OF_A_SKILL = ("skill_tools", "plugin_grants")
# The columns that hold a renamed value, each with the parameter that maps it.
_RENAMED_COLUMNS = {
    ("skills", "slug"): "slugs",
    ("skills", "id"): "ids",
    ("skill_tools", "skill_id"): "ids",
    ("plugin_grants", "ref"): "slugs",
}

Dependents = Mapping[tuple[Key, str], Sequence[str]]  # rows as JSON, by item and table
Rows = list[dict[str, Any]]  # each has its `content`, and its item's `kind` and `id`


class ForeignKey(NamedTuple):
    """A key from the table `child` to `parent`. Its names are quoted for SQL."""

    child: str
    parent: str
    child_columns: list[str]
    parent_columns: list[str]
    on_delete: str
    on_update: str
    is_readable: bool  # the role sees all of the child's rows
    is_writable: bool  # the role can set the child's columns

    @property
    def condition(self) -> str:
        pairs = zip(self.child_columns, self.parent_columns, strict=True)
        return " AND ".join(f"child.{own} = parent.{other}" for own, other in pairs)


def _foreign_keys(transaction: Transaction) -> list[ForeignKey]:
    return transaction.objects(ForeignKey, _SQL["foreign_keys"])


def references(
    transaction: Transaction, slugs: Collection[str]
) -> dict[str, Reference]:
    """Return those of these skills that another table refers to, and that table."""
    if not slugs:
        return {}
    found = {}
    keys = _foreign_keys(transaction)
    for key in sorted(keys, key=lambda key: key.parent == "plugin_grants"):
        is_stock_key = key.child == "skill_tools" and key.child_columns == ["skill_id"]
        if is_stock_key or key.parent not in ("skills", *_PARTS_OF_A_SKILL):
            continue
        # Rows that are hidden from this role would still be deleted by a cascade.
        held = slugs
        if key.is_readable or key.child in _PARTS_OF_A_SKILL:
            held = _referred_to(transaction, key, slugs)
        found.update(
            dict.fromkeys(held, Reference(key.child, key.parent == "plugin_grants"))
        )
    return found


def _referred_to(
    transaction: Transaction, key: ForeignKey, slugs: Collection[str]
) -> list[str]:
    condition = key.condition
    if key.child in _PARTS_OF_A_SKILL:  # A skill's own rows go with it.
        condition += f" AND NOT ({_SQL[f'part_{key.child}'].format(row='child')})"
    is_part = _SQL[f"part_{key.parent}"].format(row="parent")
    statement = compose(
        _SQL["referred_to"],
        parent=key.parent,
        child=key.child,
        is_part=is_part,
        condition=condition,
    )
    return transaction.column(statement, slugs=array(slugs))


def deleted_slugs(plan: Plan) -> list[str]:
    """Return the slugs of the rows that the plan deletes from `skills`."""
    removals = [each for each in plan.changes if each.action in ("retire", "disable")]
    return [each.before.id for each in removals if isinstance(each.before, Row)]


def find_dependents(transaction: Transaction, writes: Sequence[Write]) -> Dependents:
    """Return the rows of other tables that these writes would delete or change.

    Raises `DatabaseError` if a key forbids a deletion, or the role cannot see its rows.
    """
    deletions = [write for write in writes if write.verb == "delete"]
    # A skill that is deleted has no dependents, or it would have been kept.
    whole = {write.item for write in deletions if write.table == "skills"}
    by_table = defaultdict(list)
    for write in deletions:
        if write.item not in whole:
            by_table[write.table].append(
                write.item._asdict() | {"columns": write.columns}
            )
    keys = _foreign_keys(transaction) if by_table else []

    found = defaultdict(list)
    for table in sorted(by_table.keys() & {key.parent for key in keys}):
        statement = _SQL["deleted_rows"].format(
            table=table,
            definitions=", ".join(f"{name} text" for name in KEY_COLUMNS[table]),
            same_key=" AND ".join(
                f"t.{name}::text = r.{name}" for name in KEY_COLUMNS[table]
            ),
        )
        rows = transaction.dicts(statement, rows=to_json(by_table[table]))
        for child, row in _descendants(transaction, keys, table, rows, set()):
            found[Key(row["kind"], row["id"]), child].append(row["content"])
    return found


def _descendants(
    transaction: Transaction,
    keys: list[ForeignKey],
    table: str,
    rows: Rows,
    seen: set[tuple[str, str]],
) -> Iterator[tuple[str, dict[str, Any]]]:
    for key in keys:
        if key.parent != table or not rows:
            continue
        children = _children(transaction, key, rows)
        new = [row for row in children if (key.child, row["content"]) not in seen]
        seen.update((key.child, row["content"]) for row in new)
        yield from ((key.child, row) for row in new)
        if key.on_delete == _CASCADE:
            yield from _descendants(transaction, keys, key.child, new, seen)


def _children(transaction: Transaction, key: ForeignKey, rows: Rows) -> Rows:
    start = f"a row of {key.parent} must be deleted"
    if not key.is_readable:
        raise DatabaseError(
            f"{start}, and this role cannot see all rows of {quoted(key.child)}, "
            f"which may depend on it; run: GRANT SELECT ON {key.child} TO "
            f"{transaction.role}; and exempt the role from row-level security there"
        )
    statement = compose(
        _SQL["dependents"], parent=key.parent, child=key.child, condition=key.condition
    )
    children = transaction.dicts(statement, rows=to_json(rows))
    if children and key.on_delete in _FORBIDS:
        raise DatabaseError(
            f"{start} for {quoted(children[0]['id'])}, but a foreign key of "
            f"{quoted(key.child)} forbids it; remove the rows there that refer to it"
        )
    return children


def notices_for(dependents: Dependents) -> list[Notice]:
    return [
        Notice(
            *key,
            what="unlinked",
            reason=f"a foreign key also deletes or changes {counted(len(rows), 'row')} "
            f"of the table {quoted(table)}, which the history keeps",
        )
        for (key, table), rows in dependents.items()
    ]


def rename_rows(transaction: Transaction, changes: Sequence[Change]) -> bool:
    """Give the renamed skills' rows their new slugs. Returns whether there were any.

    Foreign keys are checked at the end of a statement, so all tables change in one.
    """
    slugs, ids = {}, {}
    for change in changes:
        row = change.before
        if change.action == "rename" and isinstance(row, Row) and change.after:
            # After a restore, its grants may have another slug than the row has.
            in_use = {row.id, *(link.item for link in row.links.values())}
            slugs.update(dict.fromkeys(in_use, change.id))
            # The application finds a skill by either, so an id follows an equal slug.
            if row.row_id == row.id:
                ids[row.id] = change.id
    if not slugs:
        return False

    by_table = defaultdict(list)
    for (table, column), mapping in _columns_to_rename(transaction).items():
        applies = (
            "kind = 'skill'" if (table, column) == ("plugin_grants", "ref") else "true"
        )
        by_table[table].append(
            {"column": column, "mapping": mapping, "applies": applies}
        )
    updates = []
    for number, (table, parts) in enumerate(by_table.items()):
        assignments = ", ".join(
            compose(_SQL["rename_column"], **part) for part in parts
        )
        conditions = " OR ".join(
            compose(_SQL["column_is_renamed"], **part) for part in parts
        )
        start = compose("UPDATE {table}", table=table)
        updates.append(
            f"table_{number} AS ({start} SET {assignments} WHERE {conditions})"
        )
    transaction.run(
        f"WITH {', '.join(updates)} SELECT", slugs=to_json(slugs), ids=to_json(ids)
    )
    return True


def _columns_to_rename(transaction: Transaction) -> dict[tuple[str, str], str]:
    """Follow the foreign keys to every column that must get the new value."""
    keys = _foreign_keys(transaction)
    reached = dict(_RENAMED_COLUMNS)
    ours = dict(_RENAMED_COLUMNS)
    waiting = list(reached)
    while waiting:
        table, column = waiting.pop()
        for key in keys:
            if key.parent != table or column not in key.parent_columns:
                continue
            child = (key.child, key.child_columns[key.parent_columns.index(column)])
            if child not in reached:
                reached[child] = reached[table, column]
                waiting.append(child)
                if not _is_left_to_server(transaction, key):
                    ours[child] = reached[child]
    return ours


def _is_left_to_server(transaction: Transaction, key: ForeignKey) -> bool:
    """If so, the server either updates the key's rows or refuses the rename."""
    if key.is_readable and key.is_writable:
        return False
    if key.on_update in _CLEARS:
        raise DatabaseError(
            "a skill is renamed, and a foreign key would clear the rows of "
            f"{quoted(key.child)} that this role cannot move; run: GRANT SELECT, "
            f"UPDATE ON {key.child} TO {transaction.role}; and exempt the role from "
            "row-level security there"
        )
    return key.on_update == _CASCADE or not key.is_writable
