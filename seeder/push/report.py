"""What a push did or, in a dry run, would do. The fields are the keys of --json."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class SkillOutcome:
    """What happened to one skill in the workspace."""

    slug: str
    action: str  # create, update, unchanged, keep, delete, refused or failed
    remote_id: str | None = None
    version_id: str | None = None
    content_hash: str | None = None
    reason: str | None = None


@dataclass(frozen=True)
class AgentOutcome:
    """What happened to one managed agent. The lists hold slugs."""

    id: str
    attached: list[str] = field(default_factory=list)
    refreshed: list[str] = field(default_factory=list)
    detached: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    read_tool_added: bool = False
    error: str | None = None


@dataclass(frozen=True)
class PushReport:
    """The outcome of a whole push."""

    tenant: str
    workspace: str
    dry_run: bool
    skills: list[SkillOutcome]
    agents: list[AgentOutcome]
    complete: bool  # False if a skill was refused or failed, or an agent has an error
