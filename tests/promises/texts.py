"""Texts that can be merged without a diff.

A long text always has the same sentences, "Step 1 is WORD." and so on, and a change
replaces one word. No sentence can move, so two texts are compared place by place.
"""

import re

STEPS = (1, 2, 3)


def long_text(words):
    """Return a text of two paragraphs, with one word for each step."""
    return "Step 1 is {}. Step 2 is {}.\n\nStep 3 is {}.".format(*words)


def step_pattern(step):
    """Return a regular expression, for Python or PostgreSQL, that finds a step's word."""
    return f"(?<=Step {step} is )[^.]*"


def with_word(text, step, word):
    return re.sub(step_pattern(step), word, text)


def plain(value):
    """Return the value without the whitespace that never counts as a change."""
    if not isinstance(value, str):
        return value
    return value.replace("\r\n", "\n").strip()


def sentences(text):
    """Return the sentences, each with the whitespace in front of it."""
    return re.split(r"(?<=\.)(?=\s)", plain(text))
