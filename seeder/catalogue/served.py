"""The skills that one tenant, or one agent of it, may be given."""

import threading
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from seeder.catalogue import refusals
from seeder.catalogue.listing import Listing
from seeder.catalogue.reader import Reader, Row
from seeder.catalogue.refusals import DamagedError, NotFoundError
from seeder.catalogue.skills import SKILL_MD, ListedSkill, ServedSkill, digests_of
from seeder.catalogue.view import View
from seeder.package.model import Extras
from seeder.package.render import spec_name, spec_skill_md
from seeder.store.lookup import CATALOGUE
from seeder.text import quoted, storable

FEW = 64  # up to so many skills, reading them is brief


@dataclass
class Kept:
    """A listing, and the state of the database in which it was last true."""

    listing: Listing
    snapshot: str | None = None
    fingerprint: str | None = None


class Served:
    """Every method asks the database, and any thread may call it."""

    def __init__(self, reader: Reader, tenant: str | None, agent: str | None) -> None:
        self.reader = reader
        self.agent = agent
        self._view = View(reader, tenant, agent)
        self._kept = Kept(Listing([], {}))
        self._reloading = threading.Lock()

    @property
    def tenant(self) -> str:
        return self._view.tenant

    def find(self, name: str) -> ServedSkill:
        """By slug or else by title, in any case."""
        found = self.find_each([name])[name]
        if isinstance(found, NotFoundError):
            raise found
        return found

    def find_each(self, names: list[str]) -> dict[str, ServedSkill | NotFoundError]:
        """By name, what `find` would return or raise."""
        found: dict[str, ServedSkill | NotFoundError] = {}
        for skill in self.named(names):
            found[skill.slug] = skill
        others = [name for name in names if name not in found]
        if not others:
            return found

        listing = self.listing()
        slugs = {}
        for name in others:
            try:
                slugs[name] = listing.slug_for(name)
            except NotFoundError as refusal:
                found[name] = refusal
        skills = {skill.slug: skill for skill in self.named(slugs.values())}
        for name, slug in slugs.items():
            found[name] = skills.get(slug) or refusals.no_skill(name)
        return found

    def find_by_spec_name(self, name: str) -> ServedSkill:
        """By the name in its SKILL.md, which is the slug if that is a valid name."""
        found = []
        if spec_name(name) == name:
            found = self.named([name])
        if not found:
            found = self.named([self.listing().slug_for_spec_name(name)])
        if not found:
            raise refusals.no_skill(name)
        return found[0]

    def named(self, slugs: Iterable[str]) -> list[ServedSkill]:
        """Those of the skills that are served, in the order given."""
        wanted = [storable(slug) for slug in slugs]
        if not wanted:
            return []
        rows = self._view.rows("named", brief=len(wanted) <= FEW, slugs=wanted)
        skills = {row["slug"]: _skill(row) for row in rows}
        return [skills[slug] for slug in wanted if slug in skills]

    def whole(self, outlines: Iterable[ListedSkill]) -> list[ServedSkill]:
        """For models: a skill may have been closed to them since it was listed."""
        skills = self.named(outline.slug for outline in outlines)
        return [skill for skill in skills if skill.for_models]

    def listing(self) -> Listing:
        """All that is served now. It is read again only if a row has changed."""
        kept = self._kept
        if self._is_up_to_date(kept):
            return kept.listing
        with self._reloading:
            kept = self._kept  # another thread may just have read it
            if self._is_up_to_date(kept):
                return kept.listing
            fresh = self._load(self.agent)
            if fresh.listing == kept.listing:  # then its search index is still good
                fresh.listing = kept.listing
            self._kept = fresh
            return fresh.listing

    def listing_for(self, agent: str | None) -> Listing:
        """What another agent of this tenant is served."""
        return self._load(agent).listing

    def declared(
        self, granted: Iterable[str], chosen: Iterable[str]
    ) -> dict[str, bool]:
        """The granted tools that a skill declares, and whether a chosen one does."""
        rows = self._view.rows(
            "declared",
            brief=False,
            granted=[storable(ref) for ref in granted],
            chosen=[storable(slug) for slug in chosen],
        )
        return {row["ref"]: row["chosen"] for row in rows}

    def file(self, skill: ServedSkill, path: str) -> bytes:
        if path == SKILL_MD:
            return skill_md(skill)
        digest = _digest(skill, path)
        content = self.blobs([digest]).get(digest)
        if content is None:
            raise DamagedError(skill.slug)
        return content

    def file_size(self, skill: ServedSkill, path: str) -> int:
        """Of a bundled file, without reading it."""
        digest = _digest(skill, path)
        return self.blob_sizes([digest]).get(digest, 0)

    def blobs(self, digests: Collection[str]) -> dict[str, bytes]:
        rows = self._blob_rows("blobs", digests)
        return {row["sha256"]: row["content"] for row in rows}

    def blob_sizes(self, digests: Collection[str]) -> dict[str, int]:
        rows = self._blob_rows("blob_sizes", digests)
        return {row["sha256"]: row["octet_length"] for row in rows}

    def _blob_rows(self, name: str, digests: Collection[str]) -> list[Row]:
        if not digests:
            return []
        return self.reader.rows(CATALOGUE[name], {"digests": list(digests)}, brief=True)

    def _is_up_to_date(self, kept: Kept) -> bool:
        if kept.fingerprint is None:
            return False
        rows = self._view.rows(
            "version", brief=True, snapshot=kept.snapshot, fingerprint=kept.fingerprint
        )
        if not rows or rows[0]["fingerprint"] != kept.fingerprint:
            return False
        kept.snapshot = rows[0]["snapshot"]
        return True

    def _load(self, agent: str | None) -> Kept:
        rows = self._view.rows(
            "listing", brief=False, agent=agent, snapshot=None, fingerprint=None
        )
        kept = Kept(_listing(rows))
        for row in rows:
            if row["slug"] is None:
                kept.snapshot = row["snapshot"]
                kept.fingerprint = row["fingerprint"]
        return kept


def skill_md(skill: ServedSkill) -> bytes:
    try:
        return spec_skill_md(skill).encode()
    except (ValueError, TypeError, LookupError, AttributeError):
        raise DamagedError(skill.slug) from None


def _digest(skill: ServedSkill, path: str) -> str:
    """A path is only ever a key of the skill's own files."""
    digest = digests_of(skill).get(path)
    if digest is None:
        raise NotFoundError(
            f"The skill {quoted(skill.slug)} has no file {quoted(path)}. "
            "skill_get with no file gives the paths that it has."
        )
    return digest


def _skill(row: Row) -> ServedSkill:
    return ServedSkill(
        slug=row["slug"],
        title=row["title"],
        summary=row["summary"],
        instructions=row["instructions"],
        tools=sorted(row["tools"]),
        extras=row["extras"] or {},
    )


def _listing(rows: list[Row]) -> Listing:
    outlines = []
    disabled = {}
    for row in rows:
        if row["disabled"]:
            disabled[row["slug"]] = row["title"]
        elif row["slug"] is not None:
            extras: Extras = row["extras"] or {}
            outline = ListedSkill.of(row["slug"], row["title"], row["summary"], extras)
            outlines.append(outline)
    return Listing(sorted(outlines), disabled)
