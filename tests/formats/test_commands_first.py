"""A command may be the first thing that this version does to an older database."""

from pathlib import Path

from tests.support.app import App
from tests.support.server import new_database

FORMATS = Path(__file__).parent


def test_enable_restores_the_grants_that_version_0_1_saved(server):
    with new_database(server, (FORMATS / "written_by_0_1/dump.sql").read_text()) as url:
        app = App(url)
        with app.connection:
            app.command("enable", "disabled")
            assert "disabled" in app.granted()


def test_erasing_an_agents_history_keeps_the_revocations_of_version_0_2(server):
    with new_database(server, (FORMATS / "written_by_0_2/dump.sql").read_text()) as url:
        app = App(url)
        with app.connection:
            app.command("history", "--agent", "bot", "--erase", "--yes")
            app.seed(FORMATS / "written_by_0_2/package", release=2)
            assert app.granted() == ["admins", "renamed"]


def test_revert_keeps_the_grants_of_version_0_1(server):
    with new_database(server, (FORMATS / "written_by_0_1/dump.sql").read_text()) as url:
        app = App(url)
        with app.connection:
            grants = app.grants()
            for slug in ("taken-over", "edited"):
                app.command("revert", slug)
            assert app.grants() == grants
