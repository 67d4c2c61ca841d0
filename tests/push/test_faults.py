"""A failure at any point leaves no duplicate, no orphan and no false record."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from email.utils import formatdate

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from seeder.errors import NotReadyError, SeederError
from tests.push.fake import Refusal
from tests.push.faults import (
    Hold,
    Late,
    after,
    done_but,
    gateway_page,
    hang_up,
    refuse,
)
from tests.support import processes
from tests.support.packages import skill

LOST_ANSWERS = {
    "500": refuse(500),
    "529": refuse(529),
    "hang-up": hang_up,
    "html": gateway_page,
}
EXPIRE_LEASE = "UPDATE seeder_push_lease SET expires_at = now() - interval '1 s'"
TRANSACTIONS = """
    SELECT pid FROM pg_stat_activity
    WHERE datname = current_database() AND backend_type = 'client backend'
      AND pid <> pg_backend_pid() AND xact_start IS NOT NULL
"""


@pytest.mark.parametrize("carried_out", [True, False])
@pytest.mark.parametrize("fault", LOST_ANSWERS.values(), ids=LOST_ANSWERS)
def test_a_lost_answer_makes_one_skill_and_one_version(
    ship, push, fake, recorded, fault, carried_out
):
    for route in "create", "version":
        fake.inject(route, done_but(fault) if carried_out else fault)
    ship("one")
    assert push.actions() == {"one": "create"}
    ship(skill("one", instructions="New."))
    (outcome,) = push().skills
    remote = fake.named("one")
    assert (outcome.action, outcome.version_id, len(remote.versions)) == (
        "update",
        remote.latest,
        2,
    )
    assert recorded() == {"one": [remote.id]}


def test_a_create_that_times_out_is_found_and_not_repeated(ship, push, fake):
    ship("one")
    with Hold(then=hang_up) as hold:
        fake.inject("create", done_but(hold))
        assert push.actions(timeout=1) == {"one": "create"}
    assert fake.count("create") == 1


def test_a_create_that_lands_after_its_retry_is_deleted_by_the_same_push(
    ship, push, fake, recorded
):
    ship("one")
    fake.inject("create", late := Late())
    fake.inject("create", after(lambda: late.land()))
    assert [(s.action, s.reason) for s in push().skills] == [
        ("create", None),
        ("delete", "duplicate"),
    ]
    assert recorded() == {"one": [fake.named("one").id]}


def test_a_create_that_lands_after_the_push_is_deleted_by_the_next(ship, push, fake):
    ship("one")
    fake.inject("create", late := Late())
    (first,) = push().skills
    late.land()
    assert push().complete
    assert fake.named("one").id == first.remote_id


def test_an_old_version_that_lands_late_is_replaced_by_the_next_push(ship, push, fake):
    ship("one")
    push()
    fake.inject("version", late := Late())
    for text in "Second.", "Third.":
        ship(skill("one", instructions=text))
        push()
    late.land()
    push()
    assert b"Third." in fake.named("one").files["one/SKILL.md"]


def test_a_version_that_cannot_be_downloaded_is_uploaded_again(ship, push, fake):
    ship("one")
    push()
    fake.named("one").add({"one/SKILL.md": b"By hand."})
    fake.inject("download", refuse(403))
    assert push.actions() == {"one": "update"}


def test_a_request_that_made_nothing_is_forgotten_after_a_day(app, ship, push, fake):
    ship("one")
    fake.inject("create", hang_up)
    push()
    assert app.one("SELECT count(*) FROM seeder_push_copies") == 2
    app.sql("UPDATE seeder_push_copies SET pushed_at = now() - interval '25 hours'")
    push()
    assert app.column("SELECT remote_id FROM seeder_push_copies") == [
        fake.named("one").id
    ]


@pytest.mark.parametrize("status", [400, 429, 500])
def test_one_failure_leaves_no_record_and_the_other_skills_go_ahead(
    ship, push, fake, recorded, status
):
    ship("bad", "one", "two")
    fake.inject("create", refuse(status), times=99, about="bad/SKILL.md")
    report = push()
    assert (report.complete, [s.action for s in report.skills]) == (
        False,
        ["failed", "create", "create"],
    )
    assert str(status) in report.skills[0].reason
    assert fake.names() == sorted(recorded()) == ["one", "two"]
    fake.heal()
    assert push.actions()["bad"] == "create"


def test_a_failed_version_leaves_the_old_hash_on_record(ship, push, fake):
    ship("one")
    push()
    ship(skill("one", instructions="New."))
    fake.inject("version", refuse(400))
    assert push.actions() == {"one": "failed"}
    assert push.actions() == {"one": "update"}


def test_a_listing_that_fails_half_way_detaches_nothing(ship, push, fake):
    fake.add_agent()
    ship("one", "two")
    push("agent_a")
    ship("new", "one", "two")
    fake.inject("create", done_but(hang_up))
    fake.inject(
        "list", lambda carry_out: (carry_out(), fake.unlisted.update(fake.skills))[0]
    )
    fake.inject("retrieve", refuse(500), times=99)
    assert push.actions("agent_a", prune=True)["new"] == "failed"
    assert fake.attached() == ["one", "two"]
    fake.heal()
    assert push().complete
    assert fake.names() == ["new", "one", "two"]


def test_a_read_or_delete_that_fails_once_is_repeated(ship, push, fake):
    ship("one")
    push()
    ship()
    fake.inject("list", hang_up)
    fake.inject("delete", refuse(500))
    assert push.actions(prune=True) == {"one": "delete"}
    assert fake.names() == []


@pytest.mark.parametrize(
    "headers",
    [
        {"retry_after": "7200"},
        {"retry_after_ms": "3600000"},
        {"retry_after_ms": "3600000", "retry_after": "1"},
    ],
)
def test_a_listing_does_not_wait_for_a_pause_of_hours(ship, push, fake, headers):
    ship("one")
    fake.inject("list", refuse(429, **headers), times=99)
    with pytest.raises(NotReadyError, match="429"):
        push()
    assert len(fake.calls) == 1


@pytest.mark.parametrize("fault", LOST_ANSWERS.values(), ids=LOST_ANSWERS)
def test_nothing_is_uploaded_without_a_listing(ship, push, fake, fault):
    ship("one")
    fake.inject("list", fault, times=99)
    with pytest.raises(NotReadyError, match="API"):
        push()
    assert fake.writes == 0


@pytest.mark.parametrize(
    ("route", "status"), [("create", 429), ("create", 529), ("list", 429)]
)
def test_retry_after_is_honoured(ship, push, fake, route, status):
    ship("one")
    fake.inject(route, refuse(status, retry_after="0.2"))
    assert push().complete
    first, second = (at for called, at in fake.calls if called == route)
    assert second - first >= 0.2
    assert fake.names() == ["one"]


def test_a_rate_limit_that_names_no_pause_is_waited_out(ship, push, fake):
    fake.add_agent()
    ship("one")
    for route in "create", "update":
        fake.inject(route, refuse(429), times=4)
    assert push("agent_a").complete
    assert (fake.names(), fake.attached(), len(push.waits)) == (["one"], ["one"], 8)


@pytest.mark.parametrize("as_date", [True, False])
def test_a_pause_of_hours_ends_the_push(ship, push, fake, as_date):
    ship(*(f"s{n}" for n in range(9)))
    told = formatdate(time.time() + 7200, usegmt=True) if as_date else "7200"
    fake.inject("create", refuse(429, retry_after=told), times=99)
    report = push()
    assert {skill.action for skill in report.skills} == {"failed"}
    assert "a pause of 7," in report.skills[-1].reason
    assert fake.count("create") <= 4


def test_an_api_that_falls_silent_is_not_sent_every_skill(ship, push, fake):
    ship(*(f"s{n}" for n in range(60)))
    fake.inject("create", hang_up, times=999)
    assert set(push.actions().values()) == {"failed"}
    assert fake.count("create") < 30


def test_four_upload_at_a_time(ship, push, fake):
    ship(*(f"s{n}" for n in range(8)))
    together, threads = threading.Barrier(4, timeout=30), set()
    fake.inject(
        "create",
        after(lambda: (threads.add(threading.current_thread()), together.wait())),
        times=8,
    )
    assert push().complete
    assert len(threads) == 4  # the fake has one for each connection


def test_a_kill_between_upload_and_record_leaves_no_orphan(
    app, ship, push, fake, recorded
):
    ship("kept", "retired")
    with Hold(then=hang_up) as first, Hold(then=hang_up) as second:
        fake.inject("create", done_but(first))
        fake.inject("create", done_but(second))
        process = processes.start("push", url=app.url)
        try:
            first.wait()
            second.wait()
        finally:
            process.kill()
            processes.finish(process, -9)
    assert (fake.names(), recorded()) == (["kept", "retired"], {})
    app.sql(EXPIRE_LEASE)
    ship("kept")
    assert push(prune=True).complete
    assert (fake.names(), fake.count("create")) == (["kept"], 2)


def test_a_boot_passes_during_an_upload_and_a_second_push_waits_its_turn(
    app, ship, push, fake, monkeypatch
):
    monkeypatch.setattr("seeder.push.ledger.LEASE_SECONDS", 3.0)
    ship("one")
    with ThreadPoolExecutor() as pool:
        with Hold() as hold:
            fake.inject("create", hold)
            first = pool.submit(push.actions)
            hold.wait()
            second = pool.submit(push.actions)
            renewed = "SELECT 1 FROM seeder_push_lease WHERE expires_at > %s"
            app.until(renewed, lease_end(app))
            ship("one", "two")
            with pytest.raises(NotReadyError, match="another push"):
                push(wait=0)
        assert first.result() == {"one": "create"}
        assert second.result() == {"one": "unchanged", "two": "create"}
    assert fake.count("create") == 2


def lease_end(app):
    return app.one("SELECT expires_at FROM seeder_push_lease")


def test_a_stalled_push_holds_no_transaction_and_gives_way_to_the_next(
    app, ship, push, fake, monkeypatch
):
    # No heartbeat comes, as in a frozen process.
    monkeypatch.setattr("seeder.push.ledger.LEASE_SECONDS", 600.0)
    ship("one")
    with ThreadPoolExecutor() as pool:
        with Hold() as hold:
            fake.inject("create", hold)
            stalled = pool.submit(push)
            hold.wait()
            assert not app.sql(TRANSACTIONS)
            app.sql(EXPIRE_LEASE)
            (kept,) = push().skills
        with pytest.raises(NotReadyError, match="took over"):
            stalled.result()
    push()
    assert fake.named("one").id == kept.remote_id


def test_two_deployments_share_a_workspace_and_an_agent(
    app, new_app, package, ship, push, fake
):
    fake.add_agent()
    ship("one")
    with new_app() as other, ThreadPoolExecutor() as pool:
        other.seed(package)
        fake.inject("create", after(threading.Barrier(2, timeout=30).wait), times=2)
        ours, theirs = pool.map(
            lambda url: push("agent_a", url=url).skills[0], [app.url, other.url]
        )
    assert {entry["skill_id"] for entry in fake.agents["agent_a"]["skills"]} == {
        ours.remote_id,
        theirs.remote_id,
    }
    ship()
    push("agent_a", prune=True)
    assert (
        [*fake.skills]
        == [entry["skill_id"] for entry in fake.agents["agent_a"]["skills"]]
        == [theirs.remote_id]
    )


FAULTS = [
    refuse(400),
    refuse(429),
    refuse(500),
    hang_up,
    done_but(refuse(500)),
    done_but(hang_up),
    "late",
]
steps = st.tuples(
    st.dictionaries(
        st.sampled_from(["aa", "bb", "cc"]), st.sampled_from(["One.", "Two."])
    ),
    st.lists(
        st.tuples(
            st.sampled_from(["list", "create", "version", "delete", "update"]),
            st.sampled_from(FAULTS),
        )
    ),
    st.booleans(),
)


@settings(max_examples=15)
@given(st.lists(steps, min_size=1, max_size=4))
def test_after_any_faults_one_clean_push_makes_the_workspace_match(
    ship, push, fake, history
):
    fake.add_agent()
    fake.skills.clear()
    stranger, pending = fake.add_skill("aa"), []
    for texts, faults, prune in history:
        ship(*(skill(slug, instructions=text) for slug, text in texts.items()))
        for route, fault in faults:
            fake.inject(route, pending.append if fault == "late" else fault)
        with suppress(SeederError):
            push("agent_a", prune=prune)
        fake.heal()
    for land in pending:
        with suppress(Refusal):
            land()
    assert push("agent_a", prune=True).complete
    assert len(fake.skills.pop(stranger.id).versions) == 1
    assert fake.names() == sorted(fake.attached()) == sorted(texts)
    assert all(
        text.encode() in fake.named(slug).files[f"{slug}/SKILL.md"]
        for slug, text in texts.items()
    )
