"""The files that are uploaded for a skill, checked against the API's rules."""

import json
import re
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from hashlib import sha256
from io import BytesIO
from posixpath import basename
from zipfile import BadZipFile, ZipFile

from seeder.catalogue.skills import SKILL_MD, skill_md
from seeder.package.model import Skill, digests_of
from seeder.package.render import spec_description, spec_name
from seeder.text import one_line, quoted

MAX_UPLOAD_BYTES = 30_000_000

_RESERVED_WORD = re.compile("anthropic|claude")
_XML_TAG = re.compile(r"</?[A-Za-z_][^<>]*>")
_ARCHIVE = re.compile(r"\.(zip|skill|jar|whl|tar|tgz|gz|bz2|xz|zst|7z|rar)\Z", re.I)

Files = list[tuple[str, bytes]]  # pairs of a path and its content


@dataclass(frozen=True)
class Bundle:
    """A skill that is ready to upload, unless it has `errors`."""

    slug: str
    skill_md: bytes
    digests: dict[str, str]  # the SHA-256 of each other file, by path
    content_hash: str
    errors: list[str]  # why the API would refuse it
    warnings: list[str]  # what was cut or left out

    def files(self, blobs: Mapping[str, bytes]) -> Files:
        """Return the files to upload. `blobs` holds their content, by SHA-256."""
        folder = spec_name(self.slug)
        others = [
            (f"{folder}/{path}", blobs[sha]) for path, sha in self.digests.items()
        ]
        return [(f"{folder}/{SKILL_MD}", self.skill_md), *others]

    def matches(self, archive: bytes) -> bool:
        """Return whether a downloaded zip archive holds exactly these files."""
        try:
            with ZipFile(BytesIO(archive)) as zipped:
                members = [each for each in zipped.infolist() if not each.is_dir()]
                if sum(member.file_size for member in members) > MAX_UPLOAD_BYTES:
                    return False
                # The files are either at the top, or in a folder named as the skill.
                at_top = SKILL_MD in zipped.namelist()
                folder = "" if at_top else f"{spec_name(self.slug)}/"
                digests = {
                    member.filename.removeprefix(folder): _sha256(zipped.read(member))
                    for member in members
                }
        except (BadZipFile, zlib.error):
            return False
        return _content_hash(digests) == self.content_hash


def make_bundle(skill: Skill, file_sizes: Mapping[str, int]) -> Bundle:
    """Prepare a skill for upload. `file_sizes` has its files' sizes, by SHA-256."""
    digests = {}
    warnings = []
    for path, digest in sorted(digests_of(skill).items()):
        if _ARCHIVE.search(path) or basename(path) == SKILL_MD:
            warnings.append(
                f"{quoted(path)} is left out, because the API accepts no archive and "
                "no second SKILL.md inside a skill"
            )
        else:
            digests[path] = digest
    length = len(spec_description(skill))
    if length < len(one_line(skill.summary)):
        warnings.append(f"the summary is cut to the API's limit, {length:,} characters")

    content = skill_md(skill)
    size = len(content) + sum(file_sizes[digest] for digest in digests.values())
    return Bundle(
        slug=skill.slug,
        skill_md=content,
        digests=digests,
        content_hash=_content_hash(digests | {SKILL_MD: _sha256(content)}),
        errors=list(_errors(skill, size, list(digests))),
        warnings=warnings,
    )


def _errors(skill: Skill, size: int, paths: list[str]) -> Iterator[str]:
    if word := _RESERVED_WORD.search(spec_name(skill.slug)):
        yield f"the API reserves the word {quoted(word[0])} in names; change the slug"
    if tag := _XML_TAG.search(spec_description(skill)):
        yield f"the API accepts no XML tag in a description; remove {quoted(tag[0])}"
    if size >= MAX_UPLOAD_BYTES:
        yield f"it has {size:,} bytes, and the API needs under {MAX_UPLOAD_BYTES:,}"
    for path in paths:
        # A multipart form escapes these, so the file would arrive under another name.
        if '"' in path or "\\" in path:
            yield f"the file name {quoted(path)} cannot be uploaded; rename the file"


def _content_hash(digests: Mapping[str, str]) -> str:
    return _sha256(json.dumps(digests, sort_keys=True).encode())


def _sha256(content: bytes) -> str:
    return sha256(content).hexdigest()
