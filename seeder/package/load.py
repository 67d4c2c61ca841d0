"""Turn a `Source` into a valid `Package`: parse each layer, merge them, and check."""

import gc
import os
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import islice
from typing import Any, cast

from seeder.errors import SettingsError
from seeder.package.finding.disk import by_usual_name, children
from seeder.package.finding.search import Holds
from seeder.package.merging.checks import Checker
from seeder.package.merging.entries import (
    PROSE,
    Declaration,
    Entry,
    Merged,
    Merger,
    is_change,
    lacks_endpoint,
    merge_by_key,
)
from seeder.package.model import Agent, Channel, Extras, LeftOut, Package, Skill
from seeder.package.paths import PackagePath
from seeder.package.presence import PARTS, Presence
from seeder.package.problems import Report, raising_errors
from seeder.package.reading import BY_HAND_ONLY
from seeder.package.reading.document import Map
from seeder.package.reading.reader import Reader
from seeder.package.reading.schema import complaints, is_valid
from seeder.package.reading.skill_md import read_skill
from seeder.package.source import (
    APPLICATION_FILES,
    Layer,
    Source,
    StrPath,
    read_source,
    read_yaml,
)

# What each of a layer's YAML files holds, by its name. None means blank.
_Contents = Mapping[str, Map | None]


def validate(
    package: StrPath, *, tenant: str | None = None, skills_only: bool = False
) -> Package:
    """Read and check the package in a folder, without a database, and return it.

    `tenant` stands in for brand.yaml. With `skills_only`, agents and channels are not
    read. Raises `PackageError`, which holds every problem.
    """
    return load(read_source(package, tenant, skills_only))


@contextmanager
def _without_garbage_collection() -> Iterator[None]:
    """Parsing makes many objects and no cycles. Collecting would double its time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@_without_garbage_collection()
def load(
    source: Source,
    unset_ok: bool = False,
    no_tenant_ok: bool = False,
    for_run: bool = False,
) -> Package:
    """Parse and check a source, and return its package. Raises `PackageError`.

    With `unset_ok`, a variable that is unset or empty stays as it is written. With
    `no_tenant_ok`, a package that relies on --tenant gets the tenant "". With
    `for_run`, the package's `merged` is empty, which saves memory.
    """
    if source.tenant is not None:
        check_tenant_id(source.tenant)
    report = Report(source.report.problems, source.report.has_gaps)
    merged = _parse_and_merge(source, report)
    checker = Checker(merged, source, report, unset_ok)
    checker.check_tenant(is_optional=no_tenant_ok and source.top.is_package)
    checker.check_entries()
    tenant = merged.tenant.name if merged.tenant else source.tenant or ""
    warnings = report.close(tenant or None)

    former_ids = merged.tenant.listed("former_ids") if merged.tenant else []
    skills = {
        slug: _skill(each) for slug, each in merged.skills.items() if each.enabled
    }
    left_out = _left_out(merged.agents)
    agents = [agent for agent in merged.agents.values() if agent.name not in left_out]
    channels = [channel for channel in merged.channels.values() if channel.enabled]
    return Package(
        tenant=tenant,
        checksum=source.checksum,
        path=os.path.abspath(source.path).encode(errors="replace").decode(),
        former_ids=tuple(former for former in former_ids if former != tenant),
        warnings=warnings,
        skills_only=source.skills_only,
        presence=_presence(merged, skills.values(), source.skills_only),
        skills=skills,
        agents={agent.name: _agent(agent) for agent in agents},
        left_out=left_out,
        grants=frozenset(
            (slug, agent.name)
            for agent in agents
            for slug in agent.listed("skills")
            if slug in skills
        ),
        channels={channel.name: _channel(channel, left_out) for channel in channels},
        blobs=source.blobs,
        merged=Merged() if for_run else merged,
    )


def load_as_written(source: Source) -> Package:
    """Load a package without the variables and the --tenant that only a run has."""
    return load(source, unset_ok=True, no_tenant_ok=True)


def check_tenant_id(given: str) -> str:
    """Return the value of --tenant, or raise `SettingsError` if it is not valid."""
    if messages := complaints(given, "--tenant", "brand", "tenant", "id"):
        raise SettingsError(messages[0])
    return given


def read_requests(source: Source) -> list[Map]:
    """Return the entries of the top layer's requests.yaml, which only `lint` reads.

    Each has `ask`, `skill` and perhaps `agent`. The list is empty if there is no such
    file. Raises `PackageError` if the file is invalid.
    """
    content = None
    with raising_errors() as report:
        if spellings := by_usual_name(children(source.path)).get("requests.yaml"):
            content = Reader(report).read(read_yaml(spellings), "requests")
    return content["requests"] if content else []


def _parse_and_merge(source: Source, report: Report) -> Merged:
    reader = Reader(report, source.variables)
    blank: set[PackagePath] = set()
    tenants = []
    skin = None
    skills = []
    agents = []
    channels = []
    for layer in source.layers:
        files = _parse_files(layer, reader)
        blank.update(layer.path_of(name) for name in files if files[name] is None)
        brand: Mapping[str, Any] = files.get("brand.yaml") or {}
        tenants += _declarations(layer, "brand.yaml", [brand.get("tenant")])
        skin = merge_by_key(skin, brand.get("skin", skin))
        skills += _skill_levels(layer, _listed(layer, files, "skills"), reader)
        agents.append(_agents_in(layer, files))
        channels.append(_listed(layer, files, "channels"))
    application_files = _application_files(source.layers, reader)

    merger = Merger(source, report)
    merged_skills = merger.merge(skills, "slug")
    return Merged(
        layers=source.layers,
        blank=frozenset(blank),
        tenant=merger.merge_tenant(tenants),
        skin=skin,
        skills=merged_skills,
        agents=Merger(source, report, merged_skills).merge(agents, "id"),
        channels=merger.merge(channels, "id"),
        application_files=application_files,
    )


def _parse_files(layer: Layer, reader: Reader) -> _Contents:
    """Parse the files that declare a layer's tenant, skills, agents and channels."""
    contents = {}
    for name, file in layer.files.items():
        if name not in ("seeder.yaml", *APPLICATION_FILES):
            schema = (
                "agent" if name.startswith("agents/") else name.removesuffix(".yaml")
            )
            contents[name] = reader.read(file, schema)
    return contents


def _declarations(layer: Layer, name: str, entries: object) -> list[Declaration]:
    """Return the mappings in a list. The schema has reported anything else."""
    if not isinstance(entries, list):
        return []
    declared_in = layer.path_of(name)
    return [
        Declaration(layer, each, declared_in)
        for each in entries
        if isinstance(each, Map)
    ]


def _listed(layer: Layer, files: _Contents, kind: str) -> list[Declaration]:
    """Return the entries of a layer's skills.yaml, agents.yaml or channels.yaml."""
    content = files.get(f"{kind}.yaml")
    return _declarations(layer, f"{kind}.yaml", content and content.get(kind))


def _skill_levels(
    layer: Layer, listed: list[Declaration], reader: Reader
) -> list[list[Declaration]]:
    """Return a layer's included skills, its own, and the patches of its own folders."""
    folders = {folder.slug for folder in layer.own}
    included: list[Declaration] = []
    own = []
    patches = []
    for skill in listed:
        names_a_folder = str(skill.fields.get("slug")) in folders
        if names_a_folder and not _is_whole_skill(skill.fields):
            patches.append(skill)
        else:
            own.append(skill)
    for folder in layer.included + layer.own:
        level = included if folder.declared_in.included else own
        with reader.report.skip_if_unreadable():
            fields = read_skill(
                folder.skill_md, folder.slug, reader, folder.prefix, folder.dotfiles
            )
            level.append(Declaration(layer, fields, folder.declared_in, folder))
    return [included, own, patches]


def _is_whole_skill(fields: Map) -> bool:
    """Say whether an entry states all of a skill's texts, and so patches none."""
    changes_a_text = any(is_change(fields.get(key)) for key in PROSE)
    return is_valid(fields, "skill", "complete") and not changes_a_text


def _agents_in(layer: Layer, files: _Contents) -> list[Declaration]:
    agents = _listed(layer, files, "agents")
    for name, content in files.items():
        if content and name.startswith("agents/"):
            agents += _declarations(layer, name, content.get("agents", [content]))

    # As in OpenBot, a remote agent with no endpoint gives way to another with its id.
    usable = [agent for agent in agents if not lacks_endpoint(agent.fields)]
    taken = {str(agent.fields.get("id")) for agent in usable}
    kept = []
    for agent in agents:
        name = str(agent.fields.get("id"))
        if not lacks_endpoint(agent.fields) or name not in taken:
            taken.add(name)
            kept.append(agent)
    return kept


def _application_files(layers: list[Layer], reader: Reader) -> dict[str, str]:
    """Return the path of each application file, from the highest layer that has it."""
    themes = [layer.theme.path for layer in layers if layer.theme]
    paths = {"theme.css": themes[-1]} if themes else {}
    for name in APPLICATION_FILES:
        files = [layer.files[name] for layer in layers if name in layer.files]
        with reader.report.skip_if_unreadable():
            for file in reversed(files):
                if reader.check_application_file(file, name.removesuffix(".yaml")):
                    paths[name] = file.path
                    break
    return paths


def _left_out(agents: Mapping[str, Entry]) -> dict[str, LeftOut]:
    left_out = {}
    for name, agent in agents.items():
        if not agent.enabled:
            left_out[name] = LeftOut(
                switched_off=True, reason="it has 'enabled: false'"
            )
        elif lacks_endpoint(agent.values):
            variables = " or ".join(
                use.name
                for declaration in agent.in_force("endpoint")
                for use in declaration.fields.variables.get("endpoint", ())
            )
            cause = f", because {variables} is unset or empty" if variables else ""
            reason = f"its endpoint is blank{cause}"
            left_out[name] = LeftOut(switched_off=False, reason=reason)
    return left_out


def _skill(entry: Entry) -> Skill:
    values = entry.values
    frontmatter = values.get("frontmatter", {})
    if isinstance(values.get(BY_HAND_ONLY), bool):  # a SKILL.md's own value is text
        frontmatter = frontmatter | {BY_HAND_ONLY: str(values[BY_HAND_ONLY]).lower()}
    extras = Extras(categories=entry.listed("categories"), frontmatter=frontmatter)
    if folder := entry.folder:
        extras |= Extras(
            files=folder.files, executable=folder.executable, prefix=folder.prefix
        )
    return Skill(
        slug=entry.name,
        title=values["title"],
        summary=values["summary"],
        instructions=values["instructions"],
        tools=sorted(values.get("tools", ())),
        extras=cast(Extras, {key: value for key, value in extras.items() if value}),
        former_slugs=tuple(values.get("former_slugs", ())),
        declared_in=entry.declared_in,
    )


def _agent(entry: Entry) -> Agent:
    values = entry.values
    if values["type"] == "built-in":
        configuration = {"systemPrompt": values["system_prompt"]}
    else:
        # With `unset_ok` the type may be a variable, and then no endpoint was required.
        configuration = {"endpoint": values.get("endpoint", "")}
    if values["type"] == "remote-mastra" and values.get("remote_agent_id"):
        configuration["remoteAgentId"] = values["remote_agent_id"]
    return Agent(
        id=entry.name,
        name=values["name"],
        type=values["type"].replace("-", "_"),
        configuration=configuration,
        title=values["title"].strip(),  # a patch may leave spaces around it
        role_description=values["role_description"],
        avatar_seed=values.get("avatar_seed") or entry.name,
        declared_in=entry.declared_in,
    )


def _channel(entry: Entry, left_out: Collection[str]) -> Channel:
    members = entry.listed("permitted_agents")
    return Channel(
        id=entry.name,
        name=entry.values["name"],
        description=entry.values["description"],
        allowed_groups=entry.listed("allowed_groups"),
        agents=sorted(agent for agent in members if agent not in left_out),
    )


def _presence(merged: Merged, shipped: Iterable[Skill], skills_only: bool) -> Presence:
    parts = set(PARTS)
    if skills_only:
        parts -= {"agents.yaml", "agents/", "channels.yaml"}
    absent = set(merged.blank)
    for layer in merged.layers:
        # A seeder.yaml is in `present` only if it is not blank.
        there = layer.present | (layer.files.keys() - {"seeder.yaml"})
        absent.update(map(layer.path_of, parts - there))

    def places(*kinds: Holds) -> list[PackagePath]:
        return [path for layer in merged.layers for path in layer.places(*kinds)]

    # A skill that another one lists as a former slug is renamed, and not switched off.
    switched_off = {slug for slug, skill in merged.skills.items() if not skill.enabled}
    switched_off -= {former for skill in shipped for former in skill.former_slugs}
    absent.update(places(Holds.NO_SKILL, Holds.FILE, Holds.ON_THE_WAY))
    return Presence(
        absent=frozenset(absent),
        cleared=frozenset(places(Holds.MARKER, Holds.EXCLUDED)),
        empty_entries=tuple(places(Holds.EMPTY_ENTRY)),
        without_skill_md=frozenset(places(Holds.OTHER_FILES)),
        unreached={(path.layers, path.name): path for path in places(Holds.SKILL)},
        files={}
        if skills_only
        else {layer.extends: set(layer.files) for layer in merged.layers},
        patched=_patched(merged),
        switched_off=frozenset(switched_off),
    )


def _patched(merged: Merged) -> frozenset[PackagePath]:
    """Return the files and folders that patch, replace or exclude something."""
    entries = [merged.tenant] if merged.tenant else []
    for kind in (merged.skills, merged.agents, merged.channels):
        entries.extend(entry for entry in kind.values() if entry.lower)
    paths = {
        version.declarations[-1].declared_in
        for entry in entries
        for version in islice(entry.versions(), len(entry.declarations))
        if version.lower
    }
    excluding = [layer for layer in merged.layers if layer.places(Holds.EXCLUDED)]
    return frozenset(paths).union(layer.path_of("seeder.yaml") for layer in excluding)
