"""Named statements, kept in `.sql` files."""

import re
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from psycopg.adapt import PyFormat, Transformer


class Statements:
    """The statements of one file in the `sql` folder beside a module.

    `Statements(__file__, "state")["skills"]` is the text that follows
    `-- name: skills` in `sql/state.sql`.
    """

    def __init__(self, module_file: str, name: str) -> None:
        self._path = Path(module_file).parent / "sql" / f"{name}.sql"

    def __getitem__(self, name: str) -> str:
        return self._by_name[name]

    @cached_property
    def _by_name(self) -> dict[str, str]:
        text = self._path.read_text(encoding="utf-8")
        parts = re.split(r"^-- name: (\w+)\n", text, flags=re.MULTILINE)
        names = parts[1::2]
        bodies = parts[2::2]
        return dict(zip(names, bodies, strict=True))


def compose(statement: str, **parts: str) -> str:
    """Put SQL text, such as a name that the server has quoted, into a statement."""
    escaped = {key: part.replace("%", "%%") for key, part in parts.items()}
    return statement.format_map(escaped)


def array(values: Iterable[str]) -> str:
    """The sorted values as one literal, for a parameter that is cast to `text[]`.

    Made once, it serves many statements.
    """
    entries = sorted(values)
    dumper = Transformer().get_dumper(entries, PyFormat.TEXT)
    return bytes(dumper.dump(entries) or b"").decode()
