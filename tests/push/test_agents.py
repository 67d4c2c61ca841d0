"""Attaching skills to managed agents."""

import pytest

from tests.push.fake import OTHER_KEY, TOOLSET, enabled_tools
from tests.push.faults import after, done_but, refuse
from tests.support.packages import skill

XLSX = {"type": "anthropic", "skill_id": "xlsx", "version": "latest"}
LOOKUP = {
    "type": "custom",
    "name": "lookup",
    "description": "Finds.",
    "input_schema": {"type": "object"},
}
ASK = {"type": "always_ask"}


def test_skills_are_attached_once_beside_those_of_others(ship, push, fake):
    theirs = fake.add_skill("theirs")
    pinned = {"type": "custom", "skill_id": theirs.id, "version": theirs.latest}
    agent = fake.add_agent(skills=[XLSX, pinned])
    ship("one", "two")
    assert push("agent_a").agents[0].attached == ["one", "two"]
    assert fake.attached() == ["xlsx", "theirs", "one", "two"]
    push("agent_a")
    assert fake.count("update") == 1
    ship()
    assert push("agent_a").agents[0].detached == ["one", "two"]
    assert agent["skills"] == [XLSX, pinned]


@pytest.mark.parametrize("resolves_latest", [True, False])
def test_an_agent_follows_a_new_version(ship, push, fake, resolves_latest):
    fake.resolves_latest = resolves_latest
    agent = fake.add_agent()
    ship("one")
    push("agent_a")
    ship(skill("one", instructions="New."))
    push("agent_a")
    push("agent_a")
    assert agent["skills"][0]["version"] == (
        fake.named("one").latest if resolves_latest else "latest"
    )
    assert fake.count("update") == 1 + resolves_latest


def test_a_skill_that_is_created_again_replaces_its_dead_id(ship, push, fake):
    fake.add_agent()
    ship("one")
    push("agent_a")
    fake.skills.clear()
    fake.inject("update", refuse(400))
    assert not push("agent_a").complete
    assert push("agent_a").agents[0].refreshed == ["one"]
    assert fake.attached() == ["one"]


def test_a_skill_that_is_now_refused_stays_as_it_was(ship, push, fake):
    fake.add_agent()
    ship("one")
    push("agent_a")
    ship(skill("one", summary="<now> refused"))
    assert push.actions("agent_a", prune=True) == {"one": "refused"}
    assert fake.attached() == fake.names() == ["one"]


def test_an_agent_that_is_no_longer_named_loses_retired_skills_and_gains_none(
    ship, push, fake
):
    fake.add_agent()
    ship("old", "one")
    push("agent_a")
    ship("new", "one")
    push(prune=True)
    assert fake.attached() == ["one"]


def test_an_agent_of_another_workspace_fails_only_if_it_is_named(
    ship, push, fake, monkeypatch
):
    fake.add_agent()
    ship("one")
    push("agent_a")
    monkeypatch.setenv("ANTHROPIC_API_KEY", OTHER_KEY)
    assert push().complete
    assert "no such agent" in push("agent_a").agents[0].error


def test_a_conflict_is_read_again_and_keeps_what_the_other_writer_attached(
    ship, push, fake
):
    agent = fake.add_agent()
    ship("one")
    fake.inject("update", after(lambda: agent.update(skills=[XLSX], version=2)))
    assert push("agent_a").complete
    assert fake.attached() == ["xlsx", "one"]


def test_an_update_whose_answer_is_lost_is_not_sent_again(ship, push, fake):
    fake.add_agent()
    ship("one")
    fake.inject("update", done_but(refuse(500)))
    assert push("agent_a").agents[0].attached == ["one"]
    assert fake.count("update") == 1


def test_an_agent_that_fails_prevents_the_prune_but_not_other_updates(ship, push, fake):
    fake.add_agent("agent_a")
    fake.add_agent("agent_b")
    fake.add_agent("agent_c", archived_at="2026-01-01T00:00:00Z")
    ship("old")
    push("agent_a", "agent_b")
    ship("new")
    fake.inject("update", refuse(409), times=5)
    report = push("agent_a", "agent_b", "agent_c", prune=True)
    assert [bool(agent.error) for agent in report.agents] == [True, False, True]
    assert (fake.attached("agent_a"), fake.attached("agent_b")) == (["old"], ["new"])
    assert (report.complete, fake.names()) == (False, ["new", "old"])


@pytest.mark.parametrize(
    "toolset",
    [
        None,
        {
            "default_config": {"enabled": False},
            "configs": [{"name": "bash", "enabled": True}],
        },
        {
            "default_config": {"enabled": True},
            "configs": [{"name": "read", "enabled": False}],
        },
    ],
)
def test_the_read_tool_is_added_and_no_other(ship, push, fake, toolset):
    agent = fake.add_agent(
        tools=[LOOKUP, *([{"type": TOOLSET} | toolset] if toolset else [])]
    )
    before = enabled_tools(agent["tools"])
    ship("one")
    assert push("agent_a").agents[0].read_tool_added
    assert enabled_tools(agent["tools"]) == before | {"read"}
    assert agent["tools"][0] == LOOKUP
    assert not push("agent_a").agents[0].read_tool_added


def test_the_read_tool_keeps_its_permission_policy(ship, push, fake):
    read = {"name": "read", "type": "read", "enabled": False, "permission_policy": ASK}
    toolset = {
        "type": TOOLSET,
        "default_config": {"enabled": False, "permission_policy": ASK},
    }
    agent = fake.add_agent(tools=[toolset | {"configs": [read]}])
    ship("one")
    push("agent_a")
    assert agent["tools"] == [toolset | {"configs": [read | {"enabled": True}]}]


def test_no_tool_is_added_without_a_skill(ship, push, fake):
    fake.add_agent()
    ship()
    assert push("agent_a").complete
    assert fake.writes == 0


def test_skills_over_the_limit_are_named_and_none_is_displaced(ship, push, fake):
    fake.add_agent(skills=[XLSX | {"skill_id": f"theirs-{n}"} for n in range(498)])
    ship("zz")
    push("agent_a")
    ship("aa", "bb", "cc", "zz")
    assert (
        push("agent_a").agents[0].left_out == push.warnings[-1]["slugs"] == ["bb", "cc"]
    )
    assert fake.attached()[498:] == ["zz", "aa"]


def test_a_skill_that_only_people_may_pick_is_uploaded_but_on_no_agent(
    app, package, push, fake
):
    fake.add_agent()
    app.seed(package.folder_skill("one").folder_skill("two"))
    push("agent_a")
    app.seed(package.folder_skill("two", **{"disable-model-invocation": True}))
    assert push("agent_a", prune=True).agents[0].detached == ["two"]
    assert (fake.names(), fake.attached()) == (["one", "two"], ["one"])
