"""Bounds the time and the memory that one merge can take."""

from collections.abc import Sequence, Sized

# A step is about a quarter of a microsecond of work. Steps are counted, and not timed,
# so that a merge gives the same result on every machine.
_MOST_STEPS = 8_000_000


class TooHardError(Exception):
    """The texts are too large or too intricate to be merged."""


class Budget:
    def __init__(self) -> None:
        self._left = _MOST_STEPS

    def spend(self, steps: int) -> None:
        """Pay for work that is about to be done, or raise `TooHardError`."""
        self._left -= steps
        if self._left < 0:
            raise TooHardError

    def spend_on_comparing(
        self, some: Sequence[Sized], others: Sequence[Sized]
    ) -> None:
        """Pay for comparing each of some lists of words with each of the others."""
        words, other_words = sum(map(len, some)), sum(map(len, others))
        self.spend(words * other_words // 100 + len(some) * len(others))
        self.spend((words * len(others) + other_words * len(some)) // 8)
