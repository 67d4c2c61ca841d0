"""What is uploaded, when, and what is left alone."""

from dataclasses import replace

import pytest
import skills_ref

from tests.push.fake import KEY, OTHER_KEY, ROTATED_KEY
from tests.push.faults import after, refuse
from tests.support.packages import SUPPORT_DESK, skill


def test_every_skill_arrives_valid_by_the_specification(app, push, fake, tmp_path):
    app.seed(SUPPORT_DESK)
    assert push().complete
    assert fake.names() == sorted(app.skills())
    for remote in fake.skills.values():
        for path, content in remote.files.items():
            (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / path).write_bytes(content)
        assert skills_ref.validate(tmp_path / remote.name) == []
        assert (
            app.skills()[remote.name].strip()
            in (tmp_path / remote.name / "SKILL.md").read_text()
        )


def test_files_keep_their_paths_and_bytes(app, package, push, fake):
    files = {
        "a/b/logo.png": bytes(range(256)) + b"\r\n",
        "b/logo.png": b"",
        "ré sumé.md": b"x",
    }
    app.seed(package.folder_skill("brand", files=files))
    push()
    uploaded = dict(fake.named("brand").files)
    assert b"Shipped." in uploaded.pop("brand/SKILL.md")
    assert uploaded == {f"brand/{path}": content for path, content in files.items()}


def test_a_persons_skill_is_never_uploaded(app, ship, push, fake):
    app.create_skill("mine")
    app.create_skill("taken")
    ship("ours", "taken")
    push()
    assert fake.names() == ["ours"]


def test_a_skill_that_a_person_takes_over_gets_no_version_of_their_text(
    app, ship, push, fake
):
    ship("one")
    push()
    app.sql(
        "UPDATE skills SET owner_user_id = 'person', origin = 'yours', instructions = 'Private.'"
    )
    assert push.actions() == {"one": "keep"}
    assert fake.writes == 1


def test_an_administrators_skill_is_pushed_with_their_text_and_never_pruned(
    app, ship, push, fake
):
    fake.add_agent()
    ship("one")
    push("agent_a")
    app.sql(
        "UPDATE skills SET origin = 'yours', instructions = 'By the administrator.'"
    )
    assert push.actions(prune=True) == {"one": "update"}
    ship(skill("one", instructions="New."))
    assert push.actions(prune=True) == {"one": "unchanged"}
    assert b"By the administrator." in fake.named("one").files["one/SKILL.md"]
    assert fake.attached() == ["one"]
    app.command("disable", "one")
    assert push.actions(prune=True) == {"one": "delete"}


def test_an_unchanged_catalogue_costs_one_request_and_no_row(app, ship, push, fake):
    ship("one", "two")
    push()
    before, fake.calls = app.versions(), []
    assert push.actions() == {"one": "unchanged", "two": "unchanged"}
    assert [route for route, _ in fake.calls] == ["list"]
    assert app.versions() == before


@pytest.mark.parametrize("change", ["text", "file", "path", "edit"])
def test_a_change_is_a_new_version_of_the_same_skill(app, package, push, fake, change):
    app.seed(package.folder_skill("one", files={"a.txt": "A"}))
    (first,) = push().skills
    if change == "path":
        (package.path / "skills/one/a.txt").rename(package.path / "skills/one/b.txt")
    elif change == "edit":
        app.edit_skill("one")
    else:
        package.folder_skill(
            "one",
            **({"body": "New."} if change == "text" else {"files": {"a.txt": "B"}}),
        )
    app.seed(package)
    (second,) = push().skills
    remote = fake.named("one")
    assert (second.action, second.remote_id) == ("update", remote.id)
    assert [*remote.versions] == [first.version_id, second.version_id]
    assert second.content_hash != first.content_hash
    assert push.actions() == {"one": "unchanged"}


def test_a_version_that_someone_else_uploaded_is_replaced(ship, push, fake):
    ship("one")
    push()
    remote = fake.named("one")
    ours = remote.files
    remote.add({"one/SKILL.md": b"By hand."})
    assert push.actions() == {"one": "update"}
    assert remote.files == ours


def test_a_skill_deleted_remotely_is_created_again(ship, push, fake, recorded):
    ship("one")
    push()
    fake.skills.clear()
    assert push.actions() == {"one": "create"}
    assert recorded() == {"one": [fake.named("one").id]}


def test_a_skill_deleted_just_before_its_new_version_is_created_again(ship, push, fake):
    ship("one")
    push()
    ship(skill("one", instructions="New."))
    fake.inject("version", after(fake.skills.clear))
    assert push.actions() == {"one": "create"}
    assert b"New." in fake.named("one").files["one/SKILL.md"]


def test_every_page_is_read(ship, push, fake):
    ship(*(f"s{n}" for n in range(7)))
    push()
    fake.page_size, fake.calls = 2, []
    assert set(push.actions().values()) == {"unchanged"}
    assert [route for route, _ in fake.calls] == ["list"] * 4


def test_a_skill_that_the_listing_misses_is_not_created_twice(ship, push, fake):
    ship("one")
    push()
    fake.unlisted.add(fake.named("one").id)
    assert push.actions() == {"one": "unchanged"}


def test_retired_and_disabled_skills_are_deleted_only_with_prune(
    app, ship, push, fake, recorded
):
    ship("live", "off", "old")
    push()
    ship("live", "off")
    app.command("disable", "off")
    assert push.actions() == {"live": "unchanged", "off": "keep", "old": "keep"}
    assert fake.names() == ["live", "off", "old"]
    assert push.actions(prune=True) == {
        "live": "unchanged",
        "off": "delete",
        "old": "delete",
    }
    assert fake.names() == [*recorded()] == ["live"]
    assert push.actions(prune=True) == {"live": "unchanged"}


def test_a_skill_that_returns_before_a_prune_has_its_old_id(ship, push):
    ship("one")
    (first,) = push().skills
    ship()
    push()
    ship("one")
    assert push().skills == [replace(first, action="unchanged")]


def test_prune_spares_a_skill_that_the_next_boot_puts_back(app, ship, push, fake):
    ship("one")
    push()
    app.delete_skill("one")
    assert push.actions(prune=True) == {"one": "keep"}
    assert fake.names() == ["one"]


@pytest.mark.parametrize(
    ("status", "text", "action"),
    [(404, "Boom", "delete"), (400, "404 not found", "failed")],
)
def test_a_delete_is_judged_by_its_status_and_not_its_text(
    ship, push, fake, recorded, status, text, action
):
    ship("one")
    push()
    ship()
    fake.inject("delete", refuse(status, text))
    assert push.actions(prune=True) == {"one": action}
    assert ("one" in recorded()) == (action == "failed")


def test_other_peoples_skills_are_left_alone_even_under_our_display_name(
    ship, push, fake
):
    before = fake.add_skill("one", "Title one")
    ship("one")
    (ours,) = push().skills
    lookalike = fake.add_skill("one", fake.skills[ours.remote_id].display_name)
    ship(skill("one", instructions="New."))
    push()
    del fake.skills[ours.remote_id]
    assert push.actions() == {"one": "create"}
    ship()
    push(prune=True)
    assert [(s, len(s.versions)) for s in fake.skills.values()] == [
        (before, 1),
        (lookalike, 1),
    ]


@pytest.mark.parametrize("names_workspace", [True, False])
def test_each_workspace_keeps_its_ids_whatever_the_key(
    ship, push, fake, recorded, monkeypatch, names_workspace
):
    fake.names_workspace = names_workspace
    ship("one")
    for key, action in (
        (KEY, "create"),
        (OTHER_KEY, "create"),
        (ROTATED_KEY, "unchanged"),
        (OTHER_KEY, "unchanged"),
    ):
        monkeypatch.setenv("ANTHROPIC_API_KEY", key)
        assert push.actions(prune=True) == {"one": action}
    assert recorded() == {
        "one": [fake.named("one", "wrkspc_two").id, fake.named("one").id]
    }
    ship()
    push(prune=True)
    assert recorded() == {"one": [fake.named("one").id]}


def test_a_renamed_tenant_keeps_its_remote_skills(app, package, ship, push, fake):
    ship("one")
    push()
    app.seed(package.brand("beta", former_ids=["acme"]))
    assert push.actions() == {"one": "unchanged"}
    package.brand("gamma", former_ids=["beta"])
    ship(skill("one", instructions="New."))
    assert push.actions() == {"one": "update"}
    assert fake.names() == ["one"]


def test_tenants_that_become_one_keep_the_newer_copy_of_a_slug(
    app, package, ship, push, fake
):
    ship("one")
    push()
    ship()
    package.brand("beta")
    ship("one")
    (newer,) = push(tenant="beta").skills
    app.seed(package.brand("beta", former_ids=["acme"]))
    assert [(s.action, s.reason) for s in push().skills] == [
        ("unchanged", None),
        ("keep", "superseded"),
    ]
    push(prune=True)
    assert fake.named("one").id == newer.remote_id


def test_one_tenants_prune_spares_anothers_skills(package, ship, push, fake):
    ship("one")
    push()
    package.brand("beta")
    ship("two")
    assert push.actions(tenant="beta", prune=True) == {"two": "create"}
    assert fake.names() == ["one", "two"]


def test_what_the_api_would_refuse_is_named_before_any_upload(app, package, push, fake):
    package.ship(
        skills=["fine", "ask-claude", skill("tagged", summary="Use <b>this</b>.")]
    )
    package.folder_skill("quote", files={'a"b.txt': "x"})
    # The package's own limit lets it through; its frontmatter grows on the way.
    package.folder_skill("large", files={"blob": bytes(30_000_000 - 70)})
    app.seed(package)
    told = []
    fake.inject("create", after(lambda: told.extend(push.warnings)))
    assert not push().complete
    reasons = {
        warning["slug"]: warning["reason"]
        for warning in told
        if warning["event"] == "skill_refused"
    }
    expected = {
        "ask-claude": "'claude'",
        "large": "30,000,000",
        "quote": "rename",
        "tagged": "'<b>'",
    }
    assert reasons.keys() == expected.keys()
    assert all(words in reasons[slug] for slug, words in expected.items())
    assert (fake.names(), fake.count("create")) == (["fine"], 1)


def test_archives_and_the_end_of_a_long_description_are_left_out_with_a_warning(
    app, package, push, fake
):
    files = {"a/old.ZIP": "x", "b.tar.gz": "x", "form.docx": "PK"}
    app.seed(
        package.folder_skill("one", files=files, description="1 < 2 and 3 > 2. " * 100)
    )
    assert push().complete
    assert [*fake.named("one").files] == ["one/SKILL.md", "one/form.docx"]
    reasons = [warning["reason"] for warning in push.warnings]
    assert all(
        words in text
        for words, text in zip(["old.ZIP", "b.tar.gz", "1,024"], reasons, strict=True)
    )


def test_a_second_skill_md_is_left_out_with_a_warning(app, package, push, fake):
    files = {"examples/SKILL.md": "An example.", "examples/MY-SKILL.md": "Fine."}
    app.seed(package.folder_skill("one", files=files))
    assert push().complete
    assert [*fake.named("one").files] == ["one/SKILL.md", "one/examples/MY-SKILL.md"]
    (warning,) = push.warnings
    assert "'examples/SKILL.md' is left out" in warning["reason"]


def test_a_slug_that_is_not_a_valid_name_gets_a_unique_one(ship, push, fake):
    ship("a--b", "a-b")
    assert push().complete
    assert len(set(fake.names())) == 2


def test_a_dry_run_gives_the_plan_and_changes_nothing(app, ship, push, fake):
    fake.add_agent()
    ship("changed", "gone", "old", "same")
    push("agent_a")
    ship(skill("changed", instructions="New."), "gone", "new", "same")
    del fake.skills[fake.named("gone").id]
    before = app.versions(), fake.writes
    planned = push("agent_a", prune=True, dry_run=True)
    assert (app.versions(), fake.writes) == before
    done = push("agent_a", prune=True)
    actions = ["update", "create", "create", "delete", "unchanged"]
    assert (
        [s.action for s in planned.skills] == [s.action for s in done.skills] == actions
    )
    assert planned.agents == done.agents
