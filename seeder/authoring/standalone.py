"""The files of a copy of a package that needs nothing outside its own folder.

    DIR/                 the top layer's files
    DIR/included/SLUG/   each skill that it includes
    DIR/layers/NAME/     each layer beneath it, laid out in the same way

The layers are copied rather than merged, because the result of a merge can depend on
variables. Only seeder.yaml is rewritten, with the paths of the copies.
"""

import os
from pathlib import Path

from seeder.authoring.files import Content, Files, folder_files, inside
from seeder.authoring.yaml_text import Value, block_fields
from seeder.package.finding.search import Holds
from seeder.package.paths import PackagePath, folders_to
from seeder.package.reading.schema import usable_slug
from seeder.package.source import Layer, Source


def standalone_files(source: Source) -> Files:
    """Return every file of the copy, by its path from the copy's root."""
    destinations = {source.top: "."}
    for layer in source.layers[:-1]:
        # Layers go by name, so that a path stays the same when others come and go.
        name = usable_slug(os.path.basename(os.path.abspath(layer.folder))) or "base"
        paths = [
            f"layers/{name}",
            *(f"layers/{name}-{n}" for n in range(2, len(source.layers))),
        ]
        destinations[layer] = next(p for p in paths if p not in destinations.values())
    files = _layer_files(source.top, destinations)
    for layer in source.layers[:-1]:
        files |= inside(destinations[layer], _layer_files(layer, destinations))
    return files


def _layer_files(layer: Layer, destinations: dict[Layer, str]) -> Files:
    files = {name: Content(file.text) for name, file in layer.files.items()}
    if layer.theme:
        files["theme.css"] = Content(Path(layer.theme.path))
    if "seeder.yaml" in layer.present:
        files["seeder.yaml"] = Content(_seeder_yaml(layer, destinations))
    # An image or a ConfigMap may drop an empty folder, so these get a .gitkeep.
    if "agents/" in layer.present:
        files["agents/.gitkeep"] = Content("")
    is_lacking = layer.path_of("skills/") in layer.places(Holds.NO_SKILL)
    if layer.skills_folder and not layer.own and not is_lacking:
        files["skills/.gitkeep"] = Content("")

    for parent, folders in (("skills", layer.own), ("included", layer.included)):
        for folder in folders:
            files |= inside(f"{parent}/{folder.slug}", folder_files(folder))
    # A run keeps a skill whose folder has lost its SKILL.md, and must for the copy too.
    for path in _folders_without_skill_md(layer):
        if f"{path}/SKILL.md" not in files:
            files[f"{path}/no-skill-md.txt"] = Content("This folder had no SKILL.md.\n")
    # The same goes for a skill that has moved to where it is not read.
    for unreached in layer.places(Holds.SKILL):
        for parent, slug in _folders_in_copy(layer, unreached):
            files[f"{parent}/.skipped/{slug}/SKILL.md"] = Content(f"See {unreached}.\n")
    return files or {"skills.yaml": Content("")}


def _seeder_yaml(layer: Layer, destinations: dict[Layer, str]) -> str:
    settings: dict[str, Value] = {}
    if "extends" in layer.present:
        here = destinations[layer]
        settings["extends"] = [
            os.path.relpath(destinations[base], here) for base in layer.bases
        ]
    if "include" in layer.present:
        settings["include"] = _includes(layer)
    if layer.lint_ignore:
        settings["lint"] = {"ignore": layer.lint_ignore}
    # A blank file would count as missing, so the file always has at least one key.
    return block_fields(settings or {"exclude": []}) + "\n"


def _includes(layer: Layer) -> list[Value]:
    # The copy's name has the prefix already, but its former slugs still need it.
    prefixed: list[Value] = [
        {"path": f"./included/{each.slug}", "as": each.slug, "prefix": each.prefix}
        for each in layer.included
        if each.prefix
    ]
    if layer.included:
        return ["./included/*/SKILL.md", *prefixed]
    if any(path.startswith("included/") for path in _folders_without_skill_md(layer)):
        return ["./included"]  # a glob that matches no skill would be an error
    return []


def _folders_without_skill_md(layer: Layer) -> list[str]:
    """Return the path in the copy of each folder that may once have been a skill."""
    read = [folder.declared_in.path for folder in layer.included]
    parents = {"./", "skills/"}.union(*map(folders_to, read))
    return [
        "/".join(in_copy)
        for path in layer.places(Holds.OTHER_FILES, Holds.NO_SKILL, Holds.FILE)
        if path.path not in parents
        for in_copy in _folders_in_copy(layer, path)
    ]


def _folders_in_copy(layer: Layer, path: PackagePath) -> list[tuple[str, str]]:
    """Return each folder and slug under which an earlier copy may have had a skill."""
    entries = layer.settings.get("include", ()) if path.included else ()
    prefixes = {""} | {
        each.get("prefix", "") for each in entries if isinstance(each, dict)
    }
    slugs = [usable_slug(prefix + path.name) for prefix in prefixes]
    parent = "included" if path.included else "skills"
    return [(parent, slug) for slug in slugs if slug]
