"""Step 2: find the skills that the package ships under a new slug."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

from seeder.package.model import Package, Skill
from seeder.planning.bases import why_kept
from seeder.planning.items import Item, Key, Version
from seeder.planning.rows import Tables
from seeder.text import quoted

_BEST_FIRST = ("live", "disabled", "retired")


def match(
    package: Package,
    items: Mapping[Key, Item],
    aliases: Mapping[str, str],
    tables: Tables,
    force: bool,
) -> dict[Key, Item]:
    """Return the items under their present keys, each with the id that it now has.

    The package's entries match items one to one: by present slug, then by an earlier
    slug, then by `former_slugs`, and last by their instructions.
    """
    matched = dict(items)
    unmatched = {
        item.id: item
        for item in items.values()
        if item.kind == "skill"
        and item.id not in package.skills
        and item.id not in package.presence.switched_off
    }
    if not unmatched:
        return matched
    entries = package.skills.items()
    new = {slug: skill for slug, skill in entries if Key("skill", slug) not in items}

    def rename_first(candidates: list[Item], slug: str) -> None:
        for item in sorted(candidates, key=lambda item: _BEST_FIRST.index(item.status)):
            if _can_move(item, slug, tables):
                matched[item.key] = _renamed(item, slug)
                del unmatched[item.id], new[slug]
                return

    def unmatched_under(slugs: tuple[str, ...]) -> list[Item]:
        present = [aliases.get(slug, slug) for slug in slugs]
        return [unmatched[slug] for slug in present if slug in unmatched]

    for slug in list(new):
        rename_first(unmatched_under((slug,)), slug)
    for skill in list(new.values()):
        rename_first(unmatched_under(skill.former_slugs), skill.slug)

    dropped = [item for item in unmatched.values() if _is_dropped(item, package, force)]
    for item, slug in _pair_by_instructions(dropped, list(new.values())):
        reason = (
            f"it has the instructions of {quoted(item.id)}, so it is treated as that "
            "skill under a new slug; list the old one in former_slugs to confirm this"
        )
        rename_first([item.with_notice("renamed", reason)], slug)

    for skill in package.skills.values():
        for item in unmatched_under(skill.former_slugs):
            matched[item.key] = _left_behind(item, skill)
    return matched


def _can_move(item: Item, slug: str, tables: Tables) -> bool:
    """A row needs a free slug. An item that has no row can also adopt the one there."""
    if tables.why_taken(slug):
        return False
    row = tables.our_row(item.key)
    in_use = (other.id for other in tables.rows.values() if other.kind == "skill")
    return row is None or row.id == slug or slug not in in_use


def _renamed(item: Item, slug: str) -> Item:
    entry = Version(item.version, "renamed", former_slug=item.id)
    return replace(item, id=slug, history=(*item.history, entry))


def _is_dropped(item: Item, package: Package, force: bool) -> bool:
    """Whether this very run drops the skill, or it is disabled."""
    if item.is_disabled:
        return True
    return item.is_shipped and not why_kept(item, package, force)


def _pair_by_instructions(
    dropped: list[Item], new: list[Skill]
) -> list[tuple[Item, str]]:
    """Pair an item and an entry if no other one has the same instructions."""
    items = defaultdict(list)
    for item in dropped:
        items[item.base["instructions"]].append(item)
    slugs = defaultdict(list)
    for skill in new:
        slugs[skill.instructions].append(skill.slug)
    return [
        (items[text][0], slugs[text][0])
        for text in slugs
        if len(items[text]) == 1 and len(slugs[text]) == 1
    ]


def _left_behind(item: Item, skill: Skill) -> Item:
    reason = (
        f"{quoted(skill.slug)} lists it as a former slug, but is taken or is already "
        "another skill, so nothing moves there"
    )
    return item.with_notice("left_behind", reason)


def new_aliases(
    package: Package,
    aliases: Mapping[str, str],
    new_slugs: Mapping[str, str],
    items: Mapping[Key, Item],
    tables: Tables,
) -> dict[str, str]:
    """Return each slug that a skill once had or has declared, with its present slug.

    A slug belongs to the last skill shipped under it, or else the first to declare it.
    """
    result = {old: new_slugs.get(slug, slug) for old, slug in aliases.items()}
    result.update(new_slugs)
    for skill in package.skills.values():
        for former in skill.former_slugs:
            if Key("skill", former) not in tables.rows:
                result.setdefault(former, skill.slug)
    return {
        old: slug
        for old, slug in result.items()
        if Key("skill", slug) in items and Key("skill", old) not in items
    }
