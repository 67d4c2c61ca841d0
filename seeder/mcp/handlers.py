"""The responses to MCP requests for tools, prompts, resources and skills."""

import json
import mimetypes
from base64 import b64encode
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from typing import Any
from urllib.parse import quote, unquote

import mcp_types as types
from mcp.extensions.skills import types as extension
from mcp.server.context import ServerRequestContext

from seeder.catalogue import prompt, tools
from seeder.catalogue.listing import Page, page
from seeder.catalogue.reader import Reader
from seeder.catalogue.skills import SKILL_MD, as_text, skill_md
from seeder.catalogue.usage import Read, is_run_id
from seeder.errors import DamagedError, NotFoundError, RefusalError, SeederError
from seeder.log import get_logger
from seeder.mcp.counter import ReadCounter
from seeder.package.model import Skill, digests_of, file_digests
from seeder.package.render import spec_description, spec_frontmatter, spec_name
from seeder.store.lookup import read_sizes
from seeder.text import one_line, quoted

Context = ServerRequestContext[Any, Any]
Paging = types.PaginatedRequestParams | None
FileContents = types.TextResourceContents | types.BlobResourceContents

SCHEME = "skill://"
RUN_HEADER = "Seeder-Run"

MAX_INSTRUCTION_CHARACTERS = 4_096  # clients cut off the rest
# The SDK's client follows 100 pages, and a package has at most 100,000 skills.
SKILLS_PER_PAGE = 1_000
# The official TypeScript clients end a stdio session at a message of 10 MiB.
MAX_STDIO_BYTES = 10_000_000
MAX_PAGE_BYTES = 4_000_000  # a page of skills with many files ends early

# Python's built-in table, which unlike the system's is the same on every machine.
_MIME_TYPES = mimetypes.MimeTypes()
_MIME_TYPES.add_type("text/markdown", ".md")

_TOOL_DEFINITIONS = [
    types.Tool(
        name=tool.name,
        description=tool.description,
        input_schema=tool.schema,
        annotations=types.ToolAnnotations(read_only_hint=True, open_world_hint=False),
    )
    for tool in tools.TOOLS
]


@dataclass(frozen=True)
class Handlers:
    """One method for each MCP request. They block while they read the database."""

    reader: Reader
    counter: ReadCounter
    default_run: str | None

    def instructions(self) -> str:
        """Return the index. Inline text would go stale, since clients read it once."""
        try:
            skills = self.reader.listing().for_models
        except SeederError as error:
            _log(error)
            # A client that connects during an outage can still work after it.
            return prompt.INDEX_INTRODUCTION
        return prompt.index(skills, MAX_INSTRUCTION_CHARACTERS)

    def list_tools(self, context: Context, params: Paging) -> types.ListToolsResult:
        """List the two tools, or none while there are no skills."""
        has_skills = bool(self.reader.listing().skills)
        return types.ListToolsResult(tools=_TOOL_DEFINITIONS if has_skills else [])

    def call_tool(
        self, context: Context, params: types.CallToolRequestParams
    ) -> types.CallToolResult:
        """Run skills_list or skill_get, as `Catalogue.call` does."""
        tool = tools.tool_named(params.name)
        before_sending = partial(self._check_and_count, context)
        try:
            text = tools.call(self.reader, tool, params.arguments, before_sending)
        except SeederError as error:
            # A protocol error would not reach the model, but a result does.
            message = types.TextContent(text=message_for_client(error))
            return types.CallToolResult(content=[message], is_error=True)
        return types.CallToolResult(content=[types.TextContent(text=text)])

    def list_prompts(self, context: Context, params: Paging) -> types.ListPromptsResult:
        """List every skill as a prompt, including those that only people may pick."""
        skills, cursor = _page(list(self.reader.listing().skills.values()), params)
        prompts = [
            types.Prompt(
                name=skill.slug,
                title=one_line(skill.title, 200),
                description=spec_description(skill),
            )
            for skill in skills
        ]
        return types.ListPromptsResult(prompts=prompts, next_cursor=cursor)

    def get_prompt(
        self, context: Context, params: types.GetPromptRequestParams
    ) -> types.GetPromptResult:
        """Return a skill's SKILL.md as a message from the user."""
        skill = self.reader.find(params.name)
        text = tools.file_text(self.reader, skill, SKILL_MD)
        self._check_and_count(context, skill, text)
        message = types.PromptMessage(role="user", content=types.TextContent(text=text))
        return types.GetPromptResult(messages=[message])

    def list_resources(
        self, context: Context, params: Paging
    ) -> types.ListResourcesResult:
        """List the SKILL.md of each skill that a model may pick."""
        skills, cursor = _page(self.reader.listing().for_models, params)
        resources = [
            types.Resource(
                uri=_uri(skill),
                name=spec_name(skill.slug),
                description=spec_description(skill),
                mime_type="text/markdown",
            )
            for skill in skills
        ]
        return types.ListResourcesResult(resources=resources, next_cursor=cursor)

    def read_resource(
        self, context: Context, params: types.ReadResourceRequestParams
    ) -> types.ReadResourceResult:
        """Return the file at a skill://NAME/PATH address."""
        skill, path = self._resolve(params.uri)
        file = _file_contents(params.uri, path, self.reader.file(skill, path))
        self._check_and_count(context, skill, file.model_dump())
        return types.ReadResourceResult(contents=[file])

    def list_skills(
        self, context: Context, params: extension.ListSkillsRequestParams
    ) -> extension.ListSkillsResult:
        """List the skills for the Skills extension, leaving out damaged ones."""
        skills, cursor = _page(self.reader.listing().for_models, params)
        sizes = self._file_sizes(skills)
        entries = []
        page_bytes = 0
        for skill in skills:
            try:
                entry = _skill_entry(skill, sizes)
            except RefusalError as error:
                _log(error)
                continue
            entries.append(entry)
            page_bytes += len(entry.model_dump_json().encode())
            if page_bytes > MAX_PAGE_BYTES:
                cursor = skill.slug
                break
        return extension.ListSkillsResult(skills=entries, next_cursor=cursor)

    def get_skill(
        self, context: Context, params: extension.GetSkillRequestParams
    ) -> extension.GetSkillResult:
        """Describe one skill and its files for the Skills extension."""
        skill, path = self._resolve(params.uri)
        if path != SKILL_MD:
            raise NotFoundError(f"There is no valid skill at {quoted(params.uri)}.")
        entry = _skill_entry(skill, self._file_sizes([skill]))
        return extension.GetSkillResult(skill=entry)

    def _resolve(self, uri: str) -> tuple[Skill, str]:
        if not uri.startswith(SCHEME):
            raise NotFoundError(f"There is no resource {quoted(uri)}.")
        name, _, path = uri.removeprefix(SCHEME).partition("/")
        skill = self.reader.listing().find_by_spec_name(name)
        tools.require_for_models(skill, unquote(path))
        return skill, unquote(path)

    def _file_sizes(self, skills: Iterable[Skill]) -> dict[str, int]:
        digests = file_digests(skills)
        return self.reader.read(lambda transaction: read_sizes(transaction, digests))

    def _check_and_count(self, context: Context, skill: Skill, content: object) -> None:
        """Count a read of the skill, unless the transport cannot carry its content."""
        run = self.default_run
        if context.request is None:  # only HTTP has a request object
            _require_fit_for_stdio(content)
        elif header := context.request.headers.get(RUN_HEADER):
            run = header if is_run_id(header) else None
        self.counter.add(Read(self.reader.tenant, skill.slug, self.reader.agent, run))


def message_for_client(error: SeederError) -> str:
    """Log an error if it concerns the operator, and return what to tell the client."""
    _log(error)
    if isinstance(error, RefusalError):
        return str(error)
    # Any other error may name hosts, roles or tenants.
    return "The skills cannot be read just now. Try again shortly."


def _log(error: SeederError) -> None:
    if isinstance(error, DamagedError):
        get_logger().warning("skill_not_rendered", slug=error.slug)
    elif not isinstance(error, RefusalError):
        get_logger().error("read_failed", reason=str(error))


def _page(skills: Sequence[Skill], params: Paging) -> Page:
    return page(skills, SKILLS_PER_PAGE, params.cursor if params else None)


def _uri(skill: Skill, path: str = SKILL_MD) -> str:
    return f"{SCHEME}{spec_name(skill.slug)}/{quote(path)}"


def _file_contents(uri: str, path: str, content: bytes) -> FileContents:
    """Return a file as MCP carries it: as text if possible, and otherwise in base64."""
    # The slash keeps a name such as "data:x" from being read as a URL.
    mime_type, compression = _MIME_TYPES.guess_type("/" + path)
    text = as_text(content)
    if text is not None:
        return types.TextResourceContents(
            uri=uri, mime_type=mime_type or "text/plain", text=text
        )
    if compression or not mime_type:
        mime_type = "application/octet-stream"
    blob = b64encode(content).decode()
    return types.BlobResourceContents(uri=uri, mime_type=mime_type, blob=blob)


def _require_fit_for_stdio(content: object) -> None:
    size = len(json.dumps(content, ensure_ascii=False).encode())
    if size > MAX_STDIO_BYTES:
        raise RefusalError(
            f"This file needs a message of {size:,} bytes, and the limit "
            f"over stdio is {MAX_STDIO_BYTES:,}. Ask the user to get it with "
            "'seeder export', or to serve the skills with 'seeder serve --http'."
        )


def _skill_entry(skill: Skill, sizes: Mapping[str, int]) -> extension.Skill:
    """Describe a skill for the Skills extension. `sizes` is keyed by SHA-256."""

    def resource(path: str, digest: str, size: int) -> extension.SkillResource:
        uri = _uri(skill, path)
        return extension.SkillResource(uri=uri, digest=f"sha256:{digest}", size=size)

    content = skill_md(skill)
    resources = [resource(SKILL_MD, sha256(content).hexdigest(), len(content))]
    try:
        for path, digest in sorted(digests_of(skill).items()):
            resources.append(resource(path, digest, sizes[digest]))
        return extension.Skill(
            uri=_uri(skill), frontmatter=spec_frontmatter(skill), resources=resources
        )
    except (KeyError, ValueError):  # a file is gone, or the extension rejects the skill
        raise DamagedError(skill.slug) from None
