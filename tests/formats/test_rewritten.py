"""A skill that an administrator wrote again stays its tenant's, as in `rewritten/make-dump`."""

from pathlib import Path

import pytest

import seeder

FOLDER = Path(__file__).parent / "rewritten"


def served(app, tenant):
    with seeder.Catalogue(app.url, tenant=tenant) as catalogue:
        return [found.slug for found in catalogue.search("")]


@pytest.mark.parametrize(
    "dump", sorted(FOLDER.glob("*.sql")), ids=lambda path: path.stem
)
def test_the_other_tenant_is_never_served_it(app, dump):
    if dump.stem == "format-3":  # Format 4 needs the migration.
        assert served(app, "globex") == ["own"]
    for tenant in ("globex", "acme", "acme"):
        app.seed(FOLDER / tenant)
        assert (served(app, "globex"), served(app, "acme")) == (["own"], ["refund"])
