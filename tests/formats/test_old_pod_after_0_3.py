"""An old pod has written to a database of version 0.3, as in `old_pod_after_0_3/make-dump`."""

from pathlib import Path

import pytest

FOLDER = Path(__file__).parent / "old_pod_after_0_3"
HIDDEN = "SELECT agent_id FROM agent_profiles WHERE deleted_at IS NOT NULL"


@pytest.fixture(params=sorted(FOLDER.glob("*.sql")), ids=lambda path: path.stem)
def dump(request):
    return request.param


@pytest.fixture
def seeded_folder():
    return FOLDER.parent / "saved" / "v2"


@pytest.mark.parametrize("first", ["run", "command"])
def test_what_the_old_pod_gave_back_is_revoked_again(app, package, dump, first):
    assert "displaced" in app.granted()
    assert app.column(HIDDEN) == ["new"]  # The old package has no endpoint for it.
    if first == "command":
        app.command("disable", "displaced")
        app.command("enable", "displaced")
        assert "displaced" in app.granted("far")
    app.seed(package)
    assert (app.granted(), app.members()) == (["once", "twice"], ["far"])
    assert app.groups() == ["finance", "legal"]
    # Version 0.1 leaves no trace of an agent that it has shown again.
    assert app.column(HIDDEN) == (["far"] if dump.stem == "0.2" else [])
    text = "Greet {}. Ask for the order. Refund within 14 days."
    assert app.skills()["once"].strip() == text.format("them")
    # The row was not showing this edit, which a package had replaced.
    assert app.skills()["displaced"].strip() == text.format("tehm")
    assert "disabled" not in app.skills()
