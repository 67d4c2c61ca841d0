"""What a push did or, in a dry run, would do."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple, Protocol, Self, TypeVar

from seeder.push.ledger import Copy

T = TypeVar("T")


class Observer(Protocol):
    """Hears of a push while it runs."""

    def warn(self, event: str, **fields: object) -> None: ...

    def progress(self, steps: Iterable[T], length: int, label: str) -> Iterable[T]: ...


class SkillOutcome(NamedTuple):
    slug: str
    action: str  # create, update, unchanged, keep, delete, refused or failed
    remote_id: str | None = None
    version_id: str | None = None
    content_hash: str | None = None
    reason: str | None = None

    @property
    def is_undone(self) -> bool:
        return self.action in ("refused", "failed")

    @classmethod
    def of_copy(cls, copy: Copy, action: str, reason: str | None = None) -> Self:
        return cls(
            slug=copy.slug,
            action=action,
            remote_id=copy.remote_id,
            version_id=copy.version_id,
            content_hash=copy.content_hash,
            reason=reason,
        )


@dataclass
class AgentOutcome:
    """The lists hold slugs."""

    id: str
    attached: list[str] = field(default_factory=list)
    refreshed: list[str] = field(default_factory=list)
    detached: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    read_tool_added: bool = False
    error: str | None = None


@dataclass(frozen=True)
class Report:
    tenant: str
    workspace: str
    dry_run: bool
    skills: list[SkillOutcome]
    agents: list[AgentOutcome]

    @property
    def complete(self) -> bool:
        if any(skill.is_undone for skill in self.skills):
            return False
        return not any(agent.error for agent in self.agents)

    def as_json(self) -> dict[str, Any]:
        return {
            "tenant": self.tenant,
            "workspace": self.workspace,
            "dry_run": self.dry_run,
            "skills": [skill._asdict() for skill in self.skills],
            "agents": [asdict(agent) for agent in self.agents],
            "complete": self.complete,
        }


def left_undone(
    observer: Observer, slug: str, action: str, reason: str
) -> SkillOutcome:
    """Warn of a skill that is `refused` or has `failed`, and return its outcome."""
    observer.warn(f"skill_{action}", slug=slug, reason=reason)
    return SkillOutcome(slug, action, reason=reason)
