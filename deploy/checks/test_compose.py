"""The Compose files, as Docker Compose reads and starts them."""

import json
import os
import shutil
from uuid import uuid4

import pytest

from deploy.checks.programs import DEPLOY, json_of, run

COMPOSE = (
    ["docker-compose"] if shutil.which("docker-compose") else ["docker", "compose"]
)
# The settings of OpenBot's server that the seeder's service must inherit or drop.
OPENBOT_SERVER = {
    "image": "openbot",
    "profiles": ["openbot"],
    "entrypoint": ["openbot", "server"],
    "env_file": [".env"],
    "environment": {"AGENT_URL": "${AGENT_URL:+http://agent:4206/}"},
    "volumes": ["./.openbot:/openbot"],
    "ports": ["127.0.0.1:3001:3001"],
    "restart": "unless-stopped",
    "healthcheck": {"test": ["CMD", "true"]},
    "networks": ["data", "default"],
}


def start_order(services):
    return {name: list(each.get("depends_on", ())) for name, each in services.items()}


def test_the_example_migrates_first(monkeypatch):
    monkeypatch.setenv("POSTGRES_PASSWORD", "check")
    config = json_of(*COMPOSE, "-f", DEPLOY / "compose.yaml", "config", "--format=json")
    order = start_order(config["services"])
    assert order == {"db": [], "migrate": ["db"], "seed": ["migrate"], "app": ["seed"]}


@pytest.mark.skipif(os.getenv("CHECK_ENGINE") != "docker", reason="needs Docker")
def test_the_example_starts_an_application_that_sees_the_skills(monkeypatch):
    monkeypatch.setenv("POSTGRES_PASSWORD", "p@ss/w&rd")
    compose = [*COMPOSE, "-f", DEPLOY / "compose.yaml", "-p", f"check-{uuid4().hex}"]
    try:
        assert "triage-ticket" in run(*compose, "run", "--rm", "-T", "app").stdout
    finally:
        run(*compose, "down", "--volumes", "--rmi=local")


@pytest.fixture
def openbot(tmp_path):
    """The services that result when our file overrides a stand-in for OpenBot's."""
    stand_in = {"services": {"server": OPENBOT_SERVER}, "networks": {"data": {}}}
    (tmp_path / "docker-compose.yml").write_text(json.dumps(stand_in))
    shutil.copy(
        DEPLOY / "openbot.compose.yaml", tmp_path / "docker-compose.override.yml"
    )
    (tmp_path / ".env").write_text(
        "DEPLOYMENT_ID=acme\nREFUND_LIMIT=50\nAGENT_URL=http://127.0.0.1:4206/\n"
    )
    command = [*COMPOSE, "--profile=openbot", "config", "--format=json"]
    return json_of(*command, cwd=tmp_path)["services"]


def test_the_seeder_starts_after_openbots_server(openbot):
    assert start_order(openbot) == {"server": [], "seed": ["server"]}


def test_openbots_server_and_the_seeder_each_get_their_own_package(openbot, tmp_path):
    for name, folder in (("server", "openbot-package"), ("seed", "built-package")):
        sources = {each["target"]: each["source"] for each in openbot[name]["volumes"]}
        package = openbot[name]["environment"]["TENANT_PACKAGE_DIR"]
        assert sources[package] == str(tmp_path / folder)


def test_the_seeder_gets_the_same_variables_as_openbots_server(openbot):
    expected = {
        "DEPLOYMENT_ID": "acme",
        "REFUND_LIMIT": "50",
        "AGENT_URL": "http://agent:4206/",
    }
    for service in openbot.values():
        del service["environment"]["TENANT_PACKAGE_DIR"]
        assert service["environment"] == expected


def test_the_seeder_does_not_inherit_the_rest_of_openbots_server(openbot):
    seed = openbot["seed"]
    assert (seed["entrypoint"], seed["restart"]) == (["seeder"], "no")
    assert "ports" not in seed
    assert list(seed["networks"]) == ["data"]
    assert [volume["target"] for volume in seed["volumes"]] == ["/package"]
