"""Against a real server with a certificate that it signed itself."""

import ssl
from types import SimpleNamespace

import pytest

import seeder
from tests.postgres.proxies import Refusing
from tests.support.packages import SUPPORT_DESK

VERIFYING = [
    "ssl=true",
    "sslmode=verify-full",
    "ssl-mode=VERIFY_IDENTITY",
    "sslaccept=strict",
    "sslrootcert=system",
]


def seed(url):
    return seeder.seed(SUPPORT_DESK, url, create_tables=True, force=True).outcome


@pytest.mark.parametrize("query", VERIFYING)
def test_a_url_that_verifies_refuses_an_unknown_authority_and_trusts_the_machines(
    own_server, query, monkeypatch
):
    _, url, certificate = own_server
    with pytest.raises(seeder.DatabaseError, match="certificate") as refusal:
        seed(url + query)
    assert "sslrootcert" in str(refusal.value)
    # Only a URL that leaves verifying open is told how Bun reads it.
    assert ("sslmode=require" in str(refusal.value)) == (query == "ssl=true")
    monkeypatch.setattr(
        ssl, "get_default_verify_paths", lambda: SimpleNamespace(cafile=certificate)
    )
    assert seed(url + query) == "seeded"


@pytest.mark.parametrize(
    "query",
    [
        "sslmode=require",
        "sslmode=no-verify",
        "tls=true",
        "ssl-mode=require",
        "ssl=true&sslrootcert={}",
        "sslaccept=strict&sslcert={}",
    ],
)
def test_a_url_that_only_encrypts_or_names_the_authority_connects(own_server, query):
    _, url, certificate = own_server
    assert seed(url + query.format(certificate)) == "seeded"


@pytest.mark.parametrize("query", ["tls=true", "ssl_mode=require", "ssl=1"])
def test_a_url_that_asks_for_tls_never_goes_on_without(query):
    with Refusing("XX000", "a login in clear") as server:
        with pytest.raises(seeder.DatabaseError, match="does not support SSL"):
            seed(f"{server.url}?{query}")
        assert server.logins == 0


def test_neons_demand_for_tls_is_refused_at_once_and_after_one_login():
    message = "connection is insecure (try using `sslmode=require`)"
    with Refusing("XX000", message) as server:
        with pytest.raises(seeder.DatabaseError, match="connection is insecure"):
            seeder.plan(SUPPORT_DESK, server.url)
        assert server.logins == 1
