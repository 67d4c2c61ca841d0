"""A skill as the files that are uploaded, and what the API would say against them."""

import json
import re
import zlib
from collections.abc import Iterator, Mapping
from hashlib import sha256
from io import BytesIO
from posixpath import basename
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

from seeder.catalogue.skills import SKILL_MD, digests_of
from seeder.package.model import Skill
from seeder.package.render import spec_description, spec_name, spec_skill_md
from seeder.text import one_line, quoted

UPLOAD_BYTES = 30_000_000

_RESERVED_WORD = re.compile("anthropic|claude")
_XML_TAG = re.compile(r"</?[A-Za-z_][^<>]*>")
_ARCHIVE = re.compile(r"\.(zip|skill|jar|whl|tar|tgz|gz|bz2|xz|zst|7z|rar)\Z", re.I)

Files = list[tuple[str, bytes]]


class Bundle(NamedTuple):
    skill: Skill
    name: str
    skill_md: bytes
    digests: dict[str, str]  # the SHA-256 of each other file, by path
    content_hash: str
    refusals: list[str]
    warnings: list[str]

    def files(self, contents: Mapping[str, bytes]) -> Files:
        """`contents` holds the other files, by SHA-256."""
        files = [(f"{self.name}/{SKILL_MD}", self.skill_md)]
        for path, digest in self.digests.items():
            files.append((f"{self.name}/{path}", contents[digest]))
        return files

    def is_in(self, archive: bytes) -> bool:
        """Whether a downloaded version holds exactly these files."""
        try:
            with ZipFile(BytesIO(archive)) as zipped:
                size = sum(member.file_size for member in zipped.infolist())
                if size > UPLOAD_BYTES:
                    return False
                digests = _digests_in(zipped, self.name)
        except (BadZipFile, zlib.error):
            return False
        return _hash(digests) == self.content_hash


def make_bundle(skill: Skill, file_sizes: Mapping[str, int]) -> Bundle:
    digests = {}
    warnings = []
    for path, digest in sorted(digests_of(skill).items()):
        if reason := _why_left_out(path):
            warnings.append(f"{quoted(path)} is left out, as {reason}")
        else:
            digests[path] = digest

    description = spec_description(skill)
    if len(description) < len(one_line(skill.summary)):
        limit = f"{len(description):,} characters"
        warnings.append(f"the description is cut to the API's limit of {limit}")

    name = spec_name(skill.slug)
    skill_md = spec_skill_md(skill).encode()
    size = len(skill_md) + sum(file_sizes[digest] for digest in digests.values())
    return Bundle(
        skill=skill,
        name=name,
        skill_md=skill_md,
        digests=digests,
        content_hash=_hash(digests | {SKILL_MD: sha256(skill_md).hexdigest()}),
        refusals=list(_refusals(name, description, size, list(digests))),
        warnings=warnings,
    )


def _why_left_out(path: str) -> str | None:
    if _ARCHIVE.search(path):
        return "the API takes no archive inside a skill"
    if basename(path) == SKILL_MD:
        return "the API takes only one SKILL.md in a skill"
    return None


def _refusals(
    name: str, description: str, size: int, paths: list[str]
) -> Iterator[str]:
    if word := _RESERVED_WORD.search(name):
        yield f"the API reserves the word {quoted(word[0])} in names; change the slug"
    if tag := _XML_TAG.search(description):
        yield f"the API takes no XML tag in a description; remove {quoted(tag[0])}"
    if size >= UPLOAD_BYTES:
        yield f"it has {size:,} bytes, and the API takes less than {UPLOAD_BYTES:,}"
    for path in paths:
        # A multipart form escapes these, so the file would arrive under another name.
        if '"' in path or "\\" in path:
            yield f"an upload cannot name the file {quoted(path)}; rename it"


def _digests_in(zipped: ZipFile, name: str) -> dict[str, str]:
    """By path. The files may lie at the top, or in a folder called `name`."""
    folder = f"{name}/"
    if SKILL_MD in zipped.namelist():
        folder = ""
    digests = {}
    for member in zipped.infolist():
        if not member.is_dir():
            path = member.filename.removeprefix(folder)
            digests[path] = sha256(zipped.read(member)).hexdigest()
    return digests


def _hash(digests: Mapping[str, str]) -> str:
    return sha256(json.dumps(digests, sort_keys=True).encode()).hexdigest()
