"""The seven promises hold, and every run leaves the values that the oracle predicts.

PROMISE_EXAMPLES sets the number of random histories for each kind of database.
"""

import os
from random import Random

import pytest

from tests.promises.databases import DATABASES, open_database
from tests.promises.histories import random_history
from tests.promises.player import Player

EXAMPLES = int(os.environ.get("PROMISE_EXAMPLES", "2"))


@pytest.mark.parametrize("example", range(EXAMPLES))
@pytest.mark.parametrize("database", DATABASES)
def test_the_promises_hold_over_a_random_history(new_app, tmp_path, database, example):
    with open_database(new_app, database) as app:
        player = Player(app, tmp_path)
        for step in random_history(Random(f"{database} {example}")):
            print(step)
            player.play(step)
