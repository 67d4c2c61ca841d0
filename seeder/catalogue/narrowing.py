"""Which tools the application would offer an agent."""

from dataclasses import dataclass

from seeder.text import counted, nearest

OFFERED_WHOLE = 12  # up to this many tools, the application does not narrow
SUGGESTIONS = 200  # finding a near name is slow, so only so many refs get one


@dataclass(frozen=True)
class Ref:
    ref: str
    status: str  # live, not_granted, inert, or role: the application resolves it
    suggestion: str | None = None


@dataclass(frozen=True)
class Offer:
    agent: str
    narrowing: bool
    reason: str
    skills: dict[str, list[Ref]]
    undeclared: list[str]  # granted tools that no skill declares; always offered
    not_connected: list[str]  # granted tools that do not exist


def narrows(tools: set[str], declared: set[str]) -> bool:
    """Whether an agent with these tools, whose skills declare those, is offered fewer.

    If so, it gets the tools of the skills it chose, and those that no skill declares.
    """
    return len(tools) > OFFERED_WHOLE and not tools.isdisjoint(declared)


def offer(
    agent: str, skills: dict[str, list[str]], granted: set[str], connected: set[str]
) -> Offer:
    tools = granted & connected
    declared: set[str] = set()
    for refs in skills.values():
        declared.update(refs)
    judged = _judged(declared, granted, connected)
    return Offer(
        agent=agent,
        narrowing=narrows(tools, declared),
        reason=_reason(tools, declared),
        skills={slug: [judged[ref] for ref in refs] for slug, refs in skills.items()},
        undeclared=sorted(tools - declared),
        not_connected=sorted(granted - connected),
    )


def _judged(refs: set[str], granted: set[str], connected: set[str]) -> dict[str, Ref]:
    judged = {}
    suggested = 0
    for ref in sorted(refs):
        if ref in connected and ref in granted:
            judged[ref] = Ref(ref, "live")
        elif ref in connected:
            judged[ref] = Ref(ref, "not_granted")
        elif ref.startswith("@"):
            judged[ref] = Ref(ref, "role")
        elif suggested < SUGGESTIONS:
            judged[ref] = Ref(ref, "inert", nearest(ref, connected, cutoff=0.75))
            suggested += 1
        else:
            judged[ref] = Ref(ref, "inert")
    return judged


def _reason(tools: set[str], declared: set[str]) -> str:
    if narrows(tools, declared):
        return (
            "it is offered the live tools of the skills it chooses, "
            "and every undeclared one"
        )
    if len(tools) <= OFFERED_WHOLE:
        number = counted(len(tools), "granted tool")
        return f"it has {number}, and up to {OFFERED_WHOLE} are all offered"
    return "none of its skills declares a granted tool, so all are offered"
