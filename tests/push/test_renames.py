"""The API cannot rename a skill, so a new one takes the old one's place."""

import pytest

from tests.push.faults import refuse
from tests.push.test_agents import XLSX
from tests.support.packages import skill

NEW = skill("new", former_slugs=["old"])


@pytest.fixture(autouse=True)
def pushed_as_old(ship, push, fake):
    fake.add_agent()
    ship("old", "other")
    push("agent_a")


@pytest.mark.parametrize("named", [["agent_a"], []])
def test_the_new_skill_takes_the_old_ones_place_on_an_agent(ship, push, fake, named):
    ship(NEW, "other")
    planned = push(*named, dry_run=True)
    done = push(*named)
    assert [(s.slug, s.action, s.reason) for s in done.skills] == [
        ("new", "create", None),
        ("old", "keep", "renamed to new"),
        ("other", "unchanged", None),
    ]
    (agent,) = done.agents
    assert (agent.attached, agent.detached) == (["new"], ["old"])
    assert planned.agents == done.agents
    assert fake.attached() == ["new", "other"]
    assert push.actions(prune=True)["old"] == "delete"
    assert fake.names() == ["new", "other"]


def test_a_renamed_skill_keeps_its_place_on_a_full_agent(ship, push, fake):
    theirs = [XLSX | {"skill_id": f"theirs-{n}"} for n in range(498)]
    fake.agents["agent_a"]["skills"] += theirs
    ship("aa", NEW, "other")
    assert push("agent_a").agents[0].left_out == ["aa"]
    assert fake.attached()[:2] == ["new", "other"]


def test_several_renames_between_two_pushes_are_followed(ship, push, fake):
    ship(NEW, "other")
    ship(skill("newer", former_slugs=["new"]), "other")
    push(prune=True)
    assert fake.attached() == fake.names() == ["newer", "other"]


def test_a_rename_that_is_rolled_back_has_its_old_id(ship, push, fake):
    before = [*fake.agents["agent_a"]["skills"]]
    ship(NEW, "other")
    push()
    ship("old", "other")
    assert push.actions() == {"new": "keep", "old": "unchanged", "other": "unchanged"}
    assert fake.agents["agent_a"]["skills"] == before


@pytest.mark.parametrize("slug, action", [("new", "failed"), ("claude", "refused")])
def test_the_old_skill_stays_while_the_new_one_cannot_be_uploaded(
    ship, push, fake, slug, action
):
    ship(skill(slug, former_slugs=["old"]), "other")
    fake.inject("create", refuse(400))
    actions = push.actions("agent_a", prune=True)
    assert (actions[slug], actions["old"]) == (action, "keep")
    assert fake.attached() == fake.names() == ["old", "other"]


def test_a_skill_that_is_renamed_and_then_retired_is_pruned(ship, push, fake):
    ship(NEW, "other")
    ship("other")
    push(prune=True)
    assert fake.attached() == fake.names() == ["other"]


def test_a_new_skill_under_the_old_slug_is_not_taken_for_the_renamed_one(
    ship, push, fake
):
    ship(NEW, "other")
    push()
    ship("new", skill("old", instructions="Unrelated."), "other")
    push("agent_a", prune=True)
    assert fake.attached() == ["new", "other", "old"]
    assert b"Unrelated." in fake.named("old").files["old/SKILL.md"]
