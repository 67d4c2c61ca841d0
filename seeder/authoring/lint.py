"""`seeder lint`: find skills that can be seeded, but are unlikely to work.

Each rule is a method that yields what it finds. A false alarm is a bug, so a rule
stays silent when in doubt.
"""

import fnmatch
import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property, partial
from pathlib import Path

import yaml

from seeder.authoring import starter
from seeder.authoring.links import missing_files
from seeder.authoring.similarity import find_typos, go_opposite_ways, summary_words
from seeder.catalogue.search import SearchIndex
from seeder.errors import Problem, SettingsError
from seeder.package.finding.disk import decode
from seeder.package.load import load_as_written, read_requests
from seeder.package.merging.entries import Declaration, Entry
from seeder.package.model import digests_of
from seeder.package.problems import File, Place, raising_errors
from seeder.package.source import Source, StrPath, read_source
from seeder.text import composed, counted, listed, nearest, quoted

# The limits of MCP's Skills extension. Both include the SKILL.md.
MOST_FILES = 512
MOST_BYTES = 16 * 2**20
FIRST_RESULTS = 3

# Punctuation around nothing or a word like TODO, one "TODO: …" line, filler Latin, or
# what a template says about writing the skill.
_PLACEHOLDER = re.compile(
    r"[-\s.…?_*#\[(<]*+(?:"
    r"(?i:todo|to do|tbd|tba|fixme|wip|xxx+|n/a|placeholder|coming soon|change ?me)?"
    r"[-\s.…?!_*:\])>]*"
    r"|(?:TODO|TBD|FIXME) ?(?::|- )[^\n]*\s*"
    r"|(?i:lorem ipsum(?: dolor[\w\s,.]*)?)[\s.…]*"
    r"|(?i:(?:replace (?:this )?with )?(?:an? )?(?:brief |short |clear )?"
    r"description of (?:what )?(?:the|this|your) skill\b)[^\n]*\s*"
    r"|(?i:insert instructions (?:below|here))[\s.…:\])>]*"
    r")"
)
_STARTER_SKILL = yaml.load(starter.SKILLS, yaml.CSafeLoader)["skills"][0]

# Bundled Markdown whose links are meant for a document that will be made from it.
_SAMPLE = re.compile(r"(?i)^assets/|template|example|sample")
# A skill's ref may have any character, but in a list of tools a quote or a comma is a
# remnant of another format.
_KNOWN_REF = re.compile(r"[\w@.:+-]+/[\w@.:+-]+")


@dataclass(frozen=True)
class Finding:
    """Something that will probably keep a skill from working, and how to fix it."""

    file: str
    line: int
    column: int
    rule: str
    skill: str  # the slug
    message: str
    fix: str
    excerpt: str  # the line of the file

    def as_problem(self) -> Problem:
        """Return the finding as a warning, in the form that `validate` reports."""
        return Problem(
            file=self.file,
            line=self.line,
            column=self.column,
            severity="warning",
            subject=f"skill {quoted(self.skill)}",
            message=f"{self.message}; {self.fix} [{self.rule}]",
            excerpt=self.excerpt,
        )


def lint(
    package: StrPath, *, tools: Iterable[str] = (), all_layers: bool = False
) -> list[Finding]:
    """Return the findings for the package in a folder, in the order of its files.

    `tools` are the refs of the tools that exist, as far as they are known. With
    `all_layers`, the text of inherited and included skills is checked too. Needs no
    database, and variables need not be set. Raises `PackageError` if the package is
    invalid.
    """
    if isinstance(tools, str):
        raise SettingsError("tools must be a list of refs, not one string")
    source = read_source(package)
    linter = _Linter(source, set(tools), all_layers)
    rules = {
        "unknown-tool": linter.unknown_tools,
        "unused-skill": linter.unused_skills,
        "overlap": linter.overlaps,
        "placeholder": linter.placeholders,
        "broken-link": linter.broken_links,
        "shadowed": linter.shadowed_skills,
        "too-large": linter.oversized_skills,
        "not-found": linter.failed_requests,
    }
    ignored = {entry for layer in source.layers for entry in layer.lint_ignore}
    findings = [
        _finding(rule, *found)
        for rule, find in rules.items()
        if rule not in ignored
        for found in find()
    ]
    names = {f"{each.rule}:{each.skill}" for each in findings}
    silenced = {name for pattern in ignored for name in fnmatch.filter(names, pattern)}
    return sorted(
        {each for each in findings if f"{each.rule}:{each.skill}" not in silenced},
        key=lambda each: (each.file, each.line, each.column, each.rule, each.message),
    )


def read_tools(path: Path) -> list[str]:
    """Read a file with one tool ref on each line, skipping blanks and comments."""
    with raising_errors() as report:
        file = decode(str(path), path.read_bytes())
        lines = [line.partition("#")[0].strip() for line in file.text.split("\n")]
        if not any(lines):  # as when the command that should have filled it has failed
            report.error(file.at(), "lists no tools; write server/tool on each line")
        for number, line in enumerate(lines, 1):
            if line and not _KNOWN_REF.fullmatch(line):
                message = "is not a tool ref; write only server/tool, without quotes"
                report.error(Place(file, number), f"{quoted(line)} {message}")
    return [line for line in lines if line]


def _finding(rule: str, slug: str, place: Place, message: str, fix: str) -> Finding:
    safe = place.problem("warning", message)  # this masks passwords
    return Finding(
        safe.file, safe.line, safe.column, rule, slug, safe.message, fix, safe.excerpt
    )


# A rule yields the skill's slug, the place, what is wrong, and how to fix it.
Found = Iterator[tuple[str, Place, str, str]]
Part = tuple[str, Place]  # a text, and where it starts


class _Linter:
    """The rules for one package. Each public method is a rule."""

    def __init__(self, source: Source, tools: set[str], all_layers: bool) -> None:
        self._package = load_as_written(source)
        self._source = source
        self._tools = tools
        self._all_layers = all_layers
        merged = self._package.merged
        self._entries = {slug: merged.skills[slug] for slug in self._package.skills}
        # An agent that lacks only its endpoint counts: a deployment may provide that.
        self._skills_of = {
            name: [slug for slug in agent.listed("skills") if slug in self._entries]
            for name, agent in merged.agents.items()
            if agent.enabled
        }

    def unknown_tools(self) -> Found:
        wrong = {ref: (message, fix) for ref, message, fix in self._wrong_refs()}
        for slug, entry in self._entries.items():
            for ref in wrong.keys() & entry.listed("tools"):
                yield slug, entry.places_in("tools")[ref], *wrong[ref]

    def _wrong_refs(self) -> Iterator[tuple[str, str, str]]:
        """Yield each ref that will not work, with what is wrong and the fix."""
        # A ref that starts with "@" names a role, and one with "${" is not final yet.
        used = _tools_by_server(
            ref
            for skill in self._package.skills.values()
            for ref in skill.tools
            if not ref.startswith("@") and "${" not in ref
        )
        known = _tools_by_server(self._tools)
        uses = {server: tools.total() for server, tools in used.items()}
        server_typos = find_typos(uses, known, self._is_word, long_word=6)
        for server, tools in used.items():
            if server in known:
                for tool in sorted(tools.keys() - known[server]):
                    message = f"the server {quoted(server)} has no tool {quoted(tool)}"
                    fix = _fix_for(tool, known[server], "correct or remove it")
                    yield f"{server}/{tool}", message, fix
            elif server in server_typos:
                message = f"the server {quoted(server)} looks like a typo"
                fix = f"did you mean {quoted(server_typos[server])}?"
                yield from ((f"{server}/{tool}", message, fix) for tool in tools)
            else:
                # Tools are named in ordinary words, such as get_stats and get_status.
                typos = find_typos(tools, (), self._is_word, long_word=8)
                for tool, meant in typos.items():
                    message = f"the tool {quoted(tool)} looks like a typo"
                    yield f"{server}/{tool}", message, f"did you mean {quoted(meant)}?"

    def unused_skills(self) -> Found:
        if not self._skills_of:
            return
        fix = "add it to an agent's skills, or give it 'enabled: false'"
        for slug in set(self._entries).difference(*self._skills_of.values()):
            yield slug, self._entries[slug].at("slug"), "no agent has it", fix

    def overlaps(self) -> Found:
        summaries = {
            slug: skill.summary
            for slug, skill in self._package.skills.items()
            if skill.for_models and not _PLACEHOLDER.fullmatch(skill.summary)
        }
        words = summary_words(summaries)
        for slugs in self._skills_of.values() or [list(summaries)]:
            first_with: dict[frozenset[str], str] = {}
            for slug in sorted(filter(words.get, slugs)):
                twin = first_with.setdefault(words[slug], slug)
                if twin == slug or go_opposite_ways(summaries[slug], summaries[twin]):
                    continue
                # Report the one that the author can change, if only one is theirs.
                pair = sorted([twin, slug], key=self._owns_summary)
                message = f"its summary has the same words as that of {quoted(pair[0])}"
                fix = "say in each when to choose it"
                yield pair[1], self._entries[pair[1]].at("summary"), message, fix

    def placeholders(self) -> Found:
        fixes = {
            "summary": "say when a model should choose the skill",
            "instructions": "say what the model should do",
        }
        for slug, entry in self._entries.items():
            for field, fix in fixes.items():
                # The starter's summary is a fair one for a skill that finds documents.
                may_stay = field == "summary" and slug == _STARTER_SKILL["slug"]
                for text, place in self._own_texts(entry, field):
                    if text and _PLACEHOLDER.fullmatch(text):
                        yield slug, place, f"{field!r} is only a placeholder", fix
                    elif text.strip() == _STARTER_SKILL[field].strip() and not may_stay:
                        yield slug, place, f"{field!r} is still the starter's text", fix

    def broken_links(self) -> Found:
        for slug, entry in self._entries.items():
            bundled = entry.folder.bundled if entry.folder else {}
            remedy = "add the file to the skill's folder"
            if not entry.folder:
                remedy = f"move the skill and the file to skills/{slug}/"
            for name, markdown, parts in self._own_markdown(entry):
                exists = partial(self._exists, slug, posixpath.dirname(name))
                for link, path in missing_files(markdown, exists).items():
                    message = f"it links to {quoted(path)}, which it does not bundle"
                    fix = _fix_for(path, bundled, f"{remedy}, or remove the link")
                    yield from (
                        (slug, _place_of(link, text, start), message, fix)
                        for text, start in parts
                        if link in text
                    )

    def _own_markdown(self, entry: Entry) -> Iterator[tuple[str, str, list[Part]]]:
        """Yield each document's name and text, with the parts that the author wrote."""
        if parts := list(self._own_texts(entry, "instructions")):
            yield "SKILL.md", entry.values["instructions"], parts
        if entry.folder and self._is_own(entry.declarations[0]):
            for name, file in entry.folder.bundled.items():
                if name.lower().endswith(".md") and not _SAMPLE.search(name):
                    text = Path(file.path).read_text("utf-8-sig", errors="replace")
                    yield name, text, [(text, File(file.path, text).at())]

    def _exists(self, slug: str, folder: str, path: str) -> bool:
        """Tell whether a path in a document of the skill's `folder` may lead to a file.

        Authors start paths from the document, from the skill, or from any folder above.
        """
        if path.startswith("scripts/") and f"{slug}/scripts" not in self._shipped:
            return True  # It is a script of the project that the model is working on.
        steps = path.split("/")
        readings = [f"{slug}/{path}", posixpath.normpath(f"{slug}/{folder}/{path}")]
        readings += ["/".join(steps[start:]) for start in range(len(steps))]
        return not self._shipped.isdisjoint(map(composed, readings))

    @cached_property
    def _shipped(self) -> set[str]:
        """Each skill's files and top folders, under its slug and its folder's name."""
        return {
            composed(f"{skill}/{path}")
            for slug, entry in self._entries.items()
            for skill in [slug, entry.declared_in.name]
            for file in ["SKILL.md", *digests_of(self._package.skills[slug])]
            for path in [file, file.partition("/")[0]]
        }

    def shadowed_skills(self) -> Found:
        for slug, entry in self._package.merged.skills.items():
            top = entry.declarations[-1]
            is_complete = all(
                isinstance(top.fields.get(field), str)
                for field in ("title", "summary", "instructions")
            )
            if len(entry.declarations) == 1 or not is_complete or not self._is_own(top):
                continue
            inherited = [key for key in ("tools", "categories") if entry.listed(key)]
            inherited += [] if entry.enabled else ["enabled"]
            if unstated := [repr(key) for key in inherited if key not in top.fields]:
                lower = entry.declarations[0].fields.at()
                message = (
                    f"it looks like a new skill, but patches the one at {lower} "
                    f"and inherits {listed(unstated)}"
                )
                yield (
                    slug,
                    top.fields.at(),
                    message,
                    "state that too, or use another slug",
                )

    def oversized_skills(self) -> Found:
        for slug, entry in self._entries.items():
            if not entry.folder or not self._is_own(entry.declarations[0]):
                continue
            sizes = [file.size for file in entry.folder.bundled.values()]
            sizes.append(len(entry.folder.skill_md.text.encode()))
            if len(sizes) > MOST_FILES or sum(sizes) > MOST_BYTES:
                message = (
                    f"it has {sum(sizes) / 2**20:.1f} MiB in "
                    f"{counted(len(sizes), 'file')}, and MCP hosts may refuse more "
                    f"than 16 MiB or {MOST_FILES} files"
                )
                yield slug, entry.folder.skill_md.at(), message, "move files out of it"

    def failed_requests(self) -> Found:
        @cache
        def search_of(agent: str | None) -> SearchIndex:
            slugs = self._skills_of[agent] if agent else self._entries
            return SearchIndex(self._package.skills[slug] for slug in slugs)

        merged = self._package.merged
        for request in read_requests(self._source):
            ask, slug, agent = request["ask"], request["skill"], request.get("agent")
            if slug not in merged.skills:
                fix = _fix_for(slug, merged.skills, "correct the slug")
                yield slug, request.at("skill"), "the package has no such skill", fix
            elif agent and agent not in merged.agents:
                fix = _fix_for(agent, merged.agents, "correct the id")
                yield (
                    slug,
                    request.at("agent"),
                    f"there is no agent {quoted(agent)}",
                    fix,
                )
            elif slug not in self._entries or (agent and agent not in self._skills_of):
                continue  # it is switched off, perhaps only in this environment
            elif agent and slug not in self._skills_of[agent]:
                message = f"the agent {quoted(agent)} does not have it"
                yield (
                    slug,
                    request.at("agent"),
                    message,
                    "add it to that agent's skills",
                )
            elif not self._package.skills[slug].for_models:
                message = "no search finds it, because it has disable-model-invocation"
                yield slug, request.at("skill"), message, "remove the request"
            else:
                found = [
                    each.slug for each in search_of(agent).search(ask, FIRST_RESULTS)
                ]
                if slug not in found:
                    results = listed([quoted(each) for each in found]) or "nothing"
                    message = f"a search for {quoted(ask)} finds {results} instead"
                    fix = "use the request's words in the skill's title or summary"
                    yield slug, request.at("ask"), message, fix

    def _is_word(self, word: str) -> bool:
        """Tell whether any skill's text has this word, in the singular or plural."""
        singular = word.removesuffix("s")
        return bool(singular) and not self._words.isdisjoint([singular, singular + "s"])

    @cached_property
    def _words(self) -> set[str]:
        texts = (text for skill in self._package.skills.values() for text in skill.text)
        tokens = set(" ".join(texts).lower().split())
        return {token.strip(".,;:!?()\"'*").removesuffix("'s") for token in tokens}

    def _is_own(self, declaration: Declaration) -> bool:
        return self._all_layers or (
            declaration.layer is self._source.top
            and not declaration.declared_in.included
        )

    def _owns_summary(self, slug: str) -> bool:
        return any(self._own_texts(self._entries[slug], "summary"))

    def _own_texts(self, entry: Entry, field: str) -> Iterator[Part]:
        """Yield the parts of a field that the author wrote, each with its place."""
        for declaration in filter(self._is_own, entry.in_force(field)):
            stated = declaration.fields[field]
            if isinstance(stated, str):
                yield stated, declaration.fields.at(field)
                continue
            for change in [stated, *stated.get("replace", ())]:
                for key in sorted(change.keys() & {"prepend", "append", "new"}):
                    yield change[key], change.at(key)


def _fix_for(name: str, known: Collection[str], otherwise: str) -> str:
    """Return a fix that names the nearest known name, or else `otherwise`."""
    # A file may lie in another folder than its link says.
    by_name = {posixpath.basename(each): each for each in known}
    meant = nearest(posixpath.basename(name), by_name)
    return f"did you mean {quoted(by_name[meant])}?" if meant else otherwise


def _place_of(link: str, text: str, start: Place) -> Place:
    """Return where a link of `text` is in the file that holds `text` at `start`."""
    if f"]({link}" in text:  # An earlier, longer path may contain this one.
        start = start.find(f"]({link}")
    return start.find(link)


def _tools_by_server(refs: Iterable[str]) -> dict[str, Counter[str]]:
    """Count how often each tool of each server occurs in `refs`."""
    servers: dict[str, Counter[str]] = defaultdict(Counter)
    for ref in refs:
        server, _, tool = ref.partition("/")
        servers[server][tool] += 1
    return servers
