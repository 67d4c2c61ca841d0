"""Turn a `Source` into a valid `Package`: parse each layer, merge them, and check."""

import gc
import os
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from itertools import islice

from seeder.errors import SettingsError
from seeder.package.finding.disk import by_usual_name, children
from seeder.package.finding.folders import Folder
from seeder.package.finding.layers import APPLICATION_FILES, Layer, read_yaml
from seeder.package.merging.checks import Checker
from seeder.package.merging.entries import (
    Declaration,
    Entry,
    Merged,
    lacks_endpoint,
    merge,
    merge_by_key,
    merge_tenant,
    renames,
)
from seeder.package.model import Agent, Channel, Extras, LeftOut, Package, Skill
from seeder.package.paths import PackagePath
from seeder.package.presence import PARTS, Presence
from seeder.package.problems import Report
from seeder.package.reading.document import Map
from seeder.package.reading.reader import Reader
from seeder.package.reading.schema import complaints, is_valid
from seeder.package.reading.skill_md import BY_HAND_ONLY, read_skill
from seeder.package.source import Source, StrPath, read_source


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
def load(source: Source, unset_ok: bool = False, no_tenant_ok: bool = False) -> Package:
    """Parse and check a source, and return its package. Raises `PackageError`.

    The options are for commands that work on files before any run. With `unset_ok`,
    a variable that is unset or empty stays as it is written. With `no_tenant_ok`, a
    package that relies on --tenant gets the tenant "".
    """
    if source.tenant is not None:
        check_tenant_id(source.tenant)
    merged = _parse_and_merge(source)
    checker = Checker(merged, source, unset_ok)
    checker.check_tenant(is_optional=no_tenant_ok and source.is_package)
    checker.check_entries()
    tenant = merged.tenant.name if merged.tenant else source.tenant or ""
    warnings = source.report.close(tenant or None)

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
        presence=_presence(merged, source.skills_only),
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
        merged=merged,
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
    report = Report()
    content = None
    with report.skip_if_unreadable():
        if spellings := by_usual_name(children(source.path)).get("requests.yaml"):
            content = Reader(report).read(read_yaml(spellings), "requests")
    report.close()
    return content["requests"] if content else []


def _parse_and_merge(source: Source) -> Merged:
    report = source.report
    reader = Reader(report, source.variables)
    tenants = []
    skin = None
    skills = []
    agents = []
    channels = []
    for layer in source.layers:
        if brand := _read(layer, "brand.yaml", "brand", reader):
            tenants += _declarations(layer, "brand.yaml", [brand.get("tenant")])
            skin = merge_by_key(skin, brand.get("skin", skin))
        skills += _skill_levels(layer, reader)
        agents.append(_agents_in(layer, reader))
        channels.append(_entries_in(layer, "channels", reader))
    application_files = _application_files(source.layers, reader)

    merged_skills = merge(skills, "slug", report, source.variables)
    return Merged(
        layers=source.layers,
        tenant=merge_tenant(tenants, report),
        skin=skin,
        skills=merged_skills,
        agents=merge(agents, "id", report, source.variables, renames(merged_skills)),
        channels=merge(channels, "id", report, source.variables),
        application_files=application_files,
    )


def _read(layer: Layer, name: str, schema: str, reader: Reader) -> Map | None:
    """Read one of a layer's files, and note that it is present unless it is blank."""
    content = reader.read(layer.files[name], schema) if name in layer.files else None
    if content is not None:
        layer.present.add(name)
    return content


def _declarations(layer: Layer, name: str, entries: object) -> list[Declaration]:
    """Return the mappings in a list. The schema has reported anything else."""
    declared_in = PackagePath(name, layer.route)
    listed = entries if isinstance(entries, list) else []
    return [
        Declaration(layer, each, declared_in)
        for each in listed
        if isinstance(each, Map)
    ]


def _entries_in(layer: Layer, kind: str, reader: Reader) -> list[Declaration]:
    """Read a layer's skills.yaml, agents.yaml or channels.yaml."""
    content = _read(layer, f"{kind}.yaml", kind, reader)
    return _declarations(layer, f"{kind}.yaml", content and content.get(kind))


def _skills_in(
    layer: Layer, folders: list[Folder], reader: Reader
) -> list[Declaration]:
    declarations = []
    for folder in folders:
        with reader.report.skip_if_unreadable():
            fields = read_skill(
                folder.skill_md, folder.slug, reader, folder.prefix, folder.dotfiles
            )
            declarations.append(Declaration(layer, fields, folder.declared_in, folder))
    return declarations


def _skill_levels(layer: Layer, reader: Reader) -> list[list[Declaration]]:
    """Return a layer's included skills, its own, and the patches of its own folders."""
    folders = {folder.slug for folder in layer.own}
    listed = []
    patches = []
    for skill in _entries_in(layer, "skills", reader):
        names_a_folder = str(skill.fields.get("slug")) in folders
        if names_a_folder and not is_valid(skill.fields, "skill", "complete"):
            patches.append(skill)
        else:
            listed.append(skill)
    own = listed + _skills_in(layer, layer.own, reader)
    return [_skills_in(layer, layer.included, reader), own, patches]


def _agents_in(layer: Layer, reader: Reader) -> list[Declaration]:
    agents = _entries_in(layer, "agents", reader)
    for name in layer.files:
        if name.startswith("agents/") and (
            content := _read(layer, name, "agent", reader)
        ):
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
    extras = Extras()
    if values.get("categories"):
        extras["categories"] = list(values["categories"])
    frontmatter = values.get("frontmatter", {})
    if isinstance(values.get(BY_HAND_ONLY), bool):  # a SKILL.md's own value is text
        frontmatter = frontmatter | {BY_HAND_ONLY: str(values[BY_HAND_ONLY]).lower()}
    if frontmatter:
        extras["frontmatter"] = frontmatter
    if (folder := entry.folder) and folder.bundled:
        extras["files"] = folder.files
        if folder.executable:
            extras["executable"] = folder.executable
    return Skill(
        slug=entry.name,
        title=values["title"],
        summary=values["summary"],
        instructions=values["instructions"],
        tools=sorted(values.get("tools", ())),
        extras=extras,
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
        title=values["title"],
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


def _presence(merged: Merged, skills_only: bool) -> Presence:
    parts = set(PARTS)
    if skills_only:
        parts -= {"agents.yaml", "agents/", "channels.yaml"}
    missing: set[PackagePath] = set()
    agent_files: set[PackagePath] = set()
    unreached: dict[str, list[PackagePath]] = {}
    for layer in merged.layers:
        for folder in sorted(layer.unreached):
            unreached.setdefault(folder.name, []).append(folder)
        in_agents = {name for name in layer.files if name.startswith("agents/")}
        absent = (parts | in_agents) - layer.present
        missing.update(PackagePath(part, layer.route) for part in absent)
        missing.update(layer.empty.values())
        if "agents/" in layer.present:
            names = ["agents/", *in_agents]
            agent_files.update(PackagePath(name, layer.route) for name in names)
    return Presence(
        absent=frozenset(missing),
        without_skill_md=frozenset(
            each for layer in merged.layers for each in layer.without_skill_md.values()
        ),
        unreached=unreached,
        agent_files=frozenset(agent_files),
        patched=_patched(merged),
        switched_off=frozenset(
            slug for slug, skill in merged.skills.items() if not skill.enabled
        ),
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
    for layer in merged.layers:
        if layer.excludes_a_skill:
            paths.add(PackagePath("seeder.yaml", layer.route))
    return frozenset(paths)
