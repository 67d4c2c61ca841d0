"""The one-line result of a run, and the log lines for its notices."""

from collections.abc import Mapping

from seeder.log import get_logger
from seeder.planning.plan import Plan
from seeder.text import counted

# These describe what someone wants, so they are logged without a warning.
_EXPECTED = ("edited", "merged", "disabled", "left_out", "revoked")
_PAST_TENSES = {"hide": "hidden", "withdraw": "withdrawn"}


def summary(plan: Plan) -> str:
    """For example, "seeded (2 skills created, 1 skipped)"."""
    counts = plan.counts
    counts.pop("tenant_create", None)
    parts = describe_counts(counts)
    for state, notices in (("in conflict", plan.conflicts), ("skipped", plan.skipped)):
        if notices:
            parts.append(f"{len(notices):,} {state}")
    return f"{plan.outcome} ({', '.join(parts)})" if parts else plan.outcome


def describe_counts(counts: Mapping[str, int]) -> list[str]:
    """Turn `{"skill_create": 2}` into `["2 skills created"]`."""
    parts = []
    for name, number in counts.items():
        kind, _, action = name.partition("_")
        done = _PAST_TENSES.get(action, action.removesuffix("e") + "ed")
        parts.append(f"{counted(number, kind)} {done}")
    return parts


def log_notices(plan: Plan) -> None:
    """Log each notice as the event KIND_WHAT, such as `skill_skipped`."""
    if not plan.notices:
        return
    logger = get_logger()
    for notice in plan.notices:
        write = logger.info if notice.what in _EXPECTED else logger.warning
        name = "slug" if notice.kind == "skill" else "id"
        fields = {name: notice.id, "reason": notice.reason}
        write(f"{notice.kind}_{notice.what}", **fields)
