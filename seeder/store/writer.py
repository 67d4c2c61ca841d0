"""Runs the statements that write, and checks that each one had its effect."""

import json
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

import psycopg

from seeder.errors import DatabaseError
from seeder.package.model import Agent
from seeder.planning.items import Key, digest
from seeder.planning.plan import Change, Notice
from seeder.planning.rows import CATALOGUE, PACKAGE_MARK, Link, Row, Tables
from seeder.postgres.faults import primary_message
from seeder.postgres.statements import Statements, array, compose
from seeder.postgres.transaction import Transaction
from seeder.store.encoding import to_json
from seeder.store.reading import read_tables
from seeder.store.table_rows import (
    KEY_COLUMNS,
    Write,
    table_rows,
    with_row_id,
    writes_for,
)
from seeder.text import counted, quoted

SQL = Statements(__file__, "writing")

_DOES_NOT_FIT = (
    psycopg.IntegrityError,
    psycopg.DataError,
    psycopg.errors.RaiseException,
)


class Writer:
    """Writes to the application's tables, for one tenant and in one transaction."""

    def __init__(
        self,
        transaction: Transaction,
        tenant: str,
        package_id: str | None,
        agents: Mapping[str, Agent],
        tables_with_triggers: Collection[str],
    ) -> None:
        self._transaction = transaction
        self._tenant = tenant
        self._package_id = package_id
        self._agents = agents  # The package's agents, which have the real endpoints.
        self._tables_with_triggers = tables_with_triggers
        self.must_read_back = False
        self.notices: list[Notice] = []  # about saved rows that no longer fit

    def prepare(self, changes: Sequence[Change]) -> tuple[list[Change], list[Write]]:
        """Return the changes and their writes, with returning skills' saved rows."""
        slugs = [c.id for c in changes if (c.kind, c.action) == ("skill", "restore")]
        if not slugs:
            return list(changes), writes_for(changes)
        rows = self._transaction.dicts(
            SQL["saved_skills"], tenant=self._tenant, slugs=array(slugs)
        )
        saved = {Key("skill", row["slug"]): row for row in rows if row["content"]}
        changes = [
            _as_it_was(each, saved.get(Key(each.kind, each.id))) for each in changes
        ]
        writes = writes_for(changes)
        for index, write in enumerate(writes):
            if write.change.kind == "skill" and write.item in saved:
                skill = saved[write.item]
                content = (skill["tools"] or {}).get(write.row.key[1], "")
                if write.table == "skills":
                    content = skill["content"]
                writes[index] = write._replace(row=write.row._replace(saved=content))
        return changes, writes

    def write(self, writes: Sequence[Write], *verbs: str) -> None:
        """Run the writes that have these verbs, with one statement for each table."""
        batches = defaultdict(list)
        for write in writes:
            batches[write.verb, write.table].append(write)
        tables = list(KEY_COLUMNS)
        for table in reversed(tables) if "delete" in verbs else tables:
            for verb in verbs:
                if verb == "insert":
                    self._insert(table, batches[verb, table])
                else:
                    self._write_plain(table, verb, batches[verb, table])

    def _write_plain(self, table: str, verb: str, writes: Sequence[Write]) -> None:
        if not writes:
            return
        rows = [self._columns(write) for write in writes]
        assignments = [
            f"{name} = "
            + (
                SQL[f"new_{name}"]
                if name in ("configuration", "deleted_at")
                else f"r.{name}"
            )
            for name in writes[0].row.values
        ]
        statement = SQL[verb].format(
            table=table,
            columns=", ".join(rows[0]),
            assignments=", ".join(assignments),
            same_key=" AND ".join(
                f"t.{name} = r.{name}" for name in KEY_COLUMNS[table]
            ),
        )
        self._run(table, statement, len(rows), rows=to_json(rows))

    def _columns(self, write: Write) -> dict[str, Any]:
        columns = write.columns
        if "package_id" in columns:
            columns["package_id"] = self._package_id
        if (write.verb, write.table) == ("insert", "agent_profiles"):
            columns["visibility"] = "public"
        if write.table == "agents" and write.verb != "delete":
            columns["configuration"] = self._settings(write)
        return columns

    def _settings(self, write: Write) -> dict[str, Any]:
        settings = dict(write.row.values["configuration"])
        endpoint = self._agents[write.item.id].configuration.get("endpoint")
        if settings["endpoint"] == digest(endpoint):
            settings["endpoint"] = endpoint
        elif settings["endpoint"]:
            del settings["endpoint"]  # It is a person's, and stays as the row has it.
        if write.verb == "insert":
            return {
                name: value for name, value in settings.items() if value is not None
            }
        return settings

    def _run(self, table: str, statement: str, count: int, /, **values: Any) -> None:
        if table in self._tables_with_triggers:  # There, the count proves nothing.
            self._transaction.run(statement, **values)
            self.must_read_back = True
        else:
            run_counted(self._transaction, table, statement, count, **values)

    def _insert(self, table: str, writes: Sequence[Write]) -> None:
        """Insert each row with its saved columns or, if they do not fit, without."""
        plain = [write for write in writes if not write.row.saved]
        saved = [write for write in writes if write.row.saved]
        if not saved:
            self._write_plain(table, "insert", plain)
            return
        rows = self._transaction.dicts(SQL["columns"], table=table)
        columns = {row["name"]: row["quoted"] for row in rows}
        # A column that was added after a row was saved gets its default.
        by_columns = defaultdict(list)
        for write in saved:
            names = json.loads(write.row.saved).keys() | write.columns.keys()
            by_columns[
                ", ".join(columns[name] for name in columns if name in names)
            ].append(write)
        refused = []
        for names, batch in by_columns.items():
            statement = compose(SQL["insert"], table=table, columns=names)
            refused += self._insert_saved(statement, batch)

        plain += [
            write for write, cause in refused if self._report_refusal(write, cause)
        ]
        self._write_plain(table, "insert", plain)
        for write, _ in refused if table == "skills" else ():
            self._restore_each_column(write, columns)

    def _insert_saved(
        self, statement: str, writes: list[Write]
    ) -> list[tuple[Write, str]]:
        """Halve the rows until those that are refused stand alone, and return these."""
        # The objects are joined as text, so that no number passes through a float. Of
        # two equal keys, the server takes the later one.
        rows = [
            f"{write.row.saved[:-1]},{to_json(write.columns)[1:]}" for write in writes
        ]
        cause = self._attempt(
            writes[0].table, statement, len(rows), rows=f"[{','.join(rows)}]"
        )
        if cause is None:
            return []
        if len(writes) == 1:
            return [(writes[0], cause)]
        middle = len(writes) // 2
        first_half = self._insert_saved(statement, writes[:middle])
        return first_half + self._insert_saved(statement, writes[middle:])

    def _report_refusal(self, write: Write, cause: str) -> bool:
        """Report a saved row that does not fit. Returns whether to make a new one."""
        id = write.change.id
        if write.table == "skill_tools":
            reason = (
                f"the saved columns of {quoted(str(write.row.key[1]))} no longer fit"
            )
            self.notices.append(Notice("skill", id, "trimmed", f"{reason}: {cause}"))
        elif write.table == "plugin_grants":
            if write.row.values["granted_by"] != PACKAGE_MARK:
                reason = (
                    f"its saved row no longer fits, and stays in the history: {cause}"
                )
                self.notices.append(Notice("grant", id, "lost", reason))
                return False
            reason = f"its saved row no longer fits, so it is made anew: {cause}"
            self.notices.append(Notice("grant", id, "recreated", reason))
        return True

    def _restore_each_column(self, write: Write, columns: Mapping[str, str]) -> None:
        slug, content = write.item.id, write.row.saved
        for name in sorted(json.loads(content).keys() & columns - write.columns.keys()):
            statement = compose(SQL["restore_column"], column=columns[name])
            if cause := self._attempt(
                "skills", statement, 1, slug=slug, name=name, content=content
            ):
                reason = f"its saved column {quoted(name)} no longer fits: {cause}"
                self.notices.append(Notice("skill", slug, "trimmed", reason))

    def _attempt(
        self, table: str, statement: str, count: int, /, **values: Any
    ) -> str | None:
        """Run a statement in a savepoint. If the table refuses it, return the cause."""
        self._transaction.run(
            SQL["check_now"]
        )  # A deferred constraint must refuse now.
        try:
            with self._transaction.connection.transaction():
                self._run(table, statement, count, **values)
        except _DOES_NOT_FIT as error:
            return primary_message(error)
        return None

    def read_back(self, changes: Sequence[Change]) -> None:
        """Check that the rows are as planned, in case a trigger or rule interfered."""
        self._transaction.run(SQL["check_now"])  # Deferred triggers run first.
        keys = [key for change in changes for key in keys_of(change)]
        tables = read_tables(self._transaction, [self._tenant], keys)
        wanted_grants: set[str] = set()
        for change in changes:
            if change.kind == "skill" and isinstance(change.after, Row):
                wanted_grants.update(
                    f"{agent}/{change.id}" for agent in change.after.links
                )
        for change in changes:
            if table := _table_that_differs(change, tables, wanted_grants):
                raise no_effect(
                    table, f"{change.action} {change.kind} {quoted(change.id)}"
                )


def _as_it_was(change: Change, saved: Mapping[str, Any] | None) -> Change:
    """Give a returning skill its old `id` and, if not the package's, its origin."""
    if saved is None or change.action != "restore" or not isinstance(change.after, Row):
        return change
    row = change.after._replace(row_id=saved["row_id"])
    if CATALOGUE not in (row.origin, saved["origin"]):
        row = row._replace(origin=saved["origin"])
    return replace(change, after=row)


def _table_that_differs(
    change: Change, tables: Tables, wanted_grants: set[str]
) -> str | None:
    if isinstance(link := change.before or change.after, Link):
        row = tables.rows.get(Key("skill", change.slug))
        present = row.links if row else tables.leftovers.get(change.slug, {})
        is_wanted = change.after is not None or change.id in wanted_grants
        return None if (link.agent in present) == is_wanted else "plugin_grants"
    found = table_rows(tables.our_row(Key(change.kind, change.id)))
    wanted = table_rows(with_row_id(change))
    # An item's main rows are compared first, since its other rows depend on them.
    for name in sorted(found.keys() | wanted.keys(), key=lambda name: name[1]):
        if (
            name not in found
            or name not in wanted
            or found[name].values != wanted[name].values
        ):
            return name[0]
    has_left_grants = change.before and change.slug in tables.leftovers
    return "plugin_grants" if has_left_grants else None


def keys_of(change: Change) -> set[Key]:
    """Return the keys under which a change finds or leaves rows."""
    if change.kind == "grant":
        return {Key("skill", change.slug)}
    ids = {change.id, change.slug or change.id}
    if isinstance(change.before, Row):
        ids.add(change.before.id)
    return {Key(change.kind, id) for id in ids}


def run_counted(
    transaction: Transaction, table: str, statement: str, count: int, /, **values: Any
) -> None:
    """Run a statement that must write `count` rows of `table`, unless that is none."""
    if count and (written := transaction.run(statement, **values).rowcount) < count:
        raise wrong_count(table, written, count)


def wrong_count(table: str, written: int, expected: int) -> DatabaseError:
    return no_effect(table, f"{counted(written, 'row')} of {expected:,} changed")


def no_effect(table: str, what_was_seen: str) -> DatabaseError:
    return DatabaseError(
        f"a write to the table {table} did not have its effect ({what_was_seen}), so "
        "nothing is changed; a policy, trigger or rule on that table has blocked it"
    )
