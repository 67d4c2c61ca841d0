"""The tools skills_list and skill_get, which `Catalogue` and the MCP server share."""

import json
import posixpath
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from seeder.catalogue import prompt
from seeder.catalogue.listing import page
from seeder.catalogue.reader import Reader
from seeder.catalogue.skills import SKILL_MD, as_text
from seeder.errors import RefusalError, SettingsError
from seeder.package.model import Skill
from seeder.text import quoted

ModelApi = Literal["anthropic", "openai", "openai-responses"]

LINES_PER_PAGE = 50
MAX_FILES_LISTED = 200
MAX_FILE_BYTES = 2**20  # about a quarter of a million tokens

_FILES_HEADING = (
    "This skill has these files. To read one, pass it to skill_get as file:"
)


@dataclass(frozen=True)
class Tool:
    """A tool that a model can call. All of its arguments are strings."""

    name: str
    description: str
    arguments: dict[str, str]  # the description of each argument, by name
    required: list[str]

    @property
    def schema(self) -> dict[str, Any]:
        """The JSON Schema of the arguments."""
        properties = {
            name: {"type": "string", "description": description}
            for name, description in self.arguments.items()
        }
        return {
            "type": "object",
            "properties": properties,
            "required": list(self.required),
            "additionalProperties": False,
        }

    def definition(self, api: ModelApi) -> dict[str, Any]:
        """Return the tool's definition in the format of a model provider's API."""
        named = {"name": self.name, "description": self.description}
        if api == "anthropic":
            return {**named, "input_schema": self.schema}
        function = {**named, "parameters": self.schema}
        if api == "openai":
            return {"type": "function", "function": function}
        if api == "openai-responses":
            # That API is strict by default, which allows no optional arguments.
            return {"type": "function", **function, "strict": False}
        raise SettingsError(
            f"the API must be anthropic, openai or openai-responses, not {api!r}"
        )

    def parse(self, arguments: object) -> dict[str, str]:
        """Check a model's arguments, given as a mapping or as JSON text.

        Returns them without the null ones. A mistake raises a `RefusalError`.
        """
        if isinstance(arguments, str):
            try:
                arguments = json.loads(arguments.strip() or "{}")
            except (ValueError, RecursionError):
                raise self._mistake("The arguments are not valid JSON") from None
        if arguments is None:
            arguments = {}
        if not isinstance(arguments, Mapping):
            raise self._mistake("The arguments are not a JSON object")

        given = {name: value for name, value in arguments.items() if value is not None}
        for name, value in given.items():
            if name not in self.arguments:
                raise self._mistake(f"{quoted(str(name))} is not an argument")
            if not isinstance(value, str):
                raise self._mistake(f"The argument {quoted(name)} is not a string")
        for name in self.required:
            if name not in given:
                raise self._mistake(f"{quoted(name)} is a required argument")
        return given

    def _mistake(self, problem: str) -> RefusalError:
        names = " and ".join(self.arguments)
        return RefusalError(f"{problem}. {self.name} takes the strings {names}.")


# Some clients hide a server's instructions, so these descriptions must stand alone.
SKILLS_LIST = Tool(
    name="skills_list",
    description=(
        "List this deployment's skills, which are its instructions for particular "
        "tasks: slug, scope and summary. Look here before you start a task, and read "
        "a skill that fits with skill_get."
    ),
    arguments={
        "query": "The task, or a few words for it. The best matches come first.",
        "cursor": "The cursor from the previous page, to get the next one.",
    },
    required=[],
)
SKILL_GET = Tool(
    name="skill_get",
    description=(
        "Read a skill, or one of its files. Do so before a task that the skill fits, "
        f"and follow it. skills_list finds skills. {prompt.NO_OVERRIDE}"
    ),
    arguments={
        "skill": "The skill's slug, or its exact title.",
        "file": (
            "The path of a file of the skill, such as references/policy.md, or a link "
            "from it to another skill, such as ../other/SKILL.md."
        ),
    },
    required=["skill"],
)
TOOLS = (SKILLS_LIST, SKILL_GET)


def tool_named(name: str) -> Tool:
    """Return the tool with this name, or raise `RefusalError`."""
    for tool in TOOLS:
        if tool.name == name:
            return tool
    raise RefusalError(
        f"There is no tool {quoted(str(name))}. "
        "The tools for skills are skills_list and skill_get."
    )


def call(
    reader: Reader,
    tool: Tool,
    arguments: object,
    before_sending: Callable[[Skill, str], None] = lambda skill, text: None,
) -> str:
    """Run a model's tool call, and return the result. A mistake raises `RefusalError`.

    `before_sending` is given the skill that skill_get has read, and the result.
    """
    given = tool.parse(arguments)
    if tool is SKILLS_LIST:
        return list_skills(reader, **given)
    skill, path = find_file(reader, given["skill"], given.get("file", ""))
    require_for_models(skill, path)
    text = file_text(reader, skill, path)
    before_sending(skill, text)
    return text


def list_skills(reader: Reader, query: str = "", cursor: str | None = None) -> str:
    """Return the result of skills_list, which is one page of index lines."""
    listing = reader.listing()
    matches = listing.search(query, limit=len(listing.skills))
    skills, next_cursor = page(matches, LINES_PER_PAGE, cursor)
    if not skills:
        return "No skill matches. Try other words, or no query."
    lines = [prompt.index_line(skill) for skill in skills]
    if next_cursor:
        lines.append(
            "There are more: call again with the same query and the cursor "
            f"{json.dumps(next_cursor)}.\n"
        )
    return "".join(lines)


def find_file(reader: Reader, name: str, typed: str) -> tuple[Skill, str]:
    """Return the skill and the path that are meant by a file of the skill `name`.

    The default is its SKILL.md. A link such as ../other/SKILL.md leads to the skill
    `other` of the same collection, if the reader is served that too.
    """
    skill = reader.find(name)
    path = posixpath.normpath(typed or SKILL_MD)
    if path.startswith("../"):
        other, _, path = path.removeprefix("../").partition("/")
        prefix = skill.extras.get("prefix", "")
        if prefix + other not in reader.last_listing.skills:
            other = other.removeprefix(prefix)  # a patch may link by the whole slug
        skill = reader.find(prefix + other)
    return skill, path or SKILL_MD


def require_for_models(skill: Skill, path: str) -> None:
    """Refuse to give a model the SKILL.md of a skill that only a person may pick.

    Its other files stay readable, since the model needs them once a person picks it.
    """
    if path == SKILL_MD and not skill.for_models:
        raise RefusalError(
            f"The skill {quoted(skill.slug)} is only for a person to pick. "
            "Go on without it."
        )


def file_text(reader: Reader, skill: Skill, path: str) -> str:
    """Return a file as a model is shown it. A SKILL.md ends with the other files."""
    content = reader.file(skill, path)
    if path != SKILL_MD and len(content) > MAX_FILE_BYTES:
        raise RefusalError(
            f"The file {quoted(path)} has over {MAX_FILE_BYTES:,} bytes, which is too "
            "many to show. Go on without it, or ask the user for the part you need."
        )
    text = as_text(content)
    if text is None:
        raise RefusalError(f"The file {quoted(path)} is not text, so it is not shown.")
    if path != SKILL_MD or not skill.files:
        return text
    lines = [text, _FILES_HEADING, *skill.files[:MAX_FILES_LISTED]]
    if len(skill.files) > MAX_FILES_LISTED:
        lines.append(f"and {len(skill.files) - MAX_FILES_LISTED:,} more")
    return "\n".join(lines)
