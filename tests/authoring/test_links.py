"""The rule `broken-link`: dead references that it finds, and examples that it leaves."""

import pytest

import seeder
from tests.support.packages import skill

FILES = {"references/style.md": "", "scripts/run.py": ""}


def broken(package):
    """The path that each finding names."""
    return [finding.message.split("'")[1] for finding in seeder.lint(package)]


@pytest.mark.parametrize(
    "text",
    [
        "See [the policy](policy.md).",
        'See [it](./docs/policy.md#top "Title").',
        "![A chart](<my chart.png>)",
        "Read references/other.md.",
        "Read `references/Style.md` first.",
        "See [the other skill](../other/SKILL.md).",
        "See [references/other.md](references/other.md).",
    ],
)
def test_a_link_to_a_file_that_is_not_bundled_is_broken(package, text):
    package.folder_skill("one", f"First.\n{text}", {"references/style.md": ""})
    (finding,) = seeder.lint(package)
    assert (finding.rule, finding.excerpt) == ("broken-link", text)


def test_links_that_work_or_are_only_examples_are_not_broken(package):
    text = """
        [Style](references/style.md#top), `./references/style.md` and [this](SKILL.md).
        [Spaces](my%20notes.md), [a folder](references/), [a section](#top).
        [Web](https://example.org/references/a.md), [mail](mailto:a@example.org),
        [site](example.org), [page](example.org/a.html), [root](/etc/a.conf).
        Cite as [title](url) or [name]({file}.md), like `[a](b.md)`. Use handlers[0](event.data).
        Check references/citations, references/*.md, references/api-{name}.md and src/references/a.md.
        Its files, such as `references/theme.md`, are in the other skill.
        ```markdown
        [An example](example.md) and references/example.md
        ```
    """
    package.folder_skill("one", text, {"references/style.md": "", "my notes.md": ""})
    assert broken(package) == []


@pytest.mark.parametrize(
    "text",
    [
        "Visit [us](acme.ai), or [the wiki](wiki.acme.example/page.html).",
        "Cite a file as [its name](path/to/file.md).",
        "Write ``[a `name`](example.md)``.",
        "<!-- [Old notes](references/old.md) -->",
        "Write:\n\n    ![Screenshot](screenshot.png)\n\nThen stop.",
        "- ```md\n  [An example](example.md)\n  ```",
        "> ```md\n> [An example](example.md)\n> ```",
    ],
)
def test_a_web_address_or_an_example_does_not_hide_a_broken_link(package, text):
    package.folder_skill("one", f"{text}\n\n- Steps:\n\n    - Read [this](gone.md).")
    (finding,) = seeder.lint(package)
    assert "'gone.md'" in finding.message


@pytest.mark.parametrize(
    "text, path",
    [
        ("1. First.\n\n    Then read [this](gone.md).\n2. Last.", "gone.md"),
        ("Read [the guide][g].\n\n[g]: gone.md", "gone.md"),
        ("[g]: gone.md", "gone.md"),
        ("Read [the `long`\nguide](my%20guide.md 'Title').", "my guide.md"),
        ("请看[指南](gone.md)。", "gone.md"),
        ("- `references/gone.md`：指南", "references/gone.md"),
        ("运行：\n```\npython scripts/gone.py\n```", "scripts/gone.py"),
        ("[![Badge](gone.png)](https://example.org)", "gone.png"),
        ("See **references/gone.md** for examples.", "references/gone.md"),
        ("Read this skill's `references/gone.md`.", "references/gone.md"),
        ("Read `references/create-example.md`.", "references/create-example.md"),
        (
            "|A|B|\n|-|-|\n|An example|x|\n|y|`references/gone.md`|",
            "references/gone.md",
        ),
        ("Examples:\n- one\n\nRead:\n- `references/gone.md`", "references/gone.md"),
        ("For example:\n# Steps\nRead `references/gone.md`.", "references/gone.md"),
        ("Example:\n```\nA\n```\nRead `references/gone.md`.", "references/gone.md"),
        ("I like it.\n\nRead `references/gone.md`.", "references/gone.md"),
        ("Run `python3 scripts/gone.py --all`.", "scripts/gone.py"),
        ("```\npython3 {baseDir}/scripts/gone.py\n```", "scripts/gone.py"),
        ("Run `scripts/gone.py`.", "scripts/gone.py"),
        ("Example:\n```sh\nuv run scripts/gone.py\n```", "scripts/gone.py"),
        ("1. Start:\n   ```\n   $ ./scripts/gone.sh\n   ```", "scripts/gone.sh"),
        ("```md\nA sample.\n```\n```\nnode scripts/gone.mjs\n```", "scripts/gone.mjs"),
    ],
)
def test_a_dead_reference_is_found_in_the_text_and_in_bundled_markdown(
    package, text, path
):
    package.folder_skill("one", text, FILES | {"notes.md": text})
    assert broken(package) == [path, path]


@pytest.mark.parametrize(
    "text",
    [
        "- **Examples**: `references/finance.md`, `references/legal.md`",
        "Examples:\n\n- `references/finance.md`\n- `references/legal.md`",
        "- Examples:\n  - `references/finance.md`",
        "See the `cc` skill's `references/models.md`.",
        "See `references/models.md` in the cc\nskill.",
        "\\[text](guide.md)",
        "Cite each source, e.g. [Q3 report](q3.md).",
        "Example: [its title](page.md)",
        "示例：`references/finance.md`",
        "示例：\n\n- `references/finance.md`",
        "示例：[标题](page.md)",
        "예시: `references/finance.md`, `python scripts/rotate.py`",
        "예시: [제목](page.md)",
        "Сохраните заметки в `references/notes.md`.",
        "Zum Beispiel `references/finance.md`.",
        "Save your notes to `references/notes.md`.",
        "See [references/api.md](https://example.org/api.md).",
        "```\nreferences/tree.md\nscripts/tree.py\n```",
        "For example, `python scripts/rotate.py`.",
        "The project may have a `scripts/build.sh`.",
        "```sh\ncd project && python scripts/build.py\n```",
        "```markdown\nRun python scripts/mine.py\n```",
        "Run `python scripts/run.py`, or `python tools/scripts/other.py`.",
    ],
)
def test_what_may_be_an_example_is_not_reported(package, text):
    assert broken(package.folder_skill("one", text, FILES)) == []


def test_without_a_folder_of_scripts_a_command_runs_the_projects_own(package):
    assert broken(package.folder_skill("one", "Run `python scripts/test.py`.")) == []


@pytest.mark.parametrize(
    "link, works",
    [
        ("../mail-basics/SKILL.md", True),
        ("../mail-basics/references/style.md#top", True),
        ("../in-yaml/SKILL.md", True),
        ("../../vendor/documents/pdf/references/style.md", True),
        ("../office-pdf/SKILL.md", True),
        ("../mail-basics/gone.md", False),
        ("../off/SKILL.md", False),
        ("../../README.md", False),
    ],
)
def test_a_link_may_lead_to_any_skill_that_is_shipped(package, link, works):
    package.folder_skill("mail-basics", files=FILES).write("README.md", "")
    package.folder_skill("pdf", files=FILES, root="vendor/documents")
    package.write("seeder.yaml", "include: [{path: vendor/**, prefix: office-}]")
    package.ship(skills=["in-yaml", skill("off", enabled=False)])
    package.folder_skill("one", f"See [the basics]({link}).")
    assert broken(package) == ([] if works else [link])


def test_a_bundled_files_links_start_from_its_folder_or_from_the_skills(package):
    text = "[A](style.md), [B](references/style.md), [C](../SKILL.md), [D](../two/SKILL.md)"
    guide = f"\ufeff{text}\r\nSee [E](../style.md).\r\n".encode() + b"caf\xe9"
    package.folder_skill("one", files=FILES | {"references/guide.md": guide})
    (finding,) = seeder.lint(package.folder_skill("two"))
    assert finding.file.endswith("one/references/guide.md")
    assert (finding.line, finding.column) == (2, 9)
    assert finding.fix == "did you mean 'references/style.md'?"


def test_templates_and_other_kinds_of_file_are_not_read(package):
    names = ["assets/a.md", "README.template.md", "examples/a.md", "a.txt"]
    package.folder_skill("one", files=dict.fromkeys(names, "[API](API.md)"))
    assert broken(package) == []


def test_a_finding_points_at_the_link_and_says_how_to_bundle_the_file(package):
    text = "[A](references/style.md)\n[B](style.md) and references/other.md"
    package.folder_skill("one", text, {"references/style.md": ""})
    package.ship(
        skills=[
            skill("ok", instructions="`[A](a.md)`"),
            skill("two", instructions="[A](a.md)"),
        ]
    )
    in_yaml, link, mention = seeder.lint(package)
    assert (link.column, link.excerpt) == (5, text.splitlines()[1])
    assert mention.fix.startswith("add the file to the skill's folder")
    assert in_yaml.excerpt.endswith("'[A](a.md)'")
    assert in_yaml.fix.startswith("move the skill and the file to skills/two/")
