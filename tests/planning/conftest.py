from functools import partial

import pytest

from tests.support.packages import agent, channel


@pytest.fixture
def seeded(app, package):
    """The agent `bot` carries the skills `aa` and `bb`, and `mine` is a person's."""
    app.sql("ALTER TABLE skills ADD enabled boolean NOT NULL DEFAULT true")
    app.create_agent("mine")
    app.seed(
        package.ship(
            skills=["aa", "bb"],
            agents=[agent("bot", "aa", "bb")],
            channels=[channel("room", "bot")],
        )
    )
    return package


@pytest.fixture(params=["OpenBot v0.0.2", "a later OpenBot"])
def save(app, request):
    """An administrator's save of a skill's text. Only later versions set the origin."""
    origin = "catalogue" if request.param == "OpenBot v0.0.2" else "yours"
    return partial(app.save_as_administrator, origin=origin)


@pytest.fixture
def cli(cli_here):
    return cli_here
