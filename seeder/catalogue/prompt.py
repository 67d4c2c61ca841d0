"""Choosing and making the text for a system prompt."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, get_args

from seeder.catalogue import text
from seeder.catalogue.budget import Budget
from seeder.catalogue.served import Served
from seeder.catalogue.skills import ListedSkill
from seeder.errors import SettingsError

Mode = Literal["auto", "inline", "index"]

# Up to this size, the mode "auto" gives the skills in full.
SMALL_BYTES = 16_384


class Prompt(NamedTuple):
    text: str
    mode: Mode  # the one that was used
    warning: str | None = None


def make_prompt(
    served: Served, category: str | None, mode: Mode, budget: Budget
) -> Prompt:
    if mode not in get_args(Mode):
        raise SettingsError(f"the mode must be auto, inline or index, not {mode!r}")
    outlines = text.in_order(served.listing().for_models, category)
    if mode == "inline":
        return _inline(_blocks(served, outlines), budget)
    if mode == "auto" and len(outlines) <= text.INDEX_SKILLS:
        blocks = _blocks(served, outlines)
        inline = text.inline(blocks)
        small = len(inline.encode()) <= SMALL_BYTES
        if small and not budget.excess(inline, blocks):
            return Prompt(inline, "inline")
    return Prompt(text.index(outlines), "index")


def _inline(blocks: dict[str, str], budget: Budget) -> Prompt:
    inline = text.inline(blocks)
    excess = budget.excess(inline, blocks)
    if not excess:
        return Prompt(inline, "inline")
    if excess.refused:
        raise SettingsError(excess.message)
    return Prompt(inline, "inline", warning=excess.message)


def _blocks(served: Served, outlines: Sequence[ListedSkill]) -> dict[str, str]:
    skills = served.whole(outlines)
    digests: set[str] = set()
    for skill in skills:
        digests.update(text.references(skill).values())
    blobs = served.blobs(digests)
    return {skill.slug: text.block(skill, blobs) for skill in skills}
