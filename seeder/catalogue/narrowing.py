"""The application's rule for offering an agent only the tools that a task needs.

When the rule applies, the agent is offered the granted tools of the skills that it has
chosen, and every granted tool that none of its skills declares.
"""

from dataclasses import dataclass

from seeder.postgres.transaction import Transaction
from seeder.store.lookup import CATALOGUE, connected_tools, require_agent
from seeder.text import counted, nearest

MAX_UNNARROWED_TOOLS = 12  # an agent with this many tools or fewer is offered them all


@dataclass(frozen=True)
class Ref:
    """A tool ref that a skill declares, and whether the agent can use the tool."""

    ref: str
    # "live", "not_granted", "inert" if the tool does not exist, or "role" for a ref
    # that starts with "@", which the application resolves itself.
    status: str
    suggestion: str | None = None  # an existing tool with a similar name


@dataclass(frozen=True)
class Offer:
    """Which tools an agent is offered, and why. `seeder explain` prints this."""

    agent: str
    narrowing: bool
    reason: str
    skills: dict[str, list[Ref]]  # by slug
    undeclared: list[str]  # granted tools that no skill declares; always offered
    not_connected: list[str]  # granted tools that do not exist


def applies(tools: set[str], declared: set[str]) -> bool:
    """Return whether an agent with `tools` is offered only some of them.

    `declared` holds the tool refs that the agent's skills declare.
    """
    return len(tools) > MAX_UNNARROWED_TOOLS and not tools.isdisjoint(declared)


def offer(transaction: Transaction, agent: str) -> Offer:
    """Explain which tools an agent is offered, for `seeder explain`."""
    require_agent(transaction, agent)
    rows = transaction.run(CATALOGUE["agent_skills"], agent=agent)
    skills = {slug: sorted(refs) for slug, refs in sorted(rows)}
    granted = set(transaction.column(CATALOGUE["agent_tools"], agent=agent))
    connected = set(connected_tools(transaction))

    tools = granted & connected
    declared = {ref for refs in skills.values() for ref in refs}
    refs = {ref: _described(ref, granted, connected) for ref in declared}
    return Offer(
        agent=agent,
        narrowing=applies(tools, declared),
        reason=_reason(tools, declared),
        skills={slug: [refs[ref] for ref in skills[slug]] for slug in skills},
        undeclared=sorted(tools - declared),
        not_connected=sorted(granted - connected),
    )


def _described(ref: str, granted: set[str], connected: set[str]) -> Ref:
    if ref in connected:
        return Ref(ref, "live" if ref in granted else "not_granted")
    if ref.startswith("@"):
        return Ref(ref, "role")
    return Ref(ref, "inert", nearest(ref, connected))


def _reason(tools: set[str], declared: set[str]) -> str:
    if applies(tools, declared):
        return (
            "it is offered the live tools of the skills it chooses, "
            "and every undeclared one"
        )
    if len(tools) <= MAX_UNNARROWED_TOOLS:
        number = counted(len(tools), "granted tool")
        return f"it has {number}, and up to {MAX_UNNARROWED_TOOLS} are all offered"
    return "none of its skills declares a granted tool, so all are offered"
