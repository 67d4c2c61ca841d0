"""`seeder export`: write a deployment's skills into its package, or into a new one.

For an existing package, each edit that a row shows is merged with what the files say
now.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from seeder.authoring.editor import CannotEditError
from seeder.authoring.field_merge import (
    MergedField,
    in_conflict,
    merge_field,
    shipped_value,
)
from seeder.authoring.files import (
    Files,
    inside,
    names_on_disk,
    skill_files,
    writing,
)
from seeder.authoring.starter import brand_yaml, known_tenant, write_package
from seeder.authoring.top_layer import TopLayer, Warn, escaped
from seeder.authoring.yaml_text import block_entries, indented
from seeder.errors import PackageError, SeederError, SettingsError
from seeder.package.load import load_as_written
from seeder.package.merging.entries import Entry
from seeder.package.model import Package, Skill, file_digests
from seeder.package.reading.schema import is_valid
from seeder.package.reading.skill_md import is_ref, too_long
from seeder.package.render import render_skill_md
from seeder.package.source import read_source
from seeder.planning.items import SAVED_FIELDS, TEXT_FIELDS
from seeder.postgres.transaction import Transaction
from seeder.store.catalogue import (
    DeployedSkill,
    deployment_skills,
    edit_notes,
)
from seeder.store.lookup import read_blobs
from seeder.store.reading import read_tenant
from seeder.text import (
    did_you_mean,
    normalized,
    quoted,
)

_PACKAGE_NAMES = {"brand.yaml", "seeder.yaml", "skills.yaml", "skills"}
_NOT_WRITTEN = "nothing was written, as {}; export into a new folder"
_WAYS_OUT = (
    "edit the package by hand, pass --prefer-database or, if that text is deployed, "
    "run 'seeder resolve'"
)

Fields = dict[str, Any]  # some of the text fields and "tools"


@dataclass(frozen=True)
class Deployment:
    """What `export` reads from the database."""

    tenant: str
    skills: list[DeployedSkill]
    into_existing_package: bool = True
    notes: list[str] = field(default_factory=list)  # about edits, as full sentences
    # Only a new package needs these two.
    disabled: list[str] = field(default_factory=list)
    blobs: Mapping[str, bytes] = field(default_factory=dict)


@dataclass(frozen=True)
class Exported:
    """What `export` has written, or with `check` would write."""

    skills: list[str]
    files: list[str]  # the files changed in an existing package
    left_behind: list[str]  # the skills of which an edit is not in that package
    # For each conflict that the database has won: the slug, the field, and the
    # "package" passage that the "edit" passage replaces.
    replaced: list[dict[str, str]]


def read_deployment(
    transaction: Transaction,
    tenant: str,
    folder: Path,
    personal: bool,
    only: Sequence[str] = (),
) -> Deployment:
    """Read what an export into `folder` needs.

    `personal` adds people's own skills. If `only` has slugs, no others are exported.
    """
    snapshot = read_tenant(transaction, tenant)
    skills = deployment_skills(transaction, snapshot, personal)
    known = {each.skill.slug for each in skills}
    known.update(key.id for key in snapshot.items if key.kind == "skill")
    if unknown := sorted(set(only) - known):
        hint = did_you_mean(unknown[0], known)
        raise SettingsError(f"there is no skill {quoted(unknown[0])} to export{hint}")
    skills = [each for each in skills if not only or each.skill.slug in only]
    notes = edit_notes(snapshot)
    if not _PACKAGE_NAMES.isdisjoint(names_on_disk(folder)):
        return Deployment(tenant, skills, True, notes)
    disabled = sorted(item.id for item in snapshot.items.values() if item.is_disabled)
    blobs = read_blobs(transaction, file_digests(each.skill for each in skills))
    return Deployment(tenant, skills, False, notes, disabled, blobs)


def export_to(
    folder: Path,
    deployment: Deployment,
    warn: Warn,
    *,
    overwrite: bool = False,
    prefer_database: bool = False,
    check: bool = False,
) -> Exported:
    """Write people's edits into the package in `folder`, or else a new package there.

    `warn` is called for each skill or edit that cannot be written exactly. With
    `check`, nothing is written.
    """
    if deployment.into_existing_package:
        return _export_edits(folder, deployment, warn, prefer_database, check)
    if check or prefer_database:
        raise SettingsError(f"{folder} holds no package; name the folder of yours")
    return _export_new_package(deployment, folder, overwrite, warn)


def _export_new_package(
    deployment: Deployment, folder: Path, overwrite: bool, warn: Warn
) -> Exported:
    for slug in deployment.disabled:
        warn(slug, "it was not exported, as it is disabled; 'seeder show' prints it")
    valid = (_valid_skill(each.skill, warn) for each in deployment.skills)
    skills = [skill for skill in valid if skill]
    entries = []
    files: Files = {}
    for skill in skills:
        # An entry of skills.yaml has no place for these.
        if skill.extras.keys() & {"files", "frontmatter"}:
            contents = skill_files(skill, render_skill_md(skill), deployment.blobs)
            files |= inside(f"skills/{skill.slug}", contents)
        else:
            entries.append(_as_entry(skill))
    items = "\n" + indented(block_entries(entries), 2) if entries else " []"
    documents = {
        "skills": f"skills:{items}",
        "brand": brand_yaml(deployment.tenant or "default"),
    }
    write_package(folder, documents, files, overwrite)
    return Exported(
        [skill.slug for skill in skills], files=[], left_behind=[], replaced=[]
    )


def _export_edits(
    folder: Path, deployment: Deployment, warn: Warn, prefer_database: bool, check: bool
) -> Exported:
    source = read_source(folder, skills_only=True)
    package = load_as_written(source)
    _check_tenant(folder, package, deployment.tenant)
    # A rename may not be deployed yet, so former slugs count too.
    entries = {
        former: entry
        for entry in package.merged.skills.values()
        for former in entry.listed("former_slugs")
    } | dict(package.merged.skills)

    writer = _EditWriter(TopLayer(source.top, warn), warn, prefer_database)
    for stored in deployment.skills:
        try:
            writer.write_skill(stored, entries.get(stored.skill.slug))
        except CannotEditError as error:
            writer.leave(stored.skill.slug, f"it was not exported: {error}")

    files = writer.top.changed_files()
    if writer.written and not check:
        with writing(folder, files, targets=files):
            _check_result(folder, _fields_by_slug(package), writer.written)
    return Exported(
        skills=sorted(writer.written),
        files=sorted(str(folder / name) for name in files),
        left_behind=sorted(writer.left_behind),
        replaced=writer.replaced,
    )


def _check_tenant(folder: Path, package: Package, tenant: str) -> None:
    ids = (known_tenant(package), *package.former_ids)
    if package.tenant and (tenant or "default") not in ids:
        seeded = f"the tenant {quoted(tenant)}" if tenant else "no tenant"
        raise SettingsError(
            f"{folder} is the package of {quoted(package.tenant)}, but this database "
            f"holds {seeded}; use a new folder"
        )


@dataclass
class _EditWriter:
    """Writes edits into the top layer, and notes what becomes of each."""

    top: TopLayer
    warn: Warn
    prefer_database: bool
    written: dict[str, Fields] = field(default_factory=dict)  # by the package's slug
    left_behind: set[str] = field(default_factory=set)
    replaced: list[dict[str, str]] = field(default_factory=list)

    def leave(self, slug: str, reason: str) -> None:
        self.left_behind.add(slug)
        self.warn(slug, reason)

    def write_skill(self, stored: DeployedSkill, entry: Entry | None) -> None:
        slug = stored.skill.slug
        is_seeded = stored.ancestors is not None
        if entry and (is_seeded or entry.name == slug):
            self._write_fields(stored, entry)
        elif entry:
            raise CannotEditError(f"it is a former slug of {quoted(entry.name)}")
        elif stored.ancestors:
            raise CannotEditError("the package no longer has this skill")
        elif not is_seeded and (skill := _valid_skill(stored.skill, self.leave)):
            self.top.add(slug, _as_entry(skill))
            self.written[slug] = escaped(_fields_of(skill)) | {"tools": skill.tools}

    def _write_fields(self, stored: DeployedSkill, entry: Entry) -> None:
        edited = _valid_fields(stored.skill, self.leave)
        ancestors = stored.ancestors
        if ancestors is None:  # A skill that the package has not seeded shares none.
            ancestors = dict.fromkeys(edited)
        for name, ancestor in ancestors.items():
            is_doubtful = name in stored.doubtful
            try:
                merged = merge_field(entry, name, ancestor, edited[name], is_doubtful)
                if _comparable(merged.value) != _comparable(shipped_value(entry, name)):
                    self._write_field(entry, name, merged)
            except CannotEditError as error:
                reason = f"the edit of its {name} was not exported: {error}"
                self.leave(stored.skill.slug, reason)

    def _write_field(self, entry: Entry, name: str, merged: MergedField) -> None:
        value, conflicts = merged
        if conflicts and not self.prefer_database:
            raise in_conflict(entry, name, conflicts, _WAYS_OUT)
        if name != "tools" and not _can_hold(name, value):
            raise CannotEditError("a package cannot hold empty text, or over 1 MiB")
        self.top.change(entry, name, value)
        self.written.setdefault(entry.name, {})[name] = value
        self.replaced += [
            {"slug": entry.name, "field": name, "package": package, "edit": edit}
            for _, edit, package in conflicts
        ]


def _check_result(
    folder: Path, before: dict[str, Fields], written: dict[str, Fields]
) -> None:
    """Read the package again. It must have the written changes, and no others."""
    try:
        after = _fields_by_slug(load_as_written(read_source(folder, skills_only=True)))
    except PackageError as error:
        cause = f"the package would be refused: {error}"
        raise SeederError(_NOT_WRITTEN.format(cause)) from None
    for slug in sorted(before | written | after):
        expected = before.get(slug, {}) | written.get(slug, {})
        if _comparable(expected) != _comparable(after.get(slug)):
            cause = f"{quoted(slug)} would not read back correctly"
            raise SeederError(_NOT_WRITTEN.format(cause))


def _comparable(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _comparable(inner) for name, inner in value.items()}
    return normalized(value) if isinstance(value, str) else value


def _valid_skill(skill: Skill, warn: Warn) -> Skill | None:
    """Return the closest skill that a package accepts. The application accepts more."""
    slug = skill.slug
    if not is_valid(slug, "skill", "slug"):
        warn(slug, "it was not exported: its slug is not valid in a package")
        return None
    if not _can_hold("instructions", skill.instructions):
        warn(slug, "it was not exported: its instructions are empty or over 1 MiB")
        return None
    fields = _valid_fields(skill, warn)
    for name, source in (("title", "slug"), ("summary", "title")):
        if not _can_hold(name, fields[name]):
            fallback = fields.get(source, slug)
            warn(slug, f"its {name} is empty, and is exported as {quoted(fallback)}")
            fields[name] = fallback
    return skill._replace(**fields)


def _can_hold(name: str, text: str) -> bool:
    """Tell whether a package accepts this text in the field `name` of a skill."""
    return is_valid(text, "skill", name) and not too_long(text)


def _valid_fields(skill: Skill, warn: Warn) -> Fields:
    """Return the editable fields, without the tool refs that a package refuses."""
    for ref in skill.tools:
        if not is_ref(ref):
            warn(skill.slug, f"{quoted(ref)} is not a tool ref, and was not exported")
    return _fields_of(skill) | {"tools": sorted(filter(is_ref, skill.tools))}


def _as_entry(skill: Skill) -> Fields:
    fields = {"slug": skill.slug, **_fields_of(skill), "categories": skill.categories}
    return {name: escaped(value) for name, value in fields.items() if value}


def _fields_by_slug(package: Package) -> dict[str, Fields]:
    return {
        slug: {name: shipped_value(entry, name) for name in SAVED_FIELDS}
        for slug, entry in package.merged.skills.items()
    }


def _fields_of(skill: Skill) -> Fields:
    """Pick the fields that people can edit. A browser may have saved them with CRLF."""
    texts = {
        name: getattr(skill, name).replace("\r\n", "\n")
        for name in TEXT_FIELDS["skill"]
    }
    return texts | {"tools": sorted(skill.tools)}
