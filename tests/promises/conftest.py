import pytest

pytest.register_assert_rewrite("tests.promises.checks", "tests.promises.player")
