"""What a managed agent's skills and tools should become. It sends nothing."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any, NamedTuple

from seeder.push.report import AgentOutcome

SKILLS_CAP = 500
TOOLSET = "agent_toolset_20260401"

Json = dict[str, Any]


class Attachable(NamedTuple):
    remote_id: str | None  # None in a dry run, for a skill that would be created
    version_id: str | None  # None in a dry run, for a version that would be uploaded


class Offer(NamedTuple):
    """What the workspace has for agents."""

    skills: Mapping[str, Attachable]  # by slug
    slugs: Mapping[str, str]  # of each remote id that is or was ours
    successors: Mapping[str, str]  # the slug that takes the place of a renamed one


def plan_agent(agent: Json, offer: Offer, named: bool) -> tuple[AgentOutcome, Json]:
    """The outcome, and the fields to send for it, if any.

    An agent that is not `named` gains no skill, except in the place of a renamed one.
    """
    outcome = AgentOutcome(agent["id"])
    entries, carried = _revise(agent["skills"], offer, outcome)
    if named:
        for slug in sorted(offer.skills.keys() - carried):
            if len(entries) < SKILLS_CAP:
                entries.append(_latest(offer.skills[slug]))
                outcome.attached.append(slug)
            else:
                outcome.left_out.append(slug)

    fields: Json = {}
    if outcome.attached or outcome.refreshed or outcome.detached:
        fields["skills"] = entries
    needs_read = named and (carried or outcome.attached)
    if needs_read and not _can_read(agent["tools"]):
        fields["tools"] = _with_read(agent["tools"])
        outcome.read_tool_added = True
    return outcome, fields


def _revise(
    entries: list[Json], offer: Offer, outcome: AgentOutcome
) -> tuple[list[Json], set[str]]:
    """Bring the agent's entries up to date, in their order, and note it in `outcome`.

    Returns the entries that stay, and the slugs of those that are ours.
    """
    staying = []
    carried = set()
    had = {_our_slug(entry, offer) for entry in entries}
    for entry in entries:
        slug = _our_slug(entry, offer)
        if slug is None:
            staying.append(entry)
            continue
        if slug in offer.skills and slug not in carried:
            if _is_stale(entry, offer.skills[slug]):
                outcome.refreshed.append(slug)
            staying.append(_latest(offer.skills[slug]))
            carried.add(slug)
            continue
        outcome.detached.append(slug)
        successor = offer.successors.get(slug)
        if successor and successor not in had and successor not in carried:
            outcome.attached.append(successor)
            staying.append(_latest(offer.skills[successor]))
            carried.add(successor)
    return staying, carried


def _our_slug(entry: Json, offer: Offer) -> str | None:
    if entry["type"] != "custom":
        return None
    return offer.slugs.get(entry["skill_id"])


def _is_stale(entry: Json, skill: Attachable) -> bool:
    if entry["skill_id"] != skill.remote_id:
        return True
    # The API may keep the word "latest", or the version that it stood for then.
    return entry.get("version") not in (None, "latest", skill.version_id)


def _latest(skill: Attachable) -> Json:
    return {"type": "custom", "skill_id": skill.remote_id}


def _can_read(tools: list[Json]) -> bool:
    """Whether the agent has `read`, the tool with which it opens a skill."""
    toolset = _first(tools, "type", TOOLSET)
    if toolset is None:
        return False
    by_default = toolset.get("default_config", {}).get("enabled", True)
    read = _first(toolset.get("configs") or [], "name", "read") or {}
    return bool(read.get("enabled", by_default))


def _with_read(tools: list[Json]) -> list[Json]:
    """The same tools and `read`, and no other."""
    tools = deepcopy(tools)
    toolset = _first(tools, "type", TOOLSET)
    if toolset is None:
        toolset = {"type": TOOLSET, "default_config": {"enabled": False}}
        tools.append(toolset)
    toolset["configs"] = toolset.get("configs") or []
    read = _first(toolset["configs"], "name", "read")
    if read is None:
        read = {"name": "read"}
        toolset["configs"].append(read)
    read["enabled"] = True
    return tools


def _first(items: list[Json], key: str, value: str) -> Json | None:
    return next((item for item in items if item[key] == value), None)
