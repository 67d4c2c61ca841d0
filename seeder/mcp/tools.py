"""skills_list and skill_get over MCP, which unlike `Catalogue.call` takes any file."""

import mcp_types as types
from mcp.shared.exceptions import MCPError

from seeder.catalogue import tools
from seeder.catalogue.refusals import RefusalError, bad_cursor
from seeder.catalogue.skills import ServedSkill
from seeder.mcp.library import Context, Library

_DEFINITIONS = [
    types.Tool(
        name=tool.name,
        description=tool.description,
        input_schema=tool.schema,
        annotations=types.ToolAnnotations(read_only_hint=True, open_world_hint=False),
    )
    for tool in tools.TOOLS
]


async def list_tools(
    library: Library, context: Context, asked: types.PaginatedRequestParams | None
) -> types.ListToolsResult:
    if asked and asked.cursor:  # there is only one page
        raise bad_cursor(asked.cursor)
    listing = await library.ask(library.served.listing)
    if not listing.outlines:
        return types.ListToolsResult(tools=[])
    return types.ListToolsResult(tools=_DEFINITIONS)


async def call_tool(
    library: Library, context: Context, asked: types.CallToolRequestParams
) -> types.CallToolResult:
    tool = tools.tool_named(asked.name)
    # From here on a failure is a result, since only a result reaches the model.
    try:
        given = tool.checked(asked.arguments)
        if tool is tools.SKILLS_LIST:
            content = await _skills_list(library, given)
        else:
            content = await _skill_get(library, context, given)
    except RefusalError as refusal:
        library.note(refusal)
        return _failure(str(refusal))
    except MCPError as error:
        return _failure(error.message)
    return types.CallToolResult(content=content)


async def blocks(
    library: Library, context: Context, skill: ServedSkill, path: str
) -> list[types.ContentBlock]:
    """One file of the skill. After its SKILL.md come the names of the others."""
    file = await library.hand_out(context, skill, path)
    if isinstance(file, types.BlobResourceContents):
        return [types.EmbeddedResource(resource=file)]
    parts = [file.text, *tools.file_names(skill, path)]
    return [types.TextContent(text=part) for part in parts]


async def _skills_list(
    library: Library, given: dict[str, str]
) -> list[types.ContentBlock]:
    lines = await library.ask(tools.list_skills, library.served, given)
    return [types.TextContent(text=lines)]


async def _skill_get(
    library: Library, context: Context, given: dict[str, str]
) -> list[types.ContentBlock]:
    skill = await library.find(given["skill"])
    path = tools.file_path(given.get("file"))
    tools.require_for_models(skill, path)
    return await blocks(library, context, skill, path)


def _failure(message: str) -> types.CallToolResult:
    content: list[types.ContentBlock] = [types.TextContent(text=message)]
    return types.CallToolResult(content=content, is_error=True)
