"""The promises hold, and every run leaves the values that the oracle predicts.

PROMISE_EXAMPLES sets the number of random histories for each kind of database, and
PROMISE_FIRST the number of the first, which is its seed.
"""

import os
from random import Random

import pytest

from tests.promises.databases import DATABASES, open_database
from tests.promises.histories import random_history
from tests.promises.player import play

FIRST = int(os.environ.get("PROMISE_FIRST", "0"))
EXAMPLES = int(os.environ.get("PROMISE_EXAMPLES", "2"))


@pytest.fixture(scope="module", params=DATABASES)
def database(request, new_app):
    """A kind of database, and an `App` on one that its histories share."""
    with open_database(new_app, request.param) as app:
        yield request.param, app


@pytest.mark.parametrize("example", range(FIRST, FIRST + EXAMPLES))
def test_the_promises_hold_over_a_random_history(database, tmp_path, example):
    kind, app = database
    play(app, tmp_path, random_history(Random(f"{kind} {example}")))
