"""Runs the statements that write, and checks that each one had its effect.

Usually a statement's count shows its effect. Where a table has triggers or rules, the
count proves nothing, and the rows are read back instead.
"""

import json
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

import psycopg

from seeder.errors import DatabaseError
from seeder.package.model import Agent
from seeder.planning.items import PACKAGE_MARK, Key, Link, digest
from seeder.planning.plan import Change, Notice
from seeder.planning.rows import Row, Tables
from seeder.postgres.faults import primary_message
from seeder.postgres.statements import Statements, compose
from seeder.postgres.transaction import Transaction
from seeder.store.encoding import joined, to_json
from seeder.store.reading import Snapshot, read_tables
from seeder.store.table_rows import (
    KEY_COLUMNS,
    Columns,
    Write,
    table_rows,
    values_of,
)
from seeder.text import counted, quoted

SQL = Statements(__file__, "writing")

# An update does not simply overwrite these columns.
_NEW_VALUES = {name: SQL[f"new_{name}"] for name in ("configuration", "deleted_at")}
_DOES_NOT_FIT = (
    psycopg.IntegrityError,
    psycopg.DataError,
    psycopg.errors.RaiseException,
)


class Writer(NamedTuple):
    """Writes to the application's tables, for one tenant and in one transaction."""

    transaction: Transaction
    snapshot: Snapshot
    package_id: str | None
    agents: Mapping[str, Agent]  # the package's, which have the real endpoints
    # The writer adds a notice here for each saved row that no longer fits its table.
    notices: list[Notice]

    def write(self, writes: Sequence[Write], verb: str) -> None:
        """Run the writes that have this verb, with one statement for each table."""
        by_table = defaultdict(list)
        for write in [write for write in writes if write.verb == verb]:
            by_table[write.table].append(write)
        order = list(KEY_COLUMNS).index
        for table in sorted(by_table, key=order, reverse=verb == "delete"):
            self._write_plain([each for each in by_table[table] if not each.saved])
            self._restore([each for each in by_table[table] if each.saved])

    def _write_plain(self, writes: Sequence[Write]) -> None:
        if not writes:
            return
        verb, table = writes[0].verb, writes[0].table
        rows = [self._complete(write) for write in writes]
        statement = self._statement(verb, table, rows[0])
        self._run(table, statement, len(rows), rows=to_json(rows))

    def _statement(self, name: str, table: str, columns: Collection[str]) -> str:
        known = self.snapshot.survey.columns[table]
        # If the table lacks a column that we need, the server's error will name it.
        names = dict(known.get(each, (each, "text")) for each in columns)
        keys = KEY_COLUMNS[table]
        return compose(
            SQL[name],
            table=table,
            columns=", ".join(names),
            definitions=", ".join(f"{each} {type}" for each, type in names.items()),
            same_key=" AND ".join(f"t.{each} = r.{each}" for each in keys),
            assignments=", ".join(
                f"{each} = {_NEW_VALUES.get(each, 'r.' + each)}"
                for each in names
                if each not in keys
            ),
        )

    def _complete(self, write: Write) -> Columns:
        """Add the values that a plan does not hold."""
        columns = write.columns
        if "package_id" in columns:
            columns = columns | {"package_id": self.package_id}
        if "configuration" in columns:
            columns = columns | {"configuration": self._settings(write)}
        if write.table == "agent_profiles" and write.verb == "insert":
            columns = columns | {"visibility": "public"}
        return columns

    def _settings(self, write: Write) -> Columns:
        settings = dict(write.columns["configuration"])
        agent = self.agents.get(write.item.id)  # An operator's command has no package.
        endpoint = agent.configuration.get("endpoint") if agent else None
        if settings["endpoint"] == digest(endpoint):
            settings["endpoint"] = endpoint
        elif settings["endpoint"]:
            del settings["endpoint"]  # Only the row has it, and there it stays.
        if write.verb == "update":  # There, a null removes its key.
            return settings
        return {name: value for name, value in settings.items() if value is not None}

    def _run(self, table: str, statement: str, count: int, /, **values: Any) -> None:
        if table in self.snapshot.survey.tables_with_triggers:
            self.transaction.run(statement, **values)
        else:
            run_counted(self.transaction, table, statement, count, **values)

    def _restore(self, writes: Sequence[Write]) -> None:
        """Insert rows with their saved columns, as far as those still fit."""
        # A column that was added after a row was saved gets its default.
        by_columns = defaultdict(list)
        for write in writes:
            by_columns[frozenset([*json.loads(write.saved), *write.columns])].append(
                write
            )
        for columns, batch in by_columns.items():
            table = batch[0].table
            known = columns & self.snapshot.survey.columns[table].keys()
            self._insert_saved(self._statement("insert", table, known), batch)

    def _insert_saved(self, statement: str, writes: list[Write]) -> None:
        """If the table refuses the rows, halve them until the culprits stand alone."""
        rows = ",".join(joined(write.saved, write.columns) for write in writes)
        cause = self._attempt(writes[0].table, statement, len(writes), rows=f"[{rows}]")
        if cause and len(writes) == 1:
            self._insert_without_saved(writes[0], cause)
        elif cause:
            middle = len(writes) // 2
            self._insert_saved(statement, writes[:middle])
            self._insert_saved(statement, writes[middle:])

    def _insert_without_saved(self, write: Write, cause: str) -> None:
        id = write.change.id
        if write.columns.get("granted_by", PACKAGE_MARK) != PACKAGE_MARK:
            reason = f"its saved row no longer fits, and stays in the history: {cause}"
            self.notices.append(Notice("grant", id, "lost", reason))
            return
        self._write_plain([write])
        if write.table == "plugin_grants":
            reason = f"its saved row no longer fits, so it is made anew: {cause}"
            self.notices.append(Notice("grant", id, "recreated", reason))
        elif write.table == "skill_tools":
            ref = quoted(write.columns["ref"])
            reason = f"the saved columns of {ref} no longer fit: {cause}"
            self.notices.append(Notice("skill", id, "trimmed", reason))
        elif write.table == "skills":
            self._restore_each_column(write)

    def _restore_each_column(self, write: Write) -> None:
        slug = write.change.id
        saved = (
            json.loads(write.saved).keys()
            & self.snapshot.survey.columns["skills"].keys()
        )
        for name in sorted(saved - write.columns.keys()):
            statement = self._statement("restore_column", "skills", [name])
            if cause := self._attempt(
                "skills", statement, 1, slug=slug, saved=write.saved
            ):
                reason = f"its saved column {quoted(name)} no longer fits: {cause}"
                self.notices.append(Notice("skill", slug, "trimmed", reason))

    def _attempt(
        self, table: str, statement: str, count: int, /, **values: Any
    ) -> str | None:
        """Run a statement in a savepoint. If the table refuses it, return the cause."""
        self.transaction.run_together(SQL["begin_attempt"])
        try:
            self._run(table, statement, count, **values)
        except _DOES_NOT_FIT as error:
            self.transaction.run_together(SQL["undo_attempt"])
            return primary_message(error)
        self.transaction.run_together(SQL["keep_attempt"])
        return None


def read_back(transaction: Transaction, tenant: str, changes: Sequence[Change]) -> None:
    """Raise `DatabaseError` unless the changed rows are now as planned."""
    transaction.run(SQL["check_now"])  # Deferred triggers run first.
    keys = [key for change in changes for key in keys_of(change)]
    tables = read_tables(transaction, [tenant], keys)
    skills = {each.id: each.after for each in changes if each.kind == "skill"}
    granted = {each.id for each in changes if isinstance(each.after, Link)}
    for change in changes:
        table = None
        if isinstance(link := change.before or change.after, Link):
            # A leftover grant may have made way for one that moved to its slug.
            skill = skills.get(change.slug)
            has_moved_in = isinstance(skill, Row) and link.agent in skill.links
            is_wanted = change.id in granted or has_moved_in
            if (link.agent in tables.grants_of(change.slug)) != is_wanted:
                table = "plugin_grants"
        else:
            table = _table_that_differs(change, tables)
        if table:
            raise _no_effect(
                table, f"{change.action} {change.kind} {quoted(change.id)}"
            )


def _table_that_differs(change: Change, tables: Tables) -> str | None:
    found = table_rows(tables.our_row(Key(change.kind, change.id)))
    wanted = table_rows(change.after)
    # An item's main rows come first, since its other rows depend on them.
    for part in sorted(found.keys() | wanted.keys(), key=lambda part: part[1]):
        table = part[0]
        if part not in found or part not in wanted:
            return table
        if values_of(table, found[part]) != values_of(table, wanted[part]):
            return table
    has_left_its_grants = change.before and change.slug in tables.leftovers
    return "plugin_grants" if has_left_its_grants else None


def keys_of(change: Change) -> set[Key]:
    """Return the keys under which a change finds or leaves rows."""
    if change.kind == "grant":
        return {Key("skill", change.slug)}
    in_use = change.before.id if isinstance(change.before, Row) else change.id
    return {Key(change.kind, id) for id in (change.id, change.slug, in_use) if id}


def run_counted(
    transaction: Transaction, table: str, statement: str, count: int, /, **values: Any
) -> psycopg.Cursor[Any] | None:
    """Run a statement that must write `count` rows of `table`, unless that is none."""
    cursor = transaction.run(statement, **values) if count else None
    if cursor:
        check_count(table, cursor.rowcount, count)
    return cursor


def check_count(table: str, written: int, count: int) -> None:
    """Raise `DatabaseError` if a statement wrote fewer than `count` rows."""
    if written < count:
        raise _no_effect(table, f"{counted(written, 'row')} of {count:,} changed")


def _no_effect(table: str, what_was_seen: str) -> DatabaseError:
    return DatabaseError(
        f"a write to the table {table} did not have its effect ({what_was_seen}), so "
        "nothing is changed; a policy, trigger or rule on that table has blocked it"
    )
