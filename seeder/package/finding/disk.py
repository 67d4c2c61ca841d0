"""List folders and read files, within size limits."""

import json
import os
import re
from collections import UserDict
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from operator import attrgetter
from typing import Any, NamedTuple

from seeder.errors import PackageError
from seeder.package.problems import File, UnreadableError

DirEntry = os.DirEntry[str]

# Git ships neither of these, so they do not show that a folder's content has arrived.
_NOT_SHIPPED = (".git", ".DS_Store")
# What a volume, a file server or an archiver keeps for itself. Often it cannot be read.
_SYSTEM_FOLDERS = frozenset(
    [
        "lost+found",
        "System Volume Information",
        "$RECYCLE.BIN",
        "#recycle",
        "@eaDir",
        "__MACOSX",
    ]
)
# What a checkout without Git LFS has in place of each large file.
_LFS_POINTER = b"version https://git-lfs.github.com/spec/v1"
LFS_ADVICE = "run 'git lfs pull' where the package is checked out"
_UNSTORABLE = "[\x00-\x1f\ud800-\udfff]"


class Hashed(NamedTuple):
    """A file whose content stays on disk."""

    path: str
    digest: str  # SHA-256
    size: int
    executable: bool
    is_lfs_pointer: bool  # whether it only stands in for a file that was not fetched


class Blobs(UserDict[str, Any]):
    """The content of bundled files by SHA-256. Each lookup reads the file again."""

    def __init__(self, files: Iterable[Hashed] = ()) -> None:
        super().__init__({file.digest: file for file in files})
        self._working_folder = os.getcwd() if self.data else ""

    def __getitem__(self, digest: str) -> bytes:
        """Raises `PackageError` if the file is no longer what the checksum covers."""
        hashed = self.data[digest]
        path = os.path.join(self._working_folder, hashed.path)
        with suppress(OSError), open(path, "rb") as file:
            content = file.read(hashed.size + 1)
            if sha256(content).hexdigest() == digest:
                return content
        message = "changed meanwhile, or can no longer be read; run the command again"
        raise PackageError([File(hashed.path).at().problem("error", message)])


def unreadable(path: str, message: str) -> UnreadableError:
    """Return the error to raise about a whole file or folder."""
    return UnreadableError(File(path).at(), message)


def children(folder: str) -> list[DirEntry]:
    """Return a folder's entries, sorted by name, without the system's own folders."""
    with os.scandir(folder) as entries:
        ours = (entry for entry in entries if entry.name not in _SYSTEM_FOLDERS)
        return sorted(ours, key=attrgetter("name"))


def shipped(entries: list[DirEntry]) -> list[DirEntry]:
    """Leave out what even a failed mount or a missing submodule may hold."""
    # The mount of an empty ConfigMap holds only `..data` and `..<time>`.
    return [
        entry
        for entry in entries
        if entry.name not in _NOT_SHIPPED and not entry.name.startswith("..")
    ]


def by_usual_name(entries: list[DirEntry]) -> dict[str, list[DirEntry]]:
    """Group the spellings of each name: `Skills.yml` is a spelling of `skills.yaml`.

    Dotfiles are left out. That also hides a ConfigMap's second copy of each file.
    """
    spellings: dict[str, list[DirEntry]] = {}
    for entry in (each for each in entries if not each.name.startswith(".")):
        name = re.sub(r"\.yml$", ".yaml", entry.name.lower())
        spellings.setdefault(name, []).append(entry)
    return spellings


def only(spellings: list[DirEntry]) -> DirEntry:
    """Return the one spelling of a file's name, and refuse two or more."""
    first, *others = spellings
    if others:
        names = " and ".join(entry.name for entry in others)
        raise unreadable(first.path, f"is also there as {names}; keep one of them")
    return first


def is_folder(entry: DirEntry) -> bool:
    """Like `is_dir`, except that a link to itself gives false instead of an error."""
    return os.path.isdir(entry) if entry.is_symlink() else entry.is_dir()


def check_name(path: str) -> None:
    """Refuse a file or folder whose name the database cannot store."""
    if not path.isprintable() and re.search(_UNSTORABLE, os.path.basename(path)):
        message = "the name has a control character or is not UTF-8; rename it"
        raise unreadable(path, message)


def read_text(entry: DirEntry, limit: int, too_large: str) -> File:
    """Read a text file. One of over `limit` bytes gets the message `too_large`."""
    _check_file(entry, limit, too_large)
    with open(entry, "rb", buffering=0) as file:
        return decode(entry.path, file.readall())


def hash_file(entry: DirEntry, limit: int, too_large: str) -> Hashed:
    """Hash a file as a stream. One of over `limit` bytes gets `too_large`."""
    _check_file(entry, limit, too_large)
    with open(entry, "rb", buffering=0) as file:
        start = file.read(2**18)
        digest = sha256(start)
        while chunk := file.read(2**18):
            digest.update(chunk)
        return Hashed(
            path=entry.path,
            digest=digest.hexdigest(),
            size=file.tell(),
            executable=bool(entry.stat().st_mode & 0o111),
            is_lfs_pointer=_is_pointer(start),
        )


def _is_pointer(content: bytes) -> bool:
    """Git LFS limits a pointer to less than 1,024 bytes."""
    return content.startswith(_LFS_POINTER) and len(content) < 1024


def _check_file(entry: DirEntry, limit: int, too_large: str) -> None:
    if not entry.is_file():
        raise unreadable(entry.path, "is a link to nothing, or is not an ordinary file")
    if entry.stat().st_size > limit:
        raise unreadable(entry.path, too_large)


def decode(path: str, data: bytes) -> File:
    """Return a file's text, with plain newlines and without a byte order mark."""
    if _is_pointer(data):
        raise unreadable(path, f"is only a Git LFS pointer; {LFS_ADVICE}")
    try:
        # YAML allows the same encodings as JSON.
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        readable = error.object[: error.start].decode(error.encoding, "replace")
        raise UnreadableError(
            File(path, readable).at(len(readable)),
            f"byte 0x{error.object[error.start]:02X} is not valid "
            f"{error.encoding.upper()}; save the file in the UTF-8 encoding",
        ) from None
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    file = File(path, text)
    if "\0" in text:
        raise UnreadableError(
            file.at(text.index("\0")),
            "a NUL character cannot be stored; remove it and save as UTF-8",
        )
    return file
