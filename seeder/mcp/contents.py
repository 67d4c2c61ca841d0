"""A skill's files as MCP carries them: under a skill:// URI, as text or in base64."""

import mimetypes
from base64 import b64encode
from urllib.parse import quote, unquote

from mcp_types import BlobResourceContents, TextResourceContents

from seeder.catalogue.refusals import NotFoundError
from seeder.catalogue.skills import SKILL_MD, ServedSkill
from seeder.catalogue.text import as_text
from seeder.package.render import spec_name
from seeder.text import quoted

Contents = TextResourceContents | BlobResourceContents

SCHEME = "skill://"

# Python's own table, which is the same on every machine.
_TYPES = mimetypes.MimeTypes()
_TYPES.add_type("text/markdown", ".md")


def contents(skill: ServedSkill, path: str, content: bytes) -> Contents:
    uri = uri_of(skill.slug, path)
    # With the slash, a name such as "data:x" is not taken for a URL.
    kind, compression = _TYPES.guess_type("/" + path)
    text = as_text(content)
    if text is not None:
        return TextResourceContents(uri=uri, mime_type=kind or "text/plain", text=text)
    if compression or not kind:
        kind = "application/octet-stream"
    blob = b64encode(content).decode()
    return BlobResourceContents(uri=uri, mime_type=kind, blob=blob)


def uri_of(slug: str, path: str = SKILL_MD) -> str:
    return f"{SCHEME}{spec_name(slug)}/{quote(path)}"


def split_uri(uri: str) -> tuple[str, str]:
    """The skill's name, and the path within it."""
    if not uri.startswith(SCHEME):
        raise NotFoundError(f"There is no resource {quoted(uri)}.")
    name, _, path = uri.removeprefix(SCHEME).partition("/")
    return name, unquote(path)
