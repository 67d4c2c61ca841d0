"""The upgrade from version 0.3 does not read all of a long history at once."""

import tracemalloc
from pathlib import Path

import pytest

FOLDER = Path(__file__).parent / "saved"
MORE_SKILLS = """
    CREATE TEMP TABLE copies AS SELECT r.*, n FROM seeder_skills r, generate_series(1, 100) AS n
    WHERE slug = 'dropped';
    UPDATE copies SET slug = 'copy-' || n;
    ALTER TABLE copies DROP n;
    INSERT INTO seeder_skills TABLE copies;
    INSERT INTO seeder_history (slug, tenant, version, reason, title, summary, instructions, tools, extras)
    SELECT slug, tenant, n, 'updated', 'Title', 'Summary.', n || repeat(' word', 2000), '[]', '{}'
    FROM copies, generate_series(1, 30) AS n"""


@pytest.fixture
def dump():
    return FOLDER / "format-3.sql"


def test_it_needs_far_less_memory_than_the_history_has_text(app):
    app.plan(FOLDER / "v2")  # Imports take memory too.
    app.sql(MORE_SKILLS)
    history = app.one("SELECT sum(length(instructions)) FROM seeder_history")
    tracemalloc.start()
    try:
        assert app.seed(FOLDER / "v2").outcome == "seeded"
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < history / 4
