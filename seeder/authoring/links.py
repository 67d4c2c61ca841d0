"""Find the files that a skill's Markdown sends its reader to.

There are three ways to do that: a link, a `references/` path in the prose, and a
command that runs a file in `scripts/`. Skills also quote all three as examples, and
whatever may be an example is left out.
"""

import posixpath
import re
from collections.abc import Callable, Iterator
from urllib.parse import unquote

import pyromark

# The ending must be a usual one, because example.ai is a web address.
_RELATIVE_FILE = re.compile(
    r"(?!/|path/to/|[\w.-]+\.[a-z]+/)[\w ./-]*\w\."
    r"(?i:md|mdx|txt|pdf|html|csv|json|ya?ml|toml|xml|sql|py|sh|[cm]?js|ts"
    r"|png|jpe?g|gif|svg|docx|xlsx|pptx)"
)
_REST_OF_PATH = r"[\w./%-]*\w(?![\w/*{<\[$-]|\.[\w*{<])"  # not the start of a pattern
_REFERENCE = re.compile(rf"(?<![^\s(\"'])(?:\./)?(references/{_REST_OF_PATH})")
_COMMAND = re.compile(
    r"(?m)(?:\b(?:python3?|bash|sh|node|tsx|[Rr]un)\s+(?:\./)?"
    r"|^[ $]*\./"
    r"|\{(?:baseDir|CLAUDE_SKILL_DIR)\}/)"  # what some hosts call the skill's folder
    rf"(scripts/{_REST_OF_PATH})"
)
# These also find examples, but are far faster than the parser. If all that they find
# exists, as it usually does, the text need not be parsed.
_MAYBE_LINK = re.compile(r"\][(:]\s*<?((?<=<)[^>\n]+|[^\s)]+)")
_MAYBE_MENTIONS = [
    re.compile(rf"{name}/[\w./%-]*\w") for name in ("references", "scripts")
]
_FOR_EXAMPLE = (
    r"examples?|e\.g|for instance|such as|beispiele?|z\. ?b|exemples?|e[jx]emplos?"
    r"|esempio|(?:на)?пример|[示範范]?例[如子]?|例えば|比如|예시?"
)
# After one of these words, a path may be an example, a file to make, or somewhere else.
# Any word in another script may mean the same.
_DOUBTFUL = re.compile(
    rf"(?i)(?<![\w/-])(?:(?:{_FOR_EXAMPLE}|like|create|add|write|save|cd)(?![\w/-])"
    r"|[^\W\x00-\x7f])"
)
# The start of a link that is called an example. Without this, the rest is plain text.
_EXAMPLE_LINK = re.compile(rf"(?i)(?:{_FOR_EXAMPLE})[.,:，： ]*\[")
_ANOTHER_SKILL = re.compile(r"(?i)(?<![\w/-])(?<!this\s)(?<!the\s)skills?\b(?!\.md)")
_SAMPLE_STARTS = [
    {"Start": {"CodeBlock": {"Fenced": name}}} for name in ("md", "markdown")
]


def missing_files(markdown: str, exists: Callable[[str], bool]) -> dict[str, str]:
    """Map each reference to a missing file, as it is written, to the file's path."""

    def is_missing(link: str) -> bool:
        path = _path_of(link)
        return bool(_RELATIVE_FILE.fullmatch(path)) and not exists(path)

    found: list[str] = []
    if any(map(is_missing, _MAYBE_LINK.findall(markdown))):
        found += _links(markdown)
    if any(
        is_missing(path) for each in _MAYBE_MENTIONS for path in each.findall(markdown)
    ):
        found += _mentions(markdown)
    return {link: _path_of(link) for link in found if is_missing(link)}


def _path_of(link: str) -> str:
    return posixpath.normpath(unquote(re.split("[#?]", link)[0]))


def _links(markdown: str) -> Iterator[str]:
    """Yield the target of each link, image and link definition."""
    for definition in pyromark.reference_definitions(markdown).values():
        yield definition["dest"]
    for event in pyromark.events(_EXAMPLE_LINK.sub("", markdown)):
        match event:
            case {"Start": {"Link": link} | {"Image": link}}:
                yield link["dest_url"]


def _mentions(markdown: str) -> Iterator[str]:
    """Yield each path in the prose or in a command that is surely the skill's own."""
    text = ""  # what has been read of a paragraph, list item, table row or code block
    before_link = ""  # A link's own text is only a label, and is dropped again.
    in_examples = False  # whether a line such as "Examples:" has introduced this list
    in_sample = False  # whether this code block quotes another Markdown document
    for event in pyromark.events(markdown, options=pyromark.Options.ENABLE_TABLES):
        match event:
            case {"Text": str(piece)} | {"Code": str(piece)}:
                text += piece + "\n"
            case {"Start": {"Link": _} | {"Image": _}}:
                before_link = text
            case {"End": "Link" | "Image"}:
                text = before_link
            case {"End": "CodeBlock"}:
                if not in_sample:  # After `cd`, a command runs in another folder.
                    yield from _COMMAND.findall(text.partition("cd ")[0])
                text = ""
                in_examples = False
            case {"End": {"List": _} | {"Heading": _}}:
                text = ""
                in_examples = False
            case {"End": "Paragraph" | "Item" | "TableRow"} | {
                "Start": {"List": _} | {"CodeBlock": _}
            }:
                if text.endswith((":\n", "：\n")) and _DOUBTFUL.search(text):
                    in_examples = True
                if "/" in text and not in_examples and not _ANOTHER_SKILL.search(text):
                    certain = _DOUBTFUL.split(text)[0]
                    yield from _REFERENCE.findall(certain) + _COMMAND.findall(certain)
                text = ""
                in_sample = event in _SAMPLE_STARTS
