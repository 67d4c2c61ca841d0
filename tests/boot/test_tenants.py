from tests.support.packages import PackageFolder, agent, channel, skill


def test_everything_moves_to_the_new_id_and_an_old_pod_writes_nothing(
    app, package, tmp_path
):
    lists = {
        "agents": [agent("helper", "one")],
        "channels": [channel("room", "helper")],
    }
    old = PackageFolder(tmp_path / "old", "before").ship(skills=["one", "two"], **lists)
    app.seed(old)
    package.brand("acme", former_ids=["before"]).ship(
        skills=[skill("one", instructions="New.")], **lists
    )
    assert app.seed(package).skipped == ()
    assert app.skills() == {"one": "New."}
    assert app.content()["tenants"] == ["acme", "before"]
    assert app.column("SELECT DISTINCT tenant FROM seeder_history") == ["acme"]

    before = app.versions()
    for plan in (app.seed(old), app.seed(old, force=True)):
        assert (plan.outcome, [notice.what for notice in plan.notices]) == (
            "unchanged",
            ["moved"],
        )
    assert app.seed(package).outcome == "unchanged"
    assert app.versions() == before


def test_two_seeded_tenants_merge(app, package, tmp_path):
    app.seed(
        PackageFolder(tmp_path / "old", "before").ship(
            skills=["one"], agents=[agent("old-hand", "one")]
        )
    )
    app.seed(package.ship(skills=["one", "two"], agents=[agent("helper")]))
    plan = app.seed(
        package.brand("acme", former_ids="before").ship(
            agents=[agent("old-hand", "two")]
        )
    )
    assert plan.skipped == ()
    assert (
        app.column(
            "SELECT tenant_id FROM agents JOIN deployment_packages d ON d.id = package_id"
        )
        == ["acme"] * 2
    )
    assert app.grants() == {("two", "old-hand", "tenant-package")}
    before = app.versions()
    app.seed(package)
    assert app.versions() == before


def test_a_tenant_can_move_back(app, package):
    app.seed(package.ship(skills=["one"]))
    app.seed(package.brand("after", former_ids=["acme"]))
    app.seed(
        package.brand("acme", former_ids=["after"]).ship(
            skills=[skill("one", instructions="Back.")]
        )
    )
    assert app.skills() == {"one": "Back."}
    assert app.column("SELECT tenant FROM seeder_tenants WHERE moved_to IS NULL") == [
        "acme"
    ]


def test_the_tenant_can_come_from_the_command_line(app, package):
    (package.ship(skills=["one"]).path / "brand.yaml").unlink()
    assert app.seed(package, tenant="given").tenant == "given"
    assert app.seed(package, tenant="second").skipped
