"""`seeder init`: write a new package, with JSON Schemas for the author's editor."""

import os
from pathlib import Path

from seeder.authoring.files import Content, Files, names_on_disk, write
from seeder.authoring.yaml_text import block_fields
from seeder.errors import SettingsError
from seeder.package.load import check_tenant_id, load_as_written
from seeder.package.model import Package
from seeder.package.reading.schema import SCHEMAS, usable_slug
from seeder.package.reading.variables import escape, named_in
from seeder.package.source import read_source
from seeder.text import listed, quoted

SCHEMA_FOLDER = ".schemas"

SKILLS = """\
skills:
  - slug: search-the-drive # people call it as /search-the-drive
    title: Search the drive
    # Models choose a skill by its summary.
    summary: Look something up in the company drive.
    instructions: |
      Search first, read the best match, and answer with a link to it.
      If nothing matches, say so.
    # server/tool. They need not be connected yet, and naming one grants nothing.
    tools: [drive/search, drive/read_file]
"""

AGENTS = """\
agents:
  - id: assistant
    name: Assistant
    title: Everyday help
    role_description: Answers questions about the company.
    type: built-in
    # ${NAME:-default} comes from the environment. Use it for anything but a credential.
    system_prompt: You help the people of ${COMPANY_NAME:-our company} find things.
    skills: [search-the-drive]
"""

CHANNELS = """\
channels:
  - id: general
    name: General
    description: Ask anything.
    permitted_agents: [assistant]
    allowed_groups: [all] # who may join
"""

PATCHES = """\
# An entry with the slug of one of the base's skills is a patch: it states what differs.
# Any other entry is a skill of your own. To try the patch below, remove [] and each #.
skills: []
#  - slug: {slug}
#    title: A title of our own
#    tools: {{add: [drive/search]}}
"""


def init(folder: Path, tenant: str | None, overwrite: bool) -> list[str]:
    """Write a small, complete package, and return the names of its files."""
    documents = {
        "brand": brand_yaml(_tenant_id(folder, tenant)),
        "skills": SKILLS,
        "agents": AGENTS,
        "channels": CHANNELS,
    }
    return write_package(folder, documents, {}, overwrite)


def init_fork(
    folder: Path, base: Path, tenant: str | None, overwrite: bool
) -> list[str]:
    """Write a package that extends `base`, and return the names of its files.

    It has the base's tenant unless `tenant` is given, so that it can take over a
    database that the base has seeded.
    """
    source = read_source(base)
    layers = [Path(layer.folder).resolve() for layer in source.layers]
    if folder.resolve() in layers:
        raise SettingsError(f"{folder} would extend itself; choose another folder")
    package = load_as_written(source)

    documents = {"seeder": block_fields({"extends": escape(_path_from(folder, base))})}
    if tenant is not None or not package.tenant:
        documents["brand"] = brand_yaml(_tenant_id(folder, tenant))
    example = min(package.skills, default="a-skill-of-the-base")
    documents["skills"] = PATCHES.format(slug=example)

    schemas = SCHEMA_FOLDER
    for layer in layers:
        if (layer / SCHEMA_FOLDER).is_dir():
            schemas = _path_from(folder, layer / SCHEMA_FOLDER)
    return write_package(folder, documents, {}, overwrite, schemas)


def known_tenant(package: Package) -> str:
    """Return the tenant of a package that was loaded without all of its variables."""
    if unset := sorted(named_in(package.tenant)):
        message = f"the tenant's id is {quoted(package.tenant)}; set {listed(unset)}"
        raise SettingsError(message)
    return package.tenant


def brand_yaml(tenant: str) -> str:
    note = "# The id owns what is seeded. To change it, list the old one in former_ids."
    fields = {"id": escape(tenant), "product_name": escape(tenant)}
    return note + "\n" + block_fields({"tenant": fields})


def write_package(
    folder: Path,
    documents: dict[str, str],
    skill_folders: Files,
    overwrite: bool,
    schemas: str = SCHEMA_FOLDER,
) -> list[str]:
    """Write a new package, and return the names of its YAML files.

    `documents` has the text of each YAML file, by its name without the extension.
    Each file's first line points at `schemas`. The schemas are copied only if that
    is the package's own folder for them.
    """
    # An existing Skills.yml is replaced, since a package may not have both spellings.
    on_disk = names_on_disk(folder)
    files = {}
    for name, text in documents.items():
        heading = f"# yaml-language-server: $schema={schemas}/{name}.schema.json\n"
        files[on_disk.get(f"{name}.yaml", f"{name}.yaml")] = Content(
            heading + text.rstrip("\n") + "\n"
        )
    written = list(files)
    files |= skill_folders

    taken = [str(folder / path) for path in files if os.path.lexists(folder / path)]
    if taken and not overwrite:
        raise SettingsError(
            f"{listed(taken, most=5)} would be overwritten; "
            "pass --overwrite, or use a new folder"
        )
    if schemas == SCHEMA_FOLDER:
        for schema in Path(SCHEMAS).iterdir():
            path = f"{SCHEMA_FOLDER}/{schema.name}"
            if overwrite or not os.path.lexists(folder / path):
                files[path] = Content(schema)
    write(folder, files, targets=files)
    return written


def _tenant_id(folder: Path, given: str | None) -> str:
    return check_tenant_id(given or usable_slug(folder.resolve().name) or "default")


def _path_from(folder: Path, target: Path) -> str:
    path = Path(os.path.relpath(target.resolve(), folder.resolve())).as_posix()
    return path if path.startswith("../") else f"./{path}"
