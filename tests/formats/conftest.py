"""Each test module has the fixtures `dump`, a file of SQL, and `seeded_folder`, its package."""

import shutil

import pytest

from tests.support.app import App
from tests.support.packages import PackageFolder
from tests.support.server import new_database


@pytest.fixture
def app(server, dump):
    with new_database(server, dump.read_text()) as url:
        app = App(url)
        with app.connection:
            yield app


@pytest.fixture
def package(tmp_path, seeded_folder):
    """A copy of the package that the dump's last run seeded, which a test may change."""
    folder = PackageFolder(tmp_path)
    shutil.copytree(seeded_folder, tmp_path, dirs_exist_ok=True)
    return folder
