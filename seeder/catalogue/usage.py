"""What `usage` reports."""

from functools import partial
from typing import NamedTuple

from seeder.catalogue import reads
from seeder.catalogue.reads import Total
from seeder.catalogue.served import Served


class Review(NamedTuple):
    """The skills that apply to one run of a model, by whether it read them."""

    run: str
    category: str | None
    recorded: bool
    read: list[str]
    ignored: list[str]
    also_read: list[str]


def totals(served: Served, category: str | None) -> list[Total]:
    """Each served skill, the most read first."""
    stored = served.reader.read(partial(reads.totals, tenant=served.tenant))
    by_slug = {total.slug: total for total in stored}
    found = [
        by_slug.get(outline.slug, Total(outline.slug))
        for outline in served.listing().outlines
        if outline.applies_to(category)
    ]
    return sorted(found, key=lambda total: total.reads, reverse=True)


def review(served: Served, run: str, category: str | None) -> Review:
    run_records = partial(reads.run_records, tenant=served.tenant, run=run)
    records = served.reader.read(run_records)
    agents = {served.agent}
    if served.agent is not None:
        records = [each for each in records if each.agent in (served.agent, None)]
    elif records:
        agents = {record.agent for record in records}

    read: set[str] = set()
    for record in records:
        read.update(record.slugs)
    # A run cannot have ignored a skill that it was not offered.
    applicable = set()
    for agent in agents:
        for outline in served.listing_for(agent).for_models:
            if outline.applies_to(category):
                applicable.add(outline.slug)
    return Review(
        run=run,
        category=category,
        recorded=bool(records),
        read=sorted(applicable & read),
        ignored=sorted(applicable - read),
        also_read=sorted(read - applicable),
    )
