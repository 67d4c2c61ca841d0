"""The docs' examples run, and their links lead somewhere."""

import re

import pytest

import seeder
from tests.support.packages import ROOT

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```",
        (ROOT / page).read_text(),
        re.MULTILINE | re.DOTALL,
    )


@pytest.mark.parametrize(
    "page, skills",
    [("docs/package.md", 3), ("seeder/builtin/tenant-packages/SKILL.md", 1)],
)
def test_a_pages_files_make_a_package_that_seeds(app, package, page, skills):
    for block in blocks(page, "(?:yaml|markdown)"):
        name, content = block.split("\n", 1)
        package.write(name.split()[1], content)
    plan = app.seed(package)
    assert (plan.warnings, len(app.skills()), plan.counts["channel_create"]) == (
        (),
        skills,
        1,
    )


def test_the_readme_shows_a_real_file():
    skills = blocks("README.md", "yaml")[0]
    assert (ROOT / "packages/refunds/skills.yaml").read_text().endswith(skills)


def test_the_way_to_leave_drops_every_table_of_the_seeder(app, package):
    app.seed(package.ship(skills=["one"]))
    app.sql(blocks("docs/operating.md", "sql")[0])
    assert not [table for table in app.tables() if table.startswith("seeder_")]
    assert app.skills() == {"one": "Shipped."}


def test_every_public_name_loads():
    loaded = {name: getattr(seeder, name).__name__ for name in seeder.__all__}
    assert loaded == {name: name for name in loaded} | {"ServedSkill": "Skill"}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings_that_exist(page):
    for path, anchor in re.findall(
        r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()
    ):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in {
                re.sub(r"[^\w-]", "", each.lower().replace(" ", "-"))
                for each in headings
            }
