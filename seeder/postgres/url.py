"""The application's own database URL, as libpq wants it.

No message here quotes a value from it, since any part may be a piece of the password.
"""

import math
import os
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import psycopg
from psycopg.conninfo import conninfo_to_dict

from seeder.errors import SettingsError
from seeder.postgres import tls
from seeder.postgres.parameters import Kind, check_unknown, kind_of, split_options

LONGEST_URL = 65_536  # characters
SHORTEST_TIMEOUT = 2  # seconds: libpq takes nothing shorter
USUAL_TIMEOUT = 10

_URL = re.compile(
    r"(?:jdbc:)?postgres(?:ql)?(?:\+\w+)?://"
    r"(?P<authority>[^/?#]*)(?P<path>[/#][^?]*)?(?:\?(?P<query>.*))?",
    re.IGNORECASE,
)
_MALFORMED = (
    "the database URL is malformed; write postgresql:// and then "
    "USER:PASSWORD@HOST:PORT/DATABASE, "
    "and percent-encode any of @ / ? # & % in the password"
)
_ABOUT_SECRETS = r"pas+w|pass\b|pwd|secret"  # also sslpassword, and slips
_HOLDS_PASSWORD = r"(?i)password=|://[^/:]*:[^/]*@"
_LIBPQ_VARIABLES = (
    "PGHOST",
    "PGHOSTADDR",
    "PGPORT",
    "PGDATABASE",
    "PGUSER",
    "PGSERVICE",
)

Pairs = list[tuple[str, str]]


@dataclass(frozen=True, repr=False)  # it holds the password
class Address:
    """Where the database is, and how to log in."""

    libpq: dict[str, str]
    settings: dict[str, str]  # for each transaction: a pooler refuses them at start-up
    verifies_by_guess: bool  # the URL says only ssl=true, which drivers read two ways
    file: Path | None = None  # where the URL came from, if that can be read again

    def connect_arguments(self, seconds: float = USUAL_TIMEOUT) -> dict[str, Any]:
        """Return the keyword arguments with which psycopg connects within `seconds`.

        A URL that came from a file is read again, as its password may be rotated.
        """
        libpq = _parse(_from_file(self.file)).libpq if self.file else self.libpq
        longest = int(libpq.get("connect_timeout", 0)) or USUAL_TIMEOUT
        return libpq | {
            "connect_timeout": max(SHORTEST_TIMEOUT, math.ceil(min(seconds, longest))),
            "autocommit": True,
            "prepare_threshold": None,  # a pooler does not keep prepared statements
        }


def address(url: str | None) -> Address:
    """Parse `url` or, if it is empty, the URL that the environment gives.

    Raises `SettingsError` if there is no URL, or if it is malformed.
    """
    if not isinstance(url, str | None):
        raise SettingsError(
            f"pass the database URL as text, not as a {type(url).__name__} object; "
            "with SQLAlchemy, use engine.url.render_as_string(hide_password=False)"
        )
    if url := (url or "").strip() or os.environ.get("DATABASE_URL", "").strip():
        return _parse(url)
    if path := os.environ.get("DATABASE_URL_FILE"):
        file = Path(path).absolute()
        parsed = _parse(_from_file(file))
        # A pipe can be read only once.
        return replace(parsed, file=file) if file.is_file() else parsed
    if any(os.environ.get(name) for name in _LIBPQ_VARIABLES):
        return _parse("")  # libpq reads them itself
    raise SettingsError(
        "no database is given; set DATABASE_URL, or pass --database-url"
    )


def _parse(url: str) -> Address:
    if len(url) > LONGEST_URL:
        raise SettingsError(f"the database URL has over {LONGEST_URL:,} characters")
    _check_characters(url)
    if found := _URL.match(url):
        if "\n" in url or "\r" in url:
            raise SettingsError("the database URL has a line break in it")
        return _sorted_out(_parse_url(**found.groupdict("")))
    if url.startswith(("'", '"')):
        raise SettingsError(
            "the database URL starts with a quote; remove the quotes around it"
        )
    if "://" in url.partition("=")[0] and not url.lower().startswith("postgres"):
        raise SettingsError("the database URL must start with postgresql://")
    return _sorted_out(_parse_with_libpq(url))


def _from_file(path: Path) -> str:
    the_file = "the file named by DATABASE_URL_FILE"
    try:
        with path.open(encoding="utf-8-sig") as file:
            url = file.read(2 * LONGEST_URL).strip()
    except OSError as error:
        raise SettingsError(f"{the_file} cannot be read: {error.strerror}") from None
    except UnicodeError:
        raise SettingsError(f"{the_file} cannot be read: it is not UTF-8") from None
    if not url:
        raise SettingsError(f"{the_file} is empty")
    return url


def _check_characters(text: str) -> None:
    """libpq would stop at a NUL, and lose what follows it, such as sslmode."""
    if re.search("[\0\ud800-\udfff]", text):
        raise SettingsError("the database URL holds a NUL, or bytes that are not UTF-8")


def _parse_with_libpq(conninfo: str) -> Pairs:
    try:
        parsed = conninfo_to_dict(conninfo)
    except (psycopg.Error, UnicodeError):  # libpq's message would quote the password
        raise SettingsError(_MALFORMED) from None
    return [(name, str(value)) for name, value in parsed.items()]


def _parse_url(authority: str, path: str, query: str) -> Pairs:
    """Every part as a name and a value. Of two with one name, the later counts."""
    if "#" in path or "@" in path:
        raise SettingsError(_MALFORMED)
    # As in the other drivers, the last '@' ends the password. libpq takes the first.
    credentials, _, hosts = authority.rpartition("@")
    user, _, password = credentials.partition(":")
    pairs = _parse_with_libpq(f"postgresql://{hosts}{path}")
    _check_ports(dict(pairs).get("port", ""))
    if user:
        pairs.append(("user", _decoded(user)))
    if password:
        pairs.append(("password", _decoded(password)))
    return pairs + _parse_query(query)


def _parse_query(query: str) -> Pairs:
    pairs = []
    after_password = False
    # With an '@' further on, the query may have begun at a '?' inside the password.
    near_secret = "@" in query
    for part in filter(None, query.split("&")):
        name, _, value = part.partition("=")
        name = name.lower()
        # Either is the rest of a password with a '?' or '&' that is not encoded.
        if "@" in part and name not in ("user", "password"):
            raise SettingsError(_MALFORMED)
        is_unknown = kind_of(name) is Kind.UNKNOWN
        if after_password and is_unknown:
            raise SettingsError(_MALFORMED)
        if name == "password":
            after_password = True
        if re.search(_ABOUT_SECRETS, unquote(name)):
            near_secret = True
        if is_unknown:
            check_unknown(name, value, may_be_secret=near_secret)
        if name == "options":
            value = value.replace("+", " ")
        pairs.append((name, _decoded(value)))
    return pairs


def _decoded(text: str) -> str:
    decoded = unquote(text)
    _check_characters(decoded)
    return decoded


def _sorted_out(pairs: Pairs) -> Address:
    libpq = {}
    settings = {}
    tls_requests = []
    for name, value in pairs:
        _check_for_stray_password(name, value)
        match kind_of(name):
            case Kind.LIBPQ:
                libpq[name] = value
            case Kind.TLS:
                tls_requests.append(tls.Request(name, value))
            case Kind.SCHEMA if value:
                settings["search_path"] = '"' + value.replace('"', '""') + '"'
            case Kind.SEARCH_PATH if value:
                settings["search_path"] = value
            case Kind.SETTING if value:
                settings[name] = value
            case Kind.UNKNOWN:
                settings[name] = value

    from_options, for_a_proxy = split_options(libpq.pop("options", ""))
    if for_a_proxy:
        libpq["options"] = for_a_proxy
    tls.settle(tls_requests, libpq)
    _check_ports(libpq.get("port", ""))
    if not re.fullmatch("[0-9]{1,9}", libpq.get("connect_timeout", "0")):
        raise SettingsError(
            "connect_timeout in the database URL must be a whole number of seconds"
        )
    if "," in libpq.get("host", "") and "PGTARGETSESSIONATTRS" not in os.environ:
        # Of several hosts we want the primary, whichever it is after a failover.
        libpq.setdefault("target_session_attrs", "read-write")
    libpq.setdefault("fallback_application_name", "tenant-seeder")
    libpq["client_encoding"] = "utf8"
    return Address(libpq, from_options | settings, tls.is_bare_switch(tls_requests))


def _check_for_stray_password(name: str, value: str) -> None:
    """In `?user=me;password=x` it is part of the user, which the server would quote."""
    may_be_any_text = name == "options" or "." in name  # as in app.upstream
    if may_be_any_text or re.search(_ABOUT_SECRETS, name):
        return
    if re.search(_HOLDS_PASSWORD, value):
        raise SettingsError(
            "the database URL has a password inside another value; "
            "check the separator and the value that come before the password"
        )


def _check_ports(ports: str) -> None:
    for port in filter(None, ports.split(",")):
        if not re.fullmatch("[0-9]{1,5}", port) or not 0 < int(port) < 2**16:
            raise SettingsError(_MALFORMED)
