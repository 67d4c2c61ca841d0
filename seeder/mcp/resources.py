"""Skills as skill:// resources, and the Skills extension that describes them."""

from collections.abc import Iterable, Mapping
from hashlib import sha256

import mcp_types as types
from mcp.extensions.skills import types as extension

from seeder.catalogue import tools
from seeder.catalogue.listing import Page, cursor_after, page
from seeder.catalogue.refusals import DamagedError, NotFoundError
from seeder.catalogue.served import Served, skill_md
from seeder.catalogue.skills import SKILL_MD, ListedSkill, ServedSkill, digests_of
from seeder.mcp.contents import split_uri, uri_of
from seeder.mcp.library import Context, Library
from seeder.package.model import Skill
from seeder.package.render import spec_description, spec_frontmatter, spec_name
from seeder.planning.digests import file_digests
from seeder.text import quoted

# The SDK's client follows 100 pages, and a package has at most 100,000 skills.
PAGE_SKILLS = 1_000
# A page of skills that have many files ends early, well within what stdio carries.
PAGE_BYTES = 4_000_000


def page_of(
    outlines: list[ListedSkill], asked: types.PaginatedRequestParams | None
) -> Page:
    cursor = asked.cursor if asked else None
    return page(outlines, PAGE_SKILLS, cursor)


def description(outline: ListedSkill) -> str:
    """As in the skill's SKILL.md."""
    skill = Skill(
        slug=outline.slug,
        title=outline.title,
        summary=outline.summary,
        instructions="",
        tools=[],
        extras={},
    )
    return spec_description(skill)


async def list_resources(
    library: Library, context: Context, asked: types.PaginatedRequestParams | None
) -> types.ListResourcesResult:
    listing = await library.ask(library.served.listing)
    found = page_of(listing.for_models, asked)
    resources = [
        types.Resource(
            uri=uri_of(outline.slug),
            name=spec_name(outline.slug),
            description=description(outline),
            mime_type="text/markdown",
        )
        for outline in found.outlines
    ]
    return types.ListResourcesResult(resources=resources, next_cursor=found.cursor)


async def read_resource(
    library: Library, context: Context, asked: types.ReadResourceRequestParams
) -> types.ReadResourceResult:
    skill, path = await _skill_and_path(library, asked.uri)
    file = await library.hand_out(context, skill, path)
    file.uri = asked.uri
    return types.ReadResourceResult(contents=[file])


async def list_skills(
    library: Library, context: Context, asked: extension.ListSkillsRequestParams
) -> extension.ListSkillsResult:
    return await library.ask(page_of_entries, library, asked)


async def get_skill(
    library: Library, context: Context, asked: extension.GetSkillRequestParams
) -> extension.GetSkillResult:
    skill, path = await _skill_and_path(library, asked.uri)
    if path != SKILL_MD:
        raise NotFoundError(f"There is no valid skill at {quoted(asked.uri)}.")
    sizes = await library.ask(_file_sizes, library.served, [skill])
    return extension.GetSkillResult(skill=_entry(skill, sizes))


def page_of_entries(
    library: Library, asked: extension.ListSkillsRequestParams
) -> extension.ListSkillsResult:
    served = library.served
    found = page_of(served.listing().for_models, asked)
    skills = served.whole(found.outlines)
    sizes = _file_sizes(served, skills)

    entries: dict[str, extension.Skill] = {}
    cursor = found.cursor
    room = PAGE_BYTES
    for skill in skills:
        try:
            entry = _entry(skill, sizes)
        except DamagedError as damage:
            library.note(damage)
            continue
        # Should a slug be the very name that was made up for another, it is its own.
        if entry.uri not in entries or skill.slug == spec_name(skill.slug):
            entries[entry.uri] = entry
        room -= len(entry.model_dump_json().encode())
        if room < 0:
            cursor = cursor_after(skill.slug)
            break
    return extension.ListSkillsResult(skills=list(entries.values()), next_cursor=cursor)


async def _skill_and_path(library: Library, uri: str) -> tuple[ServedSkill, str]:
    name, path = split_uri(uri)
    skill = await library.ask(library.served.find_by_spec_name, name)
    tools.require_for_models(skill, path)
    return skill, path


def _file_sizes(served: Served, skills: Iterable[ServedSkill]) -> dict[str, int]:
    """By digest."""
    return served.blob_sizes(file_digests(skills))


def _entry(skill: ServedSkill, sizes: Mapping[str, int]) -> extension.Skill:
    content = skill_md(skill)
    resources = [_resource(skill, SKILL_MD, sha256(content).hexdigest(), len(content))]
    try:
        for path, digest in sorted(digests_of(skill).items()):
            resources.append(_resource(skill, path, digest, sizes[digest]))
        return extension.Skill(
            uri=uri_of(skill.slug),
            frontmatter=spec_frontmatter(skill),
            resources=resources,
        )
    except (KeyError, ValueError):  # a file is gone, or the extension refuses the skill
        raise DamagedError(skill.slug) from None


def _resource(
    skill: ServedSkill, path: str, digest: str, size: int
) -> extension.SkillResource:
    uri = uri_of(skill.slug, path)
    return extension.SkillResource(uri=uri, digest=f"sha256:{digest}", size=size)
