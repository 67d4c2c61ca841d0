"""The skills and model-labelled requests that search is judged on."""

from pathlib import Path

from tests.support.packages import skill


def _rows(name):
    lines = Path(__file__).with_name(name).read_text("utf-8").splitlines()
    return [line.split(" | ") for line in lines if not line.startswith("#")]


INSTRUCTIONS = dict(_rows("instructions.txt"))
SKILLS = [
    skill(
        slug,
        title=title,
        categories=categories.split(),
        summary=summary,
        instructions=INSTRUCTIONS[slug],
    )
    for slug, title, categories, summary in _rows("skills.txt")
]
REQUESTS = dict(_rows("requests.txt"))


def missed(search, first):
    """The requests whose skill is not among the first slugs that `search` gives."""
    return [
        request
        for request, slug in REQUESTS.items()
        if slug not in search(request)[:first]
    ]
