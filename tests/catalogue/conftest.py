import pytest

from tests.support.shared_database import emptied_app, fresh, rotating_role, shared_app  # noqa: F401


@pytest.fixture
def app(emptied_app):  # noqa: F811
    return emptied_app
