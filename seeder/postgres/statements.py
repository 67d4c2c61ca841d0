"""Named SQL statements that are kept in `.sql` files, and their parameters."""

import re
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from psycopg.adapt import PyFormat, Transformer


class Statements:
    """The statements of one file in the `sql` folder beside a module.

    `Statements(__file__, "watch")["last_left"]` is the text that follows
    `-- name: last_left` in `sql/watch.sql`. In it, `${name}` stands for an earlier text
    of that file, or one of `shared`. The file is read on first use.
    """

    def __init__(
        self, module_file: str, name: str, shared: "Statements | None" = None
    ) -> None:
        self._path = Path(module_file).parent / "sql" / f"{name}.sql"
        self._shared = shared

    def __getitem__(self, name: str) -> str:
        return self._by_name[name]

    @cached_property
    def _by_name(self) -> dict[str, str]:
        content = self._path.read_text(encoding="utf-8")
        _, *parts = re.split(r"^-- name: (\w+)\n", content, flags=re.MULTILINE)
        texts = dict(self._shared._by_name) if self._shared else {}
        for name, text in zip(parts[::2], parts[1::2], strict=True):
            texts[name] = re.sub(r"\$\{(\w+)\}", lambda used: texts[used[1]], text)
        return texts


def compose(statement: str, **parts: str) -> str:
    """Return `statement` with each `{name}` replaced by SQL text.

    The text is not quoted, so it must be our own or a name that the server has quoted.
    """
    escaped = {key: part.replace("%", "%%") for key, part in parts.items()}
    return statement.format_map(escaped)


def array(values: Iterable[str]) -> str:
    """Return the sorted values as one literal, for a parameter cast to `text[]`.

    A long list is then converted once, however many statements use it.
    """
    entries = sorted(values)
    dumper = Transformer().get_dumper(entries, PyFormat.TEXT)
    return bytes(dumper.dump(entries) or b"").decode()
