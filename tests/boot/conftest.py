import pytest

from tests.support.server import SHAPES


@pytest.fixture(params=SHAPES)
def app(new_app, request):
    """Every rule of seeding holds on every shape of the application's tables."""
    with new_app(request.param) as app:
        yield app
