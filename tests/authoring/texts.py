"""Text that is hard to write into YAML, and a way to see that files did not change."""

import re
from pathlib import Path

from hypothesis import strategies as st

_VARIABLES = ["${A}", "$${A}", "${A:-", "${API_KEY}", "}", "$", "{body}"]
_SYNTAX = ["---", "\n---\n", "...", "'", '"', "\\", ": ", " #", "<<", ",", "null", "~"]
_SPACES = [" ", "\n", "\n\n", "\r\n", "\r", "\t", "\u2028", "\x85", "\ufeff"]
_OTHERS = ["中文", "🙂", "\ue000", "\x1b", "x", "1.10", "two words"]

pieces = st.sampled_from(_VARIABLES + _SYNTAX + _SPACES + _OTHERS) | st.text(
    st.characters(codec="utf-8", exclude_characters="\0"), max_size=3
)
any_texts = st.lists(pieces, min_size=1, max_size=8).map("".join)
texts = any_texts.filter(lambda text: text.replace("\ufeff", "").strip())  # not blank
words = texts.map(lambda text: re.sub(r"[\s/\ufeff]", "", text)).filter(bool)
refs = st.sets(st.tuples(words, words).map("/".join), max_size=2).map(sorted)


def contents(folder):
    """Every file's bytes and mode."""
    return {
        path.relative_to(folder).as_posix(): (path.read_bytes(), path.stat().st_mode)
        for path in Path(folder).rglob("*")
        if path.is_file()
    }
