"""skills_list and skill_get, as every kind of model is offered them."""

import json
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from seeder.catalogue import text
from seeder.catalogue.refusals import RefusalError
from seeder.catalogue.served import Served
from seeder.catalogue.skills import SKILL_MD, ServedSkill
from seeder.errors import SettingsError
from seeder.text import quoted

Api = Literal["anthropic", "openai", "openai-responses"]

LINES_A_PAGE = 50
FILES_NAMED = 200
# The most that `answer` gives of one file: about a quarter of a million tokens.
TEXT_BYTES = 2**20


class Tool(NamedTuple):
    name: str
    description: str
    arguments: dict[str, str]  # by name, what each is for; all are strings
    required: list[str]

    @property
    def schema(self) -> dict[str, Any]:
        properties = {
            name: {"type": "string", "description": purpose}
            for name, purpose in self.arguments.items()
        }
        return {
            "type": "object",
            "properties": properties,
            "required": list(self.required),
            "additionalProperties": False,
        }

    def definition(self, api: Api) -> dict[str, Any]:
        named = {"name": self.name, "description": self.description}
        if api == "anthropic":
            return {**named, "input_schema": self.schema}
        function = {**named, "parameters": self.schema}
        if api == "openai":
            return {"type": "function", "function": function}
        if api == "openai-responses":
            # Strict, which is that API's default, allows no optional argument.
            return {"type": "function", **function, "strict": False}
        raise SettingsError(
            f"the API must be anthropic, openai or openai-responses, not {api!r}"
        )

    def checked(self, arguments: object) -> dict[str, str]:
        """A model's arguments, as an object or as JSON text. Null means not given."""
        given = {}
        for name, value in self._as_mapping(arguments).items():
            if value is None:
                continue
            if name not in self.arguments:
                raise self._refusal(f"{_shown(name)} is not an argument")
            if not isinstance(value, str):
                raise self._refusal(f"The argument {quoted(name)} is not a string")
            given[name] = value
        for name in self.required:
            if name not in given:
                raise self._refusal(f"{quoted(name)} is a required argument")
        return given

    def _as_mapping(self, arguments: object) -> Mapping[Any, Any]:
        if isinstance(arguments, str):
            try:
                arguments = json.loads(arguments.strip() or "{}")
            except (ValueError, RecursionError):
                raise self._refusal("The arguments are not valid JSON") from None
        if arguments is None:
            return {}
        if not isinstance(arguments, Mapping):
            raise self._refusal("The arguments are not a JSON object")
        return arguments

    def _refusal(self, fault: str) -> RefusalError:
        names = " and ".join(self.arguments)
        return RefusalError(f"{fault}. {self.name} takes the strings {names}.")


# Some clients withhold a server's instructions, so these descriptions must be enough.
SKILLS_LIST = Tool(
    name="skills_list",
    description=(
        "List this deployment's skills, which are its instructions for particular "
        "tasks: slug, scope and summary. Look here before you start a task, and read "
        "a skill that fits with skill_get."
    ),
    arguments={
        "query": "The task, or a few words for it. The best matches come first.",
        "cursor": "To go on from an earlier page, the cursor that it gave.",
    },
    required=[],
)
SKILL_GET = Tool(
    name="skill_get",
    description=(
        "Read a skill, or one of its files. Do so before a task that the skill fits, "
        f"and follow it. skills_list finds skills. {text.LIMIT_OF_SKILLS}"
    ),
    arguments={
        "skill": "The skill's slug, or its exact title.",
        "file": "The path of a file of the skill, such as references/policy.md.",
    },
    required=["skill"],
)
TOOLS = (SKILLS_LIST, SKILL_GET)


def tool_named(name: str) -> Tool:
    for tool in TOOLS:
        if tool.name == name:
            return tool
    raise RefusalError(
        f"There is no tool {_shown(name)}. "
        "The tools for skills are skills_list and skill_get."
    )


def answer(served: Served, name: str, arguments: object) -> str:
    """The result of a tool call, for a model that takes only text."""
    tool = tool_named(name)
    given = tool.checked(arguments)
    if tool is SKILLS_LIST:
        return list_skills(served, given)
    skill = served.find(given["skill"])
    path = file_path(given.get("file"))
    require_for_models(skill, path)
    content = _text_of(served, skill, path)
    return "\n".join([content, *file_names(skill, path)])


def list_skills(served: Served, given: Mapping[str, str]) -> str:
    query = given.get("query", "")
    page = served.listing().search_page(query, LINES_A_PAGE, given.get("cursor"))
    if not page.outlines:
        return "No skill matches. Try other words, or no query."
    lines = [text.line(outline) for outline in page.outlines]
    if page.cursor:
        lines.append(
            "There are more: call again with the same query and the cursor "
            f"{json.dumps(page.cursor)}.\n"
        )
    return "".join(lines)


def file_path(typed: str | None) -> str:
    return (typed or SKILL_MD).removeprefix("./")


def require_for_models(skill: ServedSkill, path: str) -> None:
    """Its other files stay open, for a model that a person has given the skill."""
    if path == SKILL_MD and not skill.for_models:
        raise RefusalError(
            f"The skill {quoted(skill.slug)} is only for a person to pick. "
            "Go on without it."
        )


def file_names(skill: ServedSkill, path: str) -> list[str]:
    """The note that follows a SKILL.md that has files beside it. Else nothing."""
    files = skill.files
    if path != SKILL_MD or not files:
        return []
    lines = ["Files of this skill, which skill_get reads if you pass one as file:"]
    lines += files[:FILES_NAMED]
    if len(files) > FILES_NAMED:
        lines.append(f"and {len(files) - FILES_NAMED:,} more")
    return ["\n".join(lines)]


def _shown(name: object) -> str:
    """Anything but a string is shown by its type, since str() can raise."""
    if isinstance(name, str):
        return quoted(name)
    return f"<{type(name).__name__}>"


def _text_of(served: Served, skill: ServedSkill, path: str) -> str:
    if path != SKILL_MD and served.file_size(skill, path) > TEXT_BYTES:
        raise RefusalError(
            f"The file {quoted(path)} has over {TEXT_BYTES:,} bytes, which is too "
            "many to show. Go on without it, or ask the user for the part you need."
        )
    content = text.as_text(served.file(skill, path))
    if content is None:
        raise RefusalError(f"The file {quoted(path)} is not text, so it is not shown.")
    return content
