"""Attaching our skills to managed agents, and detaching them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from seeder.push.api import TRIES, Api, ApiError, pause
from seeder.push.ledger import Ledger
from seeder.push.report import AgentOutcome, SkillOutcome

MAX_SKILLS = 500
TOOLSET = "agent_toolset_20260401"

Json = dict[str, Any]


@dataclass(frozen=True)
class Attachable:
    """What the workspace has for agents."""

    # The skills that belong on an agent, by slug. In a dry run, a skill or version that
    # would be uploaded has no id yet.
    skills: Mapping[str, SkillOutcome]
    slugs: Mapping[str, str]  # the slug of each remote id that is or was ours
    renames: Mapping[str, str]  # the current slug for each former one


def update_agent(
    api: Api, ledger: Ledger, agent_id: str, attachable: Attachable, named: bool
) -> AgentOutcome | None:
    """Bring an agent's skills up to date, and return what changed.

    An agent that this push has not `named` gains no new skills. If such an agent no
    longer exists, the result is None. Any other failure raises `ApiError`.
    """
    unconfirmed = None  # the outcome of an update that may have been carried out
    for tries in range(1, TRIES + 1):
        agent = api.agent(agent_id)
        if not agent or agent.get("archived_at"):
            if not named:
                return None
            raise ApiError("the workspace has no such agent, or it is archived", 404)
        if named:
            ledger.write("save_agent", agent=agent_id)
        outcome, fields = _plan(agent, attachable, named)
        if ledger.dry_run or not fields:
            break
        ledger.check_lease()
        try:
            api.update_agent(agent_id, agent["version"], fields)
            return outcome
        except ApiError as error:
            if not error.is_temporary or tries == TRIES:
                raise
        unconfirmed = outcome
        pause(tries)
    return unconfirmed or outcome


def _plan(
    agent: Json, attachable: Attachable, named: bool
) -> tuple[AgentOutcome, Json]:
    """Return the outcome, and the fields of the agent that have to change for it."""
    outcome = AgentOutcome(agent["id"])
    entries = []
    ours = set()  # the slugs in `entries`

    def add(slug: str) -> None:
        entries.append(
            {"type": "custom", "skill_id": attachable.skills[slug].remote_id}
        )
        ours.add(slug)

    old_slugs = [attachable.slugs.get(entry["skill_id"]) for entry in agent["skills"]]
    for entry, slug in zip(agent["skills"], old_slugs, strict=True):
        if slug is None:  # someone else's skill
            entries.append(entry)
        elif slug in attachable.skills and slug not in ours:
            add(slug)
            if _is_stale(entry, attachable.skills[slug]):
                outcome.refreshed.append(slug)
        else:
            outcome.detached.append(slug)
            # A renamed skill takes the position that it had under its old name.
            new_slug = attachable.renames.get(slug, "")
            if new_slug in attachable.skills and new_slug not in {*old_slugs, *ours}:
                add(new_slug)
                outcome.attached.append(new_slug)

    new_slugs = sorted(attachable.skills.keys() - ours) if named else []
    for slug in new_slugs:
        if len(entries) < MAX_SKILLS:
            add(slug)
            outcome.attached.append(slug)
        else:
            outcome.left_out.append(slug)

    fields: Json = {}
    if outcome.attached or outcome.refreshed or outcome.detached:
        fields["skills"] = entries
    if named and ours and _enable_read_tool(agent["tools"]):
        fields["tools"] = agent["tools"]
    return replace(outcome, read_tool_added="tools" in fields), fields


def _is_stale(entry: Json, skill: SkillOutcome) -> bool:
    # The API may store the word "latest", or the version that was the latest then.
    is_latest = entry.get("version") in (None, "latest", skill.version_id)
    return entry["skill_id"] != skill.remote_id or not is_latest


def _enable_read_tool(tools: list[Json]) -> bool:
    """Enable `read` among an agent's tools, and return whether that is a change.

    An agent opens a skill with that tool. No other tool is enabled.
    """
    all_disabled = {"type": TOOLSET, "default_config": {"enabled": False}}
    toolset = _find_or_append(tools, "type", all_disabled)
    toolset["configs"] = toolset.get("configs") or []
    read = _find_or_append(toolset["configs"], "name", {"name": "read"})
    by_default = toolset.get("default_config", {}).get("enabled", True)
    was_enabled = read.get("enabled", by_default)
    read["enabled"] = True
    return not was_enabled


def _find_or_append(items: list[Json], key: str, default: Json) -> Json:
    for item in items:
        if item[key] == default[key]:
            return item
    items.append(default)
    return default
