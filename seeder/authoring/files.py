"""Write a set of files so that either all of them change or none does."""

import os
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from seeder.errors import SettingsError
from seeder.package.finding.disk import by_usual_name, children
from seeder.package.finding.folders import Folder
from seeder.package.model import Skill, digests_of


@dataclass(frozen=True)
class Content:
    """The content of a file to write: bytes, text, or the path of a file to copy."""

    data: bytes | str | Path
    executable: bool = False

    def read(self) -> bytes:
        if isinstance(self.data, Path):
            return self.data.read_bytes()
        if isinstance(self.data, str):
            return self.data.encode()
        return self.data


Files = dict[str, Content]  # by relative path, with "/" between folders


def inside(folder: str, files: Files) -> Files:
    """Return the same files with `folder` in front of each path."""
    return {f"{folder}/{path}": content for path, content in files.items()}


def folder_files(folder: Folder) -> Files:
    """Return the SKILL.md and the bundled files of a skill folder."""
    files = {"SKILL.md": Content(Path(folder.skill_md.path))}
    for name, file in folder.bundled.items():
        files[name] = Content(Path(file.path), file.executable)
    return files


def skill_files(skill: Skill, skill_md: str, blobs: Mapping[str, bytes]) -> Files:
    """Return a skill as a folder. `blobs` has its bundled files, by SHA-256."""
    executable = skill.extras.get("executable", ())
    bundled = {
        path: Content(blobs[digest], path in executable)
        for path, digest in digests_of(skill).items()
    }
    return bundled | {"SKILL.md": Content(skill_md)}


def names_on_disk(folder: Path) -> dict[str, str]:
    """Map each usual name to its spelling in `folder`, as skills.yaml to Skills.yml."""
    if not folder.is_dir():
        return {}
    found = by_usual_name(children(str(folder)))
    return {name: entries[0].name for name, entries in found.items()}


def write(folder: Path, files: Files, targets: Iterable[str]) -> None:
    """Do what `writing` does, for a caller that has nothing to check afterwards."""
    with writing(folder, files, targets):
        pass


@contextmanager
def writing(folder: Path, files: Files, targets: Iterable[str]) -> Iterator[None]:
    """Write `files` in `folder`, and undo that if the `with` block raises.

    `targets` are the files and folders to replace, and must cover all of `files`. A
    target folder is replaced whole, and a target with no new content is deleted. A
    target file keeps its mode.
    The files are first written to a hidden folder, and then renamed into place.
    """
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with (
            TemporaryDirectory(prefix=".seeder-", dir=folder) as temporary,
            ExitStack() as undo,
        ):
            new = Path(temporary, "new")
            _create(new, files)
            moved = {_highest_missing(folder, Path(target)) for target in targets}
            for number, path in enumerate(sorted(moved)):
                if (folder / path).is_file() and (new / path).is_file():
                    shutil.copymode(folder / path, new / path)
                backup = Path(temporary, f"old-{number}")
                _move_with_undo(folder / path, backup, undo)
                _move_with_undo(new / path, folder / path, undo)
            yield
            undo.pop_all()
            # If Ctrl-C interrupts this, TemporaryDirectory still deletes the rest.
            shutil.rmtree(temporary, ignore_errors=True)
    except OSError as error:
        raise SettingsError(f"cannot write in {folder}: {error.strerror}") from None


def _create(folder: Path, files: Files) -> None:
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        # The umask still applies. Two names that the disk takes for one are an error.
        path.touch(0o777 if content.executable else 0o666, exist_ok=False)
        path.write_bytes(content.read())


def _highest_missing(folder: Path, path: Path) -> Path:
    """If a target's parent folders do not exist yet, they are moved in with it."""
    while not (folder / path.parent).exists():
        path = path.parent
    return path


def _move_with_undo(source: Path, target: Path, undo: ExitStack) -> None:
    # The undo is registered first, because Ctrl-C can come between any two lines.
    undo.callback(_move, target, source)
    _move(source, target)


def _move(source: Path, target: Path) -> None:
    if os.path.lexists(source):
        source.rename(target)
