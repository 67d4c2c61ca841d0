"""`seeder build`: write a package in the form that another program needs."""

import os
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from seeder.authoring.files import (
    Content,
    Files,
    inside,
    names_on_disk,
    skill_files,
    write,
)
from seeder.authoring.openbot import ServerPackage, server_package
from seeder.authoring.standalone import standalone_files
from seeder.errors import Problem, SettingsError
from seeder.package.finding.search import Holds, holding, includes_without_skills
from seeder.package.load import load, load_as_written
from seeder.package.model import Package, Skill
from seeder.package.problems import File, Report, raising_errors
from seeder.package.reading import BY_HAND_ONLY
from seeder.package.reading.variables import named_in
from seeder.package.render import (
    DESCRIPTION_LENGTH,
    render_skill_md,
    spec_frontmatter,
    spec_name,
)
from seeder.package.source import Source
from seeder.text import listed

# This file lists the names that a build wrote. A later build deletes only those.
RECORD = ".seeder-build"
_RECORD_HEADING = (
    "# seeder build wrote these, and with --overwrite replaces them whole."
)
# Nothing reads these at run time, so a build omits them without a warning.
_FOR_AUTHORS = ("readme", "licen", "changelog", "requests.yaml")


def build_package(source: Source, folder: Path, overwrite: bool) -> Package:
    """Write a copy that needs nothing outside `folder`, and return the package.

    Variables stay as they are written, so they need not be set.
    """
    package = load_as_written(source)
    _refuse_empty_includes(source)
    _refuse_unset_settings(source)
    _write_build(source, folder, standalone_files(source), overwrite)
    return replace(package, warnings=package.warnings + _files_not_copied(source))


def build_skills(
    source: Source, folder: Path, overwrite: bool, warn: Callable[[str, str], object]
) -> Package:
    """Write each skill as a folder that is valid by the Agent Skills specification.

    `warn` gets a slug and a reason for whatever that costs. Returns the package.
    """
    package = load(source, no_tenant_ok=True)
    _refuse_empty_includes(source)
    files: Files = {}
    for slug, skill in package.skills.items():
        contents = skill_files(skill, _skill_md(skill, warn), package.blobs)
        files |= inside(spec_name(slug), contents)
    _write_build(source, folder, files, overwrite, shared=True)
    return package


def build_for_openbot(
    source: Source, folder: Path, overwrite: bool
) -> tuple[Package, ServerPackage]:
    """Write the package for an OpenBot server. Return the original and that one."""
    package = load(source, unset_ok=True)
    server = server_package(source, package, folder)
    _write_build(source, folder, server.files, overwrite)
    warnings = package.warnings + server.warnings + _files_not_copied(source)
    return replace(package, warnings=warnings), server


def _write_build(
    source: Source, folder: Path, files: Files, overwrite: bool, shared: bool = False
) -> None:
    """Replace any earlier build in `folder`.

    A `shared` folder, such as .claude/skills, may also hold other people's files.
    """
    _refuse_overlap(source, folder)
    names = {path.partition("/")[0] for path in files}
    present = {path.name for path in folder.glob("[!.]*")}
    earlier = set()
    if (folder / RECORD).is_file():
        recorded = (folder / RECORD).read_text(encoding="utf-8", errors="replace")
        earlier = present.intersection(recorded.splitlines())
    in_the_way = (present & names if shared else present) - earlier
    if in_the_way:
        raise SettingsError(
            f"{folder} holds {listed(sorted(in_the_way), most=5)}, which no build "
            "wrote; move that away, or build into a new folder"
        )
    if earlier and not overwrite:
        message = f"{folder} holds an earlier build; pass --overwrite to replace it"
        raise SettingsError(message)
    record = Content("\n".join([_RECORD_HEADING, *sorted(names)]) + "\n")
    write(folder, files | {RECORD: record}, targets=[RECORD, *earlier, *names])


def _refuse_overlap(source: Source, folder: Path) -> None:
    output = folder.resolve()
    for path in _folders_read(source):
        real = Path(path).resolve()
        if output.is_relative_to(real) or real.is_relative_to(output):
            raise SettingsError(
                f"{folder} overlaps {os.path.normpath(path)}, which the package is "
                "read from; build into a folder outside it"
            )


def _folders_read(source: Source) -> Iterator[str]:
    for layer in source.layers:
        yield layer.folder
        if layer.skills_folder:
            yield layer.skills_folder  # it may be a link to somewhere else
        yield from (folder.path for folder in layer.own + layer.included)
        yield from (path.on_disk for path in holding(layer.unread, Holds.OTHER_FILES))


def _files_not_copied(source: Source) -> tuple[Problem, ...]:
    """Warn of each file or folder in a layer that the seeder reads nothing from."""
    read = {Path(os.path.abspath(path)) for path in _folders_read(source)}
    read.update({parent for path in read for parent in path.parents})
    report = Report()
    for layer in source.layers:
        for usual, name in names_on_disk(Path(layer.folder)).items():
            path = os.path.join(layer.folder, name)
            is_known = usual in layer.files or usual in ("agents", "theme.css")
            is_read = is_known or Path(os.path.abspath(path)) in read
            if not is_read and not usual.startswith(_FOR_AUTHORS):
                message = (
                    "is not in the build, because the seeder does not read it; "
                    "if the application needs it, ship it separately"
                )
                report.warn(File(path).at(), message)
    return report.close()


def _refuse_empty_includes(source: Source) -> None:
    """A run keeps the skills of an empty include, but a build would just lack them."""
    message = (
        "holds no skill, so the build may lack some; check out the submodule or, "
        "if it is meant, exclude it, or leave only a .gitkeep in it"
    )
    with raising_errors() as report:
        for layer in source.layers:
            for path in includes_without_skills(layer.unread):
                report.error(File(path).at(), message)


def _refuse_unset_settings(source: Source) -> None:
    """A variable in seeder.yaml chooses what is copied, so no run can change it."""
    with raising_errors() as report:
        for layer in source.layers:
            file = layer.files.get("seeder.yaml", File(""))
            in_use = re.sub(r"(?<!\S)#.*", "", file.text)  # without comments
            for name in named_in(in_use) - os.environ.keys():
                report.error(
                    file.at(file.text.index("${" + name)),
                    f"{name} chooses what is built, and will have no effect at a run; "
                    "set it for the build, even if it has a default, or switch skills "
                    f"with 'enabled: ${{{name}}}' in skills.yaml",
                )


def _skill_md(skill: Skill, warn: Callable[[str, str], object]) -> str:
    frontmatter = spec_frontmatter(skill)
    if not skill.for_models:
        # Without this key, a model could start a skill that only a person may.
        frontmatter[BY_HAND_ONLY] = True
        warn(skill.slug, f"{BY_HAND_ONLY} is kept, although the specification lacks it")
    original = skill.extras.get("frontmatter", {})
    if dropped := original.keys() - frontmatter.keys() - {BY_HAND_ONLY}:
        keys = ", ".join(sorted(dropped))
        warn(
            skill.slug, f"these frontmatter keys are not valid, and are omitted: {keys}"
        )
    if len(skill.summary) > DESCRIPTION_LENGTH:
        warn(skill.slug, f"its summary is cut to {DESCRIPTION_LENGTH:,} characters")
    return render_skill_md(skill, frontmatter)
