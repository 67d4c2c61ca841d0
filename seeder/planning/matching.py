"""Step 2: find the skills that the package ships under a new slug."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from seeder.planning.contents import Contents, Entry
from seeder.planning.draft import Draft
from seeder.planning.items import SAVED_FIELDS, Item, Key, Status, text_digest
from seeder.planning.rows import Tables
from seeder.text import quoted

Unmatched = dict[str, Draft]  # the skills that the package does not list, by slug
# A skill, a slug that it may have now, and a warning if the evidence is weak.
Candidate = tuple[Draft, str, str | None]


def match(
    contents: Contents,
    drafts: Mapping[Key, Draft],
    aliases: Mapping[str, str],
    tables: Tables,
) -> dict[Key, Draft]:
    """Return the drafts under their old keys, with each renamed skill's new slug.

    The package's entries match skills one to one: by present slug, then by an earlier
    slug, then by `former_slugs`, and last by their text.
    """
    skills = {
        key: each for key, each in contents.entries.items() if key.kind == "skill"
    }
    unmatched = {
        key.id: draft
        for key, draft in drafts.items()
        if key.kind == "skill" and key not in skills
        if key.id not in contents.presence.switched_off
    }
    if not unmatched:
        return dict(drafts)
    new = {key.id: skills[key] for key in sorted(skills.keys() - drafts.keys())}
    in_use = {row.id for row in tables.rows.values() if row.kind == "skill"}

    matched = dict(drafts)
    for draft, slug, warning in _candidates(contents, unmatched, new, aliases):
        item = draft.item
        row = tables.our_row(item.key)
        # A row needs a free slug. An item without a row can adopt the one there.
        has_room = row is None or row.id == slug or slug not in in_use
        if slug in new and has_room and not tables.why_taken(slug):
            draft = draft.with_item(id=slug).with_entry("renamed", former_slug=item.id)
            matched[item.key] = (
                draft.with_notice("renamed", warning) if warning else draft
            )
            del unmatched[item.id], new[slug]

    for key, entry in skills.items():
        for draft in _skills_under(entry.former_slugs, unmatched, aliases):
            reason = (
                f"{quoted(key.id)} lists it as a former slug, but is taken or is "
                "already another skill, so nothing moves there"
            )
            old_key = draft.item.key
            matched[old_key] = matched[old_key].with_notice("left_behind", reason)
    return matched


def _candidates(
    contents: Contents,
    unmatched: Unmatched,
    new: Mapping[str, Entry],
    aliases: Mapping[str, str],
) -> Iterator[Candidate]:
    """Yield each skill with a slug that it may have now, the best evidence first.

    The caller takes each pair that it accepts out of `unmatched` and `new`.
    """
    for slug in sorted(new.keys() & aliases.keys()):
        for draft in _skills_under([slug], unmatched, aliases):
            yield draft, slug, None
    for slug, entry in list(new.items()):
        for draft in _skills_under(entry.former_slugs, unmatched, aliases):
            yield draft, slug, None

    # The text counts only for a skill that this very run drops, or a disabled one.
    leaving = defaultdict(list)
    for draft in unmatched.values():
        item = draft.item
        if item.is_disabled or (item.is_shipped and item.key not in contents.missing):
            leaving[item.base["summary"], item.base["instructions"]].append(draft)
    slugs = defaultdict(list)
    for slug, entry in new.items():
        slugs[entry.values["summary"], entry.values["instructions"]].append(slug)
    for text, (draft, *others) in leaving.items():
        if len(slugs[text]) == 1 and not others:
            warning = (
                f"it has the summary and instructions of {quoted(draft.item.id)}, so "
                "it is treated as that skill under a new slug; to confirm this, use "
                "former_slugs"
            )
            yield draft, slugs[text][0], warning


def _skills_under(
    slugs: Sequence[str], unmatched: Unmatched, aliases: Mapping[str, str]
) -> list[Draft]:
    """Return the skills that have or once had one of these slugs, live ones first."""
    present = dict.fromkeys(aliases.get(slug, slug) for slug in slugs)
    found = [unmatched[slug] for slug in present if slug in unmatched]
    return sorted(found, key=lambda draft: list(Status).index(draft.item.status))


def with_texts_of(draft: Draft, other: Item) -> Draft:
    """Let a skill that takes another's former slug recognise that skill's texts.

    A restore may bring one of them back under the slug, and it is then no edit.
    """
    item = draft.item
    for name in SAVED_FIELDS:
        digests = [text_digest(other.base[name]), *other.once_had.get(name, ())]
        item = item.remembering(name, digests)
    return draft._replace(item=item)


def new_aliases(
    contents: Contents,
    aliases: Mapping[str, str],
    new_slugs: Mapping[str, str],
    items: Mapping[Key, Item],
    tables: Tables,
) -> dict[str, str]:
    """Return each slug that a skill once had or has declared, with its present slug.

    A slug stays with the skill that was last shipped under it. If no skill ever was, it
    goes to the first skill that lists it in `former_slugs`. `aliases` already lead to
    the new slugs.
    """
    result = {**aliases, **new_slugs}
    for key, entry in contents.entries.items():
        for former in entry.former_slugs:
            if Key("skill", former) not in tables.rows:
                result.setdefault(former, key.id)
    return {
        old: slug
        for old, slug in result.items()
        if Key("skill", slug) in items and Key("skill", old) not in items
    }
