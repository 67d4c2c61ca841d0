"""The limits on the size of inline prompt text. This module uses no database."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from seeder.catalogue import prompt
from seeder.errors import SettingsError
from seeder.package.load import load
from seeder.package.model import Package
from seeder.package.problems import File, Report
from seeder.package.source import Source
from seeder.text import counted, one_line

WARN_BYTES = 65_536
MAX_BYTES = 131_072
LARGEST_SHOWN = 20  # how many skills a message gives the size of


@dataclass(frozen=True)
class Budget:
    """The values of --warn-bytes and --max-bytes. A value of 0 turns a limit off."""

    # None means WARN_BYTES. Unlike an explicit value, it may exceed `max_bytes`.
    warn_bytes: int | None = None
    max_bytes: int = MAX_BYTES

    def __post_init__(self) -> None:
        warn_bytes = self.warn_bytes or 0
        if warn_bytes < 0 or self.max_bytes < 0:
            raise SettingsError("--warn-bytes and --max-bytes must be 0 (off) or more")
        if 0 < self.max_bytes < warn_bytes:
            raise SettingsError(
                f"--warn-bytes ({warn_bytes:,}) is above --max-bytes "
                f"({self.max_bytes:,}); lower it"
            )

    def error(self, blocks: Mapping[str, str]) -> str | None:
        """Return a message if the inline text for `blocks` exceeds --max-bytes."""
        return _over_limit(blocks, "--max-bytes", self.max_bytes)

    def warning(self, blocks: Mapping[str, str]) -> str | None:
        """Return a message if the inline text for `blocks` exceeds --warn-bytes."""
        limit = WARN_BYTES if self.warn_bytes is None else self.warn_bytes
        return _over_limit(blocks, "--warn-bytes", limit)


def load_within(source: Source, budget: Budget) -> Package:
    """Load a package, and check each agent's inline text against the budget.

    A package without agents is checked as a whole. Text over the maximum raises a
    `PackageError`, and warnings are added to the package that is returned.
    """
    package = load(source)
    blocks = {
        slug: prompt.block(skill, package.blobs)
        for slug, skill in package.skills.items()
        if skill.for_models
    }
    agents = [package.merged.agents[id] for id in package.agents]
    checks = [(agent.at("id"), agent.listed("skills")) for agent in agents]

    report = Report(package.warnings)
    for place, slugs in checks or [(File(source.path).at(), list(blocks))]:
        checked_blocks = {slug: blocks[slug] for slug in slugs if slug in blocks}
        if error := budget.error(checked_blocks):
            report.error(place, error)
        elif warning := budget.warning(checked_blocks):
            report.warn(place, warning)
    return replace(package, warnings=report.close())


def _over_limit(blocks: Mapping[str, str], option: str, limit: int) -> str | None:
    size = len(prompt.inline(blocks).encode())
    if not 0 < limit < size:
        return None
    sizes = {slug: len(block.encode()) for slug, block in blocks.items()}
    largest_first = sorted(sizes, key=lambda slug: (-sizes[slug], slug))
    shown = largest_first[:LARGEST_SHOWN]
    parts = [f"{one_line(slug, 60)} {sizes[slug]:,}" for slug in shown]
    if others := largest_first[LARGEST_SHOWN:]:
        together = sum(sizes[slug] for slug in others)
        parts.append(f"{counted(len(others), 'smaller skill')} {together:,}")
    parts.append(f"the text around them {size - sum(sizes.values()):,}")
    return (
        f"the inline text is {size:,} bytes, over {option} ({limit:,}): "
        f"{'; '.join(parts)}. Shorten the largest skills, grant fewer, "
        "or use --mode index"
    )
