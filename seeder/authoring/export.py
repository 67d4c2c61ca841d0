"""`seeder export`: write a deployment's skills into its package, or into a new one.

For an existing package, each field is compared three ways. The base is the value that
the package last gave the database. A field is written only if the database differs
from the base, and the package does not.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from seeder.authoring.editor import CannotEditError
from seeder.authoring.files import Content, Files, file_mode, inside, names_on_disk
from seeder.authoring.starter import brand_yaml, write_package
from seeder.authoring.top_layer import TopLayer, escaped
from seeder.authoring.yaml_text import block_entries, indented
from seeder.errors import PackageError, SeederError, SettingsError
from seeder.package.load import load_as_written
from seeder.package.merging.entries import Entry
from seeder.package.model import Package, Skill, digests_of, file_digests
from seeder.package.reading.schema import is_valid
from seeder.package.reading.skill_md import is_ref, too_long
from seeder.package.render import render_skill_md
from seeder.package.source import read_source
from seeder.planning.items import TEXT_FIELDS
from seeder.postgres.transaction import Transaction
from seeder.store.catalogue import (
    DeployedSkill,
    deployment_skills,
    edit_notes,
)
from seeder.store.lookup import read_blobs
from seeder.store.reading import read_tenant
from seeder.text import quoted

_PACKAGE_NAMES = {"brand.yaml", "seeder.yaml", "skills.yaml", "skills"}

Warn = Callable[[str, str], object]  # takes a slug and a reason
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
    """The slugs of the skills written, and the paths of the existing files changed."""

    skills: list[str]
    files: list[str]


def read_deployment(
    transaction: Transaction, tenant: str, folder: Path, personal: bool
) -> Deployment:
    """Read what an export into `folder` needs. `personal` adds people's own skills."""
    snapshot = read_tenant(transaction, tenant)
    skills = deployment_skills(transaction, snapshot, personal)
    notes = edit_notes(snapshot)
    if not _PACKAGE_NAMES.isdisjoint(names_on_disk(folder)):
        return Deployment(tenant, skills, True, notes)
    disabled = sorted(item.id for item in snapshot.items.values() if item.is_disabled)
    blobs = read_blobs(transaction, file_digests(each.skill for each in skills))
    return Deployment(tenant, skills, False, notes, disabled, blobs)


def export_to(
    folder: Path, deployment: Deployment, overwrite: bool, warn: Warn
) -> Exported:
    """Write people's edits into the package in `folder`, or else a new package there.

    `warn` is called for each skill or edit that cannot be written exactly.
    """
    if deployment.into_existing_package:
        return _export_edits(deployment, folder, warn)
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
        if skill.declared_in.is_folder or skill.extras.keys() & {
            "files",
            "frontmatter",
        }:
            files |= inside(f"skills/{skill.slug}", _skill_files(skill, deployment))
        else:
            entries.append(escaped(_as_entry(skill)))
    listed = "\n" + indented(block_entries(entries), 2) if entries else " []"
    documents = {
        "skills": f"skills:{listed}",
        "brand": brand_yaml(deployment.tenant or "default"),
    }
    write_package(folder, documents, files, overwrite)
    return Exported([skill.slug for skill in skills], files=[])


def _skill_files(skill: Skill, deployment: Deployment) -> Files:
    executable = skill.extras.get("executable", ())
    bundled = {
        path: Content(deployment.blobs[digest], file_mode(path in executable))
        for path, digest in digests_of(skill).items()
    }
    return bundled | {"SKILL.md": Content(render_skill_md(skill))}


def _export_edits(deployment: Deployment, folder: Path, warn: Warn) -> Exported:
    source = read_source(folder, skills_only=True)
    package = load_as_written(source)
    _check_tenant(folder, package, deployment.tenant)
    # A rename may not be deployed yet, so former slugs count too.
    entries = {
        former: entry
        for entry in package.merged.skills.values()
        for former in entry.listed("former_slugs")
    } | dict(package.merged.skills)

    top = TopLayer(source.top)
    expected = _fields_by_slug(package)
    for stored in deployment.skills:
        slug = stored.skill.slug
        if stored.base and _fields_of(stored.skill) == _fields_of(stored.base):
            continue
        if entry := entries.get(slug):
            expected[entry.name] |= _write_edits(stored, entry, top, warn)
        elif stored.base:
            warn(
                slug, "its edit was not exported: the package no longer has this skill"
            )
        elif skill := _valid_skill(stored.skill, warn):
            try:
                top.add(slug, _as_entry(skill))
                expected[slug] = _fields_of(skill)
            except CannotEditError as error:
                warn(slug, f"it was not exported: {error}")

    changed = _differing(expected, package)
    if not changed:
        return Exported([], [])
    with top.saved() as files:
        _check_result(folder, expected)
    return Exported(changed, files)


def _check_tenant(folder: Path, package: Package, tenant: str) -> None:
    ids = (package.tenant, *package.former_ids)
    if package.tenant and (tenant or "default") not in ids:
        seeded = f"the tenant {quoted(tenant)}" if tenant else "no tenant"
        raise SettingsError(
            f"{folder} is the package of {quoted(package.tenant)}, but this database "
            f"holds {seeded}; use a new folder"
        )


def _write_edits(
    stored: DeployedSkill, entry: Entry, top: TopLayer, warn: Warn
) -> Fields:
    """Write each edited field of a skill, and return those that could be written."""
    edited = _valid_fields(stored.skill, warn)
    base = _fields_of(stored.base) if stored.base else {}
    shipped = _comparable(entry.values)
    written = {}
    for name, value in edited.items():
        if value in (base.get(name), shipped[name]):
            continue
        try:
            if shipped[name] != base.get(name):
                raise CannotEditError(_why_it_differs(entry, name))
            if name != "tools" and not _can_hold(name, value):
                raise CannotEditError("a package cannot hold empty text, or over 1 MiB")
            top.change(entry, name, value)
            written[name] = value
        except CannotEditError as error:
            warn(stored.skill.slug, f"the edit of its {name} was not exported: {error}")
    return written


def _why_it_differs(entry: Entry, name: str) -> str:
    """Say why the package's value is not the base."""
    if any(
        name in declaration.fields.variables for declaration in entry.in_force(name)
    ):
        return f"{entry.at(name)} holds a variable"
    return f"{entry.at(name)} has changed too"


def _check_result(folder: Path, expected: dict[str, Fields]) -> None:
    """Read the package again. It must have the expected changes, and no others."""
    try:
        package = load_as_written(read_source(folder, skills_only=True))
    except PackageError as error:
        cause = f"the package would be refused: {error}"
    else:
        wrong = _differing(expected, package)
        cause = f"{quoted(wrong[0])} would not read back correctly" if wrong else ""
    if cause:
        raise SeederError(f"nothing was written, as {cause}; export into a new folder")


def _differing(expected: dict[str, Fields], package: Package) -> list[str]:
    found = _fields_by_slug(package)
    return sorted(
        slug for slug in expected | found if expected.get(slug) != found.get(slug)
    )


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
    categories = skill.extras.get("categories")
    fields = {"slug": skill.slug, **_fields_of(skill), "categories": categories}
    return {name: value for name, value in fields.items() if value}


def _fields_by_slug(package: Package) -> dict[str, Fields]:
    skills = package.merged.skills
    return {slug: _comparable(entry.values) for slug, entry in skills.items()}


def _fields_of(skill: Skill) -> Fields:
    return _comparable(skill._asdict())


def _comparable(values: Mapping[str, Any]) -> Fields:
    """Pick the fields that people can edit. A browser may have saved them with CRLF."""
    fields = {
        name: values.get(name, "").replace("\r\n", "\n")
        for name in TEXT_FIELDS["skill"]
    }
    return fields | {"tools": sorted(values.get("tools") or ())}
