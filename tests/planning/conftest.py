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


@pytest.fixture
def cli(cli_here):
    return cli_here
