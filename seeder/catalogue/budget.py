"""How large inline text may be."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from seeder.catalogue import text
from seeder.catalogue.skills import for_models
from seeder.errors import SettingsError
from seeder.package.load import load
from seeder.package.model import Package
from seeder.package.problems import File, Place
from seeder.package.source import Source
from seeder.text import counted, one_line

WARN_BYTES = 65_536
MAX_BYTES = 131_072
LARGEST_SHOWN = 20


class Excess(NamedTuple):
    refused: bool  # else it is a warning
    message: str


@dataclass(frozen=True)
class Budget:
    """A limit of 0 is off."""

    # None stands for WARN_BYTES, which unlike a stated limit may be above the maximum.
    warn_bytes: int | None = None
    max_bytes: int = MAX_BYTES

    def __post_init__(self) -> None:
        stated = self.warn_bytes or 0
        if stated < 0 or self.max_bytes < 0:
            raise SettingsError(
                "--warn-bytes and --max-bytes must be 0, which is off, or more"
            )
        if 0 < self.max_bytes < stated:
            raise SettingsError(
                f"--warn-bytes ({stated:,}) is above --max-bytes "
                f"({self.max_bytes:,}); lower it"
            )

    def excess(self, inline: str, blocks: Mapping[str, str]) -> Excess | None:
        """Which limit the text is over, if any. `blocks` are its parts, by slug."""
        size = len(inline.encode())
        if 0 < self.max_bytes < size:
            limit = f"--max-bytes ({self.max_bytes:,})"
            return Excess(refused=True, message=_breakdown(size, limit, blocks))
        warn_bytes = WARN_BYTES if self.warn_bytes is None else self.warn_bytes
        if 0 < warn_bytes < size:
            limit = f"--warn-bytes ({warn_bytes:,})"
            return Excess(refused=False, message=_breakdown(size, limit, blocks))
        return None


def _breakdown(size: int, limit: str, blocks: Mapping[str, str]) -> str:
    sizes = {slug: len(block.encode()) for slug, block in blocks.items()}
    largest_first = sorted(sizes, key=lambda slug: (-sizes[slug], slug))
    shown = largest_first[:LARGEST_SHOWN]
    others = largest_first[LARGEST_SHOWN:]

    parts = [f"{one_line(slug, 60)} {sizes[slug]:,}" for slug in shown]
    if others:
        together = sum(sizes[slug] for slug in others)
        parts.append(f"{counted(len(others), 'smaller skill')} {together:,}")
    frame = size - sum(sizes.values())
    parts.append(f"the text around them {frame:,}")
    return (
        f"the inline text is {size:,} bytes, over {limit}: {'; '.join(parts)}. "
        "Shorten the largest, grant fewer, or use --mode index"
    )


def load_within(source: Source, budget: Budget) -> Package:
    """Load a package, and hold each agent's inline text to the budget."""
    package = load(source)
    all_blocks = {
        slug: text.block(skill, package.blobs)
        for slug, skill in package.skills.items()
        if for_models(skill.extras)
    }
    for agent, slugs in _slugs_by_agent(package).items():
        blocks = {slug: all_blocks[slug] for slug in slugs if slug in all_blocks}
        excess = budget.excess(text.inline(blocks), blocks)
        if excess and excess.refused:
            source.report.error(_place(package, source, agent), excess.message)
        elif excess:
            source.report.warn(_place(package, source, agent), excess.message)
    return replace(package, warnings=source.report.close())


def _slugs_by_agent(package: Package) -> dict[str | None, list[str]]:
    """A package with no agents has all its skills under None."""
    if not package.agents:
        return {None: list(package.skills)}
    slugs: dict[str | None, list[str]] = {}
    for slug, agent in package.grants:
        slugs.setdefault(agent, []).append(slug)
    return slugs


def _place(package: Package, source: Source, agent: str | None) -> Place:
    if agent is None:
        return File(source.path).at()
    return package.merged.agents[agent].at("id")
