import pytest

import seeder
from tests.support.packages import PackageFolder, agent, channel

OURS = "tenant-package"


def test_an_agent_gets_a_public_ownerless_profile(app, package):
    agents = [
        agent("local", title="  Desk "),
        agent("remote", endpoint="http://a", remote_agent_id="x", avatar_seed="s"),
    ]
    app.seed(package.ship(agents=agents))
    assert app.sql(
        "SELECT id, type::text, configuration, title, avatar_seed, visibility::text, owner_user_id"
        " FROM agents JOIN agent_profiles ON agent_id = id ORDER BY id"
    ) == [
        (
            "local",
            "built_in",
            {"systemPrompt": "Help."},
            "Desk",
            "local",
            "public",
            None,
        ),
        ("remote", "remote_ag_ui", {"endpoint": "http://a"}, "", "s", "public", None),
    ]


def test_a_mastra_agent_is_stored_or_refused_if_the_application_lacks_the_type(
    app, package, request
):
    package.ship(
        agents=[
            agent("far", type="remote-mastra", endpoint="http://a", remote_agent_id="x")
        ]
    )
    if request.node.callspec.id == "older application":
        with pytest.raises(seeder.DatabaseError, match=r"shape.*remote_mastra"):
            app.seed(package)
    else:
        app.seed(package)
        assert app.one("SELECT configuration FROM agents") == {
            "endpoint": "http://a",
            "remoteAgentId": "x",
        }


def test_an_agent_is_left_out_while_its_endpoint_is_blank(app, package, monkeypatch):
    package.ship(
        skills=["one"],
        agents=[agent("far", "one", endpoint="${FAR:-}")],
        channels=[channel("room", "far")],
    )
    for endpoint, hidden in [
        ("", []),
        ("http://a", [False]),
        (" ", [True]),
        ("http://b", [False]),
    ]:
        monkeypatch.setenv("FAR", endpoint)
        app.seed(package)
        assert app.column("SELECT deleted_at IS NOT NULL FROM agent_profiles") == hidden
        assert (
            len(app.grants())
            == app.one("SELECT count(*) FROM channel_agents")
            == bool(endpoint.strip())
        )


def test_a_channels_agents_are_replaced_and_its_groups_keep_their_order(app, package):
    app.seed(
        package.ship(
            agents=[agent("aa"), agent("bb")], channels=[channel("room", "aa")]
        )
    )
    app.seed(package.ship(channels=[channel("room", "bb", allowed_groups=["z", "a"])]))
    assert app.sql("SELECT agent_id, allowed_groups FROM channel_agents, channels") == [
        ("bb", ["z", "a"])
    ]


def test_an_id_held_by_someone_else_refuses_the_run_and_names_them(
    app, package, tmp_path
):
    app.seed(
        PackageFolder(tmp_path / "other", "globex").ship(channels=[channel("room")])
    )
    app.create_agent("mine")
    before = app.versions()
    with pytest.raises(
        seeder.DatabaseError,
        match=r"'mine' is held by a person.*\n.*'room'.*tenant 'globex'",
    ):
        app.seed(
            package.ship(
                skills=["one"], agents=[agent("mine")], channels=[channel("room")]
            )
        )
    assert app.versions() == before


def test_a_row_that_a_person_made_again_under_our_id_is_theirs(app, package):
    app.seed(package.ship(channels=[channel("room")]))
    app.sql(
        "DELETE FROM channels; INSERT INTO channels (id, name, description) VALUES ('room', 'Own', '')"
    )
    with pytest.raises(seeder.DatabaseError, match="a person"):
        app.seed(package)


def test_agents_and_channels_no_longer_shipped_stay_but_lose_our_grants(app, package):
    app.seed(
        package.ship(
            skills=["one"],
            agents=[agent("helper", "one")],
            channels=[channel("room", "helper")],
        )
    )
    plan = app.seed(package.ship(agents=[], channels=[]))
    assert [(notice.id, notice.what) for notice in plan.notices] == [
        ("helper", "kept"),
        ("room", "kept"),
    ]
    assert (
        app.sql("SELECT channel_id, agent_id FROM channel_agents"),
        app.grants(),
    ) == (
        [("room", "helper")],
        set(),
    )


def test_columns_that_the_package_does_not_state_are_never_written(app, package):
    app.seed(package.ship(agents=[agent("helper")], channels=[channel("room")]))
    for table in ("agents", "agent_profiles", "channels"):
        app.sql(f"ALTER TABLE {table} ADD own text; UPDATE {table} SET own = 'theirs'")
    app.seed(
        package.ship(
            agents=[agent("helper", name="N", title="T")],
            channels=[channel("room", name="N")],
        )
    )
    query = "SELECT a.name, p.title, c.name, a.own, p.own, c.own FROM agents a, agent_profiles p, channels c"
    assert app.sql(query) == [("N", "T", "N", "theirs", "theirs", "theirs")]


def test_only_our_own_grants_on_our_own_agents_are_withdrawn(app, package):
    app.seed(package.ship(skills=["one", "two"], agents=[agent("helper", "one")]))
    app.create_agent("mine")
    app.grant("two", "helper")
    app.grant("one", "mine", by=OURS)
    app.grant("a/b", "helper", by=OURS, kind="mcp")
    theirs = {
        ("two", "helper", "person"),
        ("one", "mine", OURS),
        ("a/b", "helper", OURS),
    }
    app.seed(package.ship(agents=[agent("helper", "two")]))
    assert app.grants() == theirs
    app.seed(package.ship(agents=[agent("helper")]))
    assert app.grants() == theirs


def test_skills_only_neither_validates_nor_touches_agents(app, package):
    app.seed(package.ship(skills=["one"], agents=[agent("helper", "one")]))
    app.seed(
        package.ship(skills=["one", "two"]).write("agents.yaml", "{broken"),
        skills_only=True,
    )
    assert (app.skills().keys(), app.grants()) == (
        {"one", "two"},
        {("one", "helper", OURS)},
    )
