"""What `history`, `list --at` and `show --at` tell about the times of older seeders."""

from datetime import timedelta
from pathlib import Path

import pytest

HERE = Path(__file__).parent
V1 = "Greet tehm. Ask for the order. Refund within 30 days.\n"
V2 = V1.replace("30", "14")
SAVED = [f"saved/format-{number}.sql" for number in (1, 2, 3, 4)]
EDITED = [f"edited/format-{number}.sql" for number in (2, 3, 4)]


@pytest.fixture
def dump(name):
    return HERE / name


@pytest.fixture(params=["as dumped", "upgraded"])
def cli(request, app, name, cli_here):
    if request.param == "upgraded":
        app.seed(HERE / Path(name).parent / "v2", release=2)
    return cli_here


def after_runs(app, outcome="seeded"):
    """Return a time just after each run of an older seeder."""
    query = "SELECT at FROM seeder_runs WHERE outcome = %s AND seeder_version < '0.5' ORDER BY at"
    return [str(at + timedelta(milliseconds=1)) for at in app.column(query, outcome)]


def listed(cli, time):
    found = cli("list", "--all", "--at", time, "--json").json
    return {each["slug"]: each for each in found["skills"]}, found["unknown"]


def shown(cli, slug, time):
    """Return a skill's instructions, and whether they are in doubt."""
    found = cli("show", slug, "--at", time, "--json").json
    return found["instructions"], bool(found["unknown"])


@pytest.mark.parametrize("name", SAVED)
def test_each_text_is_right_or_said_to_be_unknown(app, cli, name):
    first, _, second, *_ = after_runs(app)
    assert shown(cli, "clash", first) == (V1, name == SAVED[0])
    assert shown(cli, "undone", first) == (V1, False)
    assert shown(cli, "undone", second) == (V2, True)  # It was saved soon afterwards.
    assert listed(cli, first)[0]["once"]["status"] == "unknown"

    saved = V1.replace("30", "60").strip()
    if name == SAVED[0]:  # Version 0.1 did not record an administrator's saves.
        assert shown(cli, "clash", second) == (V1, True)
    else:
        assert shown(cli, "clash", second) == (saved, False)
        assert "was erased" in cli("show", "erased", "--at", first, code=2).stderr
        assert "disabled at" in cli("show", "disabled", "--at", second, code=2).stderr


@pytest.mark.parametrize("name", EDITED)
def test_the_skills_are_known_and_their_grants_are_not(app, cli):
    first, second, *_ = after_runs(app)
    (disabling,) = after_runs(app, "disabled")
    statuses = [
        [
            skills.get(slug, {}).get("status")
            for slug in ("disabled", "retired", "old-slug")
        ]
        for skills, _ in (listed(cli, time) for time in (first, disabling, second))
    ]
    assert statuses == [
        ["live", "live", "live"],
        ["disabled", "live", "live"],
        ["disabled", "retired", None],
    ]
    assert shown(cli, "renamed", first) == ("Do renamed.", True)
    assert shown(cli, "old-slug", disabling) == ("Edited.", False)

    skills, unknown = listed(cli, second)
    assert skills["revoked"]["agents"] is None and "the grants before" in unknown[0]
    refusal = cli("list", "--agent", "bot", "--at", second, code=2).stderr
    assert "did not record" in refusal
    log = cli("history").stdout
    assert "unseen revoked from" in log and "refunds twice" in log
    assert log.endswith("which older seeders did not record\n")


@pytest.mark.parametrize("name", SAVED + EDITED)
def test_the_present_is_as_the_tables_have_it(app, cli):
    now = app.one("SELECT to_json(now() + interval '1 minute')")
    skills, unknown = listed(cli, now)
    assert unknown == []
    assert {slug for slug in skills if skills[slug]["title"]} == app.skills().keys()
    assert shown(cli, "unseen", now) == (app.skills()["unseen"], False)


@pytest.mark.parametrize("name", ["edited/format-4.sql"])
def test_a_deletion_that_was_not_recorded_leaves_a_doubt(app, cli_here):
    first, _ = after_runs(app)
    app.delete_skill("revoked")
    app.seed(HERE / "edited/v2", release=2)
    app.sql("DELETE FROM seeder_history WHERE reason = 'deleted'")  # 0.4 wrote none.
    assert shown(cli_here, "revoked", first) == ("Do revoked.", True)
