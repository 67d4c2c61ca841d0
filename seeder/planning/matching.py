"""Step 2: find the skills that the package ships under a new slug."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from seeder.package.model import Package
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
    """Return the items under their old keys, each with the slug that it now has.

    The package's entries match items one to one: by present slug, then by an earlier
    slug, then by `former_slugs`, and last by their instructions.
    """
    listed = package.skills.keys() | package.presence.switched_off
    unmatched = {
        item.id: item
        for item in items.values()
        if item.kind == "skill" and item.id not in listed
    }
    new_slugs = {slug for slug in package.skills if Key("skill", slug) not in items}
    in_use = {row.id for row in tables.rows.values() if row.kind == "skill"}

    matched = dict(items)
    for item, slug in _candidates(package, unmatched, new_slugs, aliases, force):
        row = tables.our_row(item.key)
        # A row needs a free slug. An item without a row can adopt the one there.
        has_room = row is None or row.id == slug or slug not in in_use
        if slug in new_slugs and has_room and not tables.why_taken(slug):
            entry = Version(item.version, "renamed", former_slug=item.id)
            matched[item.key] = item._replace(id=slug, history=(*item.history, entry))
            del unmatched[item.id]
            new_slugs.remove(slug)

    for skill in package.skills.values():
        for item in _items_under(skill.former_slugs, unmatched, aliases):
            reason = (
                f"{quoted(skill.slug)} lists it as a former slug, but is taken or is "
                "already another skill, so nothing moves there"
            )
            matched[item.key] = item.with_notice("left_behind", reason)
    return matched


def _candidates(
    package: Package,
    unmatched: Mapping[str, Item],
    new_slugs: set[str],
    aliases: Mapping[str, str],
    force: bool,
) -> Iterator[tuple[Item, str]]:
    """Yield each item with a slug that it may have now, the best evidence first.

    The caller takes each pair that it accepts out of `unmatched` and `new_slugs`.
    """
    for slug in sorted(new_slugs & aliases.keys()):
        yield from ((item, slug) for item in _items_under((slug,), unmatched, aliases))
    for slug in sorted(new_slugs):
        formers = package.skills[slug].former_slugs
        yield from ((item, slug) for item in _items_under(formers, unmatched, aliases))

    # Instructions count only for a skill that this very run drops, or a disabled one.
    items = defaultdict(list)
    for item in unmatched.values():
        if item.is_disabled or (item.is_shipped and not why_kept(item, package, force)):
            items[item.base["instructions"]].append(item)
    slugs = defaultdict(list)
    for slug in sorted(new_slugs):
        slugs[package.skills[slug].instructions].append(slug)
    for text, (item, *others) in items.items():
        if len(slugs[text]) == 1 and not others:
            reason = (
                f"it has the instructions of {quoted(item.id)}, so it is treated as "
                "that skill under a new slug; to confirm this, use former_slugs"
            )
            yield item.with_notice("renamed", reason), slugs[text][0]


def _items_under(
    slugs: tuple[str, ...], items: Mapping[str, Item], aliases: Mapping[str, str]
) -> list[Item]:
    """Return the items that have or once had one of these slugs, live ones first."""
    present = dict.fromkeys(aliases.get(slug, slug) for slug in slugs)
    found = [items[slug] for slug in present if slug in items]
    return sorted(found, key=lambda item: _BEST_FIRST.index(item.status))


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
