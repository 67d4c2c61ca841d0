"""How a tenant's skills stood at an earlier time, for `list --at` and `show --at`."""

from dataclasses import replace
from datetime import datetime

from seeder.errors import SettingsError
from seeder.operations.history import (
    Event,
    find_item,
    last_values,
    limits_of_history,
    read_events,
)
from seeder.planning.items import Item, Key
from seeder.postgres.transaction import Transaction
from seeder.store.catalogue import ListedSkill, as_skill, listed_skills
from seeder.store.lookup import require_agent
from seeder.store.reading import Snapshot, read_tenant
from seeder.text import quoted, when


def skills_at(
    transaction: Transaction,
    tenant: str,
    time: datetime | None,
    agent: str | None = None,
) -> tuple[list[ListedSkill], list[str]]:
    """Return the skills of that time, or else of now, and what is unknown about them.

    A skill has the slug that it had then. With `agent`, only those are returned that
    this agent had, or may have had. Raises `SettingsError` if nothing can be told.
    """
    snapshot = read_tenant(transaction, tenant)
    unknown: list[str] = []
    if time is None or time >= transaction.started_at:
        skills = listed_skills(snapshot)
    else:
        skills, unknown = _past_skills(transaction, snapshot, time, agent)
    if agent is not None:
        skills = [
            each for each in skills if each.agents is None or agent in each.agents
        ]
        if not any(each.agents for each in skills):
            require_agent(transaction, agent)
    return skills, unknown


def _past_skills(
    transaction: Transaction, snapshot: Snapshot, time: datetime, agent: str | None
) -> tuple[list[ListedSkill], list[str]]:
    if not snapshot.state.last_seeded.checksum:
        raise SettingsError("nothing is seeded yet")
    start, unknown = limits_of_history(transaction, snapshot.state.tenant, time)
    if time < start:
        raise SettingsError(f"that time is before the first seed, at {when(start)}")
    if unknown and agent is not None:
        raise SettingsError(f"--agent needs {unknown[0]}")

    keys = [key for key in snapshot.items if key.kind == "skill"]
    events = read_events(transaction, snapshot, keys, since=time, until=time)
    found = (_skill_at(snapshot.items[key], events[key], time, agent) for key in keys)
    skills = [
        replace(each, agents=None) if unknown and each.skill else each
        for each in sorted(filter(None, found), key=lambda skill: skill.slug)
    ]
    return skills, unknown + [reason for each in skills for reason in each.unknown]


def _skill_at(
    item: Item, events: list[Event], time: datetime, agent: str | None
) -> ListedSkill | None:
    """Return None if the skill had not been created yet."""
    earlier = [event for event in events if event.at <= time and event.status]
    later = [event for event in events if event.at > time]
    if not earlier and any(event.reason == "created" for event in later):
        return None

    # The slug and the grants are today's, with each later change undone.
    slug, agents = item.id, set(item.last["grants"])
    for event in reversed(later):
        slug = event.former_slug or slug
        agents = agents.difference(event.given).union(event.taken)
    renamed_to = None if slug == item.id else item.id
    if not earlier:
        was_adopted = later and later[0].reason == "adopted"
        cause = "it was adopted later" if was_adopted else "its history was erased"
        unknown = (f"how {slug} stood, because {cause}",)
        return ListedSkill(slug, "unknown", None, None, None, renamed_to, unknown)

    doubts = tuple(
        doubt
        for event in later
        if agent is None or agent in agents or agent in event.given
        if (doubt := _doubt(slug, event, time))
    )
    last = earlier[-1]
    if last.status != "live":
        return ListedSkill(
            slug, str(last.status), last.version, None, (), renamed_to, doubts
        )
    version = max(event.version for event in earlier if event.values)
    skill = as_skill(slug, last_values(earlier))
    return ListedSkill(
        slug, "live", version, skill, tuple(sorted(agents)), renamed_to, doubts
    )


def _doubt(slug: str, later: Event, time: datetime) -> str | None:
    """Say what a later event leaves unknown, if no run has looked in between."""
    if later.after is None or later.after >= time:
        return None
    end = when(later.at) if later.is_dated or later.is_stored else "now"
    if not later.is_dated:
        period = f"between {when(later.after)} and {end}"
        return f"whether {slug} was already {later.what}, which happened {period}"
    if later.values:
        return f"whether {slug} had an edit that the one of {end} replaced unseen"
    return None


def skill_at(
    transaction: Transaction, tenant: str, slug: str, time: datetime
) -> ListedSkill:
    """Return the skill that had the slug at that time, or else the one that has it now.

    Raises `SettingsError` unless the skill was in effect then, with a known text.
    """
    skills, _ = skills_at(transaction, tenant, time)
    found = [each for each in skills if slug in (each.slug, each.renamed_to)]
    if not found:
        find_item(read_tenant(transaction, tenant, [slug]), Key("skill", slug))
        raise SettingsError(f"{quoted(slug)} did not exist yet at {when(time)}")
    listed = min(found, key=lambda each: (each.slug != slug, each.skill is None))
    if listed.skill:
        return listed
    facts = [f"it is unknown {each}" for each in listed.unknown]
    if listed.status != "unknown":
        facts.insert(0, f"{quoted(slug)} was {listed.status} at {when(time)}")
    raise SettingsError("; ".join(facts))
