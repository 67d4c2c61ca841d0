"""Storing which skills models have read, and reporting it for `seeder usage`.

A *run* here is one task of a model, named by whoever started it.
"""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import datetime
from functools import partial
from typing import Any

import psycopg

from seeder.catalogue.reader import Reader, read_skills
from seeder.errors import DatabaseError, SettingsError
from seeder.package.model import Skill
from seeder.postgres.statements import Statements
from seeder.postgres.transaction import Transaction
from seeder.store.lookup import ids_of

SQL = Statements(__file__, "usage")

RUNS_KEPT = 10_000
MAX_RUN_ID_CHARACTERS = 200


@dataclass(frozen=True)
class Read:
    """One read of a skill's SKILL.md or of one of its files."""

    tenant: str
    slug: str
    agent: str | None
    run: str | None


@dataclass(frozen=True)
class Total:
    """How often a skill has been read, and when it was last read."""

    slug: str
    reads: int = 0
    last_read: datetime | None = None


@dataclass(frozen=True)
class Review:
    """Which of the skills that apply to a run it read, and which it ignored."""

    run: str
    category: str | None
    recorded: bool  # False if no read is stored for the run
    read: list[str]
    ignored: list[str]
    also_read: list[str]  # skills that it read although they do not apply


def is_run_id(text: str) -> bool:
    """Return whether the text is allowed as the id of a run."""
    return 0 < len(text) <= MAX_RUN_ID_CHARACTERS and text.isprintable()


def check_run_id(run: str | None) -> None:
    """Raise `SettingsError` if --run has a value that is not allowed."""
    if run is not None and not is_run_id(run):
        raise SettingsError(
            f"--run must be 1 to {MAX_RUN_ID_CHARACTERS} printable characters"
        )


def record(transaction: Transaction, reads: Sequence[Read]) -> None:
    """Add these reads to the totals and to their runs, and delete the oldest runs."""
    if "seeder_usage" not in transaction.tables:
        raise DatabaseError(
            "the tables for usage do not exist; 'seeder migrate' creates them"
        )
    rows = json.dumps([asdict(read) for read in reads])
    try:
        transaction.run(SQL["add_to_totals"], reads=rows)
        if any(read.run for read in reads):
            transaction.run(SQL["add_to_runs"], reads=rows)
            transaction.run(SQL["delete_old_runs"], keep=RUNS_KEPT)
    except psycopg.errors.InsufficientPrivilege:
        # The general advice for this error would grant writes on every table.
        schema = transaction.schema
        raise DatabaseError(
            "this role may not count reads; as the tables' owner, run: "
            "GRANT SELECT, INSERT, UPDATE, DELETE "
            f"ON {schema}.seeder_usage, {schema}.seeder_usage_runs "
            f"TO {transaction.role};"
        ) from None


def totals(reader: Reader, category: str | None) -> list[Total]:
    """Return a total for each served skill that applies, the most read first."""
    stored = {row["slug"]: Total(**row) for row in _stored_rows(reader, "totals")}
    found = [
        stored.get(slug, Total(slug))
        for slug, skill in reader.listing().skills.items()
        if _applies(skill, category)
    ]
    return sorted(found, key=lambda total: total.reads, reverse=True)


def review(reader: Reader, run: str, category: str | None) -> Review:
    """Compare what a run read with the skills that apply to `category`.

    A run cannot have ignored a skill that it was not offered. So only the skills of the
    reader's agent count or, if it has none, those of the agents that the run used.
    """
    rows = _stored_rows(reader, "run", run=run, agent=reader.agent)
    read = {slug for row in rows for slug in row["slugs"]}
    agents = {reader.agent or row["agent"] for row in rows} or {reader.agent}
    applicable: set[str] = set()
    for agent in agents:
        skills = reader.read(partial(read_skills, tenant=reader.tenant, agent=agent))
        applicable |= {
            slug
            for slug, skill in skills.items()
            if skill.for_models and _applies(skill, category)
        }
    return Review(
        run=run,
        category=category,
        recorded=bool(rows),
        read=sorted(applicable & read),
        ignored=sorted(applicable - read),
        also_read=sorted(read - applicable),
    )


def _stored_rows(reader: Reader, name: str, **values: object) -> list[dict[str, Any]]:
    def read(transaction: Transaction) -> list[dict[str, Any]]:
        if "seeder_usage" not in transaction.tables:
            return []
        # A read is stored under the id that its tenant had then.
        return transaction.dicts(
            SQL[name], tenants=ids_of(transaction, reader.tenant), **values
        )

    return reader.read(read)


def _applies(skill: Skill, category: str | None) -> bool:
    return category is None or not skill.categories or category in skill.categories
