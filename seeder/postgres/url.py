"""Translates the application's database URL, in any driver's dialect, for libpq.

No error message here quotes a value from the URL, because any part of a malformed URL
may be a piece of the password.
"""

import math
import os
import re
import ssl
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import psycopg
from psycopg.conninfo import conninfo_to_dict

from seeder.errors import SettingsError
from seeder.text import nearest, quoted

LONGEST_URL = 65_536  # characters
SHORTEST_TIMEOUT = 2  # seconds; libpq accepts nothing shorter
USUAL_TIMEOUT = 10

Parameters = list[tuple[str, str]]

_URL = re.compile(
    r"(?:jdbc:)?postgres(?:ql)?(?:\+\w+)?://"
    r"(?P<authority>[^/?#\r\n]*)(?P<path>[/#][^?\r\n]*)?(?:\?(?P<query>[^\r\n]*))?",
    re.IGNORECASE,
)
_MALFORMED = (
    "the database URL is malformed; write postgresql:// and then "
    "USER:PASSWORD@HOST:PORT/DATABASE on one line, "
    "and percent-encode any of @ / ? # & % in the password"
)
_SECRET_NAME = r"pas+w|pass\b|pwd|secret"  # this covers sslpassword, and typos
_LIBPQ_VARIABLES = {
    "PGHOST",
    "PGHOSTADDR",
    "PGPORT",
    "PGDATABASE",
    "PGUSER",
    "PGSERVICE",
}
_LIBPQ = {option.keyword.decode() for option in psycopg.pq.Conninfo.get_defaults()}
# These parameters tune other drivers.
_IGNORED = {
    # Prisma
    "connection_limit",
    "max_connection_lifetime",
    "max_idle_connection_lifetime",
    "pgbouncer",
    "pool_timeout",
    "socket_timeout",
    "statement_cache_size",
    # node-postgres, postgres.js and Bun
    "fetch_types",
    "idle_timeout",
    "keep_alive",
    "keepalive",
    "max",
    "max_lifetime",
    "min",
    "poolsize",
    "prepare",
    "query_timeout",
    "uselibpqcompat",
    # SQLAlchemy, asyncpg and psycopg
    "async_fallback",
    "command_timeout",
    "max_overflow",
    "pool_pre_ping",
    "pool_recycle",
    "pool_size",
    "prepare_threshold",
    "prepared_statement_cache_size",
    # JDBC
    "applicationname",
    "connecttimeout",
    "defaultrowfetchsize",
    "logintimeout",
    "preparethreshold",
    "rewritebatchedinserts",
    "sockettimeout",
    "stringtype",
    "targetservertype",  # of several hosts, the seeder always takes the primary
    "tcpkeepalive",
    # Supabase and Vercel
    "pool_mode",
    "supa",
    "workaround",
    # The seeder has limits of its own.
    "idle_in_transaction_session_timeout",
    "lock_timeout",
    "statement_timeout",
}
_SCHEMA = {"schema", "currentschema", "search_path"}
_TLS = {"sslmode", "ssl-mode", "ssl_mode", "ssl", "tls", "sslaccept"}
_KNOWN = _LIBPQ | _IGNORED | _SCHEMA | _TLS | {"timezone", "datestyle", "role"}

# A typo in one of these names would connect us elsewhere, or with less protection.
_CRITICAL = (
    "channel_binding",
    "dbname",
    "gssencmode",
    "host",
    "password",
    "port",
    "require_auth",
    "schema",
    "sslmode",
    "sslrootcert",
    "target_session_attrs",
    "user",
)

# libpq's values of sslmode, from the weakest to the strictest.
_TLS_MODES = ["disable", "allow", "prefer", "require", "verify-ca", "verify-full"]
_TLS_SYNONYMS = {
    "true": "require",
    "1": "require",
    "false": "disable",
    "0": "disable",
    "no-verify": "require",
    "disabled": "disable",
    "preferred": "prefer",
    "required": "require",
    "verify-identity": "verify-full",
    # These two are the values of Prisma's sslaccept.
    "strict": "verify-full",
    "accept-invalid-certs": "prefer",
}


@dataclass(frozen=True, eq=False, repr=False)  # a repr would show the password
class Address:
    """Where the database is, and how to log in to it."""

    libpq: dict[str, str]
    # Server settings. They are set in each transaction, as a pooler keeps no session.
    settings: dict[str, str]
    # Whether the URL says only ssl=true, on which drivers disagree.
    ambiguous_tls: bool
    # The file that the URL came from, if it can be read again.
    file: Path | None = None

    def connect_arguments(self, seconds: float = USUAL_TIMEOUT) -> dict[str, Any]:
        """Return the keyword arguments with which psycopg connects within `seconds`.

        A URL that came from a file is read again, as its password may be rotated.
        """
        libpq = _parse_file(self.file).libpq if self.file else self.libpq
        longest = int(libpq.get("connect_timeout", 0)) or USUAL_TIMEOUT
        return {
            "fallback_application_name": "tenant-seeder",
            **libpq,
            "client_encoding": "utf8",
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
        return _parse_file(Path(path).absolute())
    if any(os.environ.get(name) for name in _LIBPQ_VARIABLES):
        return _parse("")  # libpq reads these variables itself
    raise SettingsError(
        "no database is given; set DATABASE_URL, or pass --database-url"
    )


def _parse_file(path: Path) -> Address:
    the_file = "the file named by DATABASE_URL_FILE"
    try:
        with path.open(encoding="utf-8-sig", errors="surrogateescape") as file:
            url = file.read(2 * LONGEST_URL).strip()
    except OSError as error:
        raise SettingsError(f"{the_file} cannot be read: {error.strerror}") from None
    if not url:
        raise SettingsError(f"{the_file} is empty")
    # A pipe can be read only once.
    return replace(_parse(url), file=path if path.is_file() else None)


def _parse(url: str) -> Address:
    if len(url) > LONGEST_URL:
        raise SettingsError(f"the database URL has over {LONGEST_URL:,} characters")
    # libpq would stop at a NUL, and lose what follows it, such as sslmode.
    if re.search("[\0\ud800-\udfff]", unquote(url)):
        raise SettingsError("the database URL holds a NUL, or bytes that are not UTF-8")
    if found := _URL.fullmatch(url):
        return _to_address(_split_url(**found.groupdict("")))
    if url.startswith(("'", '"')):
        raise SettingsError("the database URL starts with a quote; remove the quotes")
    if not re.match(r"\w+\s*=|$", url):
        raise SettingsError(_MALFORMED)
    return _to_address(_split_with_libpq(url))  # as in "host=db user=me"


def _split_with_libpq(conninfo: str) -> Parameters:
    try:
        return [(key, str(value)) for key, value in conninfo_to_dict(conninfo).items()]
    except (psycopg.Error, UnicodeError):  # libpq's message would quote the password
        raise SettingsError(_MALFORMED) from None


def _split_url(authority: str, path: str, query: str) -> Parameters:
    """Return each part of a URL as a name and a value. A later value wins."""
    if "#" in path or "@" in path:
        raise SettingsError(_MALFORMED)
    # As in the other drivers, the last '@' ends the password. libpq takes the first.
    credentials, _, hosts = authority.rpartition("@")
    user, _, password = credentials.partition(":")
    login = {"user": unquote(user), "password": unquote(password)}
    return [
        *_split_with_libpq(f"postgresql://{hosts}{path}"),
        *((name, value) for name, value in login.items() if value),
        *_split_query(query, after_path=bool(path)),
    ]


def _split_query(query: str, after_path: bool) -> Parameters:
    parameters: Parameters = []
    # With an '@' further on, the query may have begun at a '?' inside the password.
    near_secret = "@" in query
    after_password = False
    for part in filter(None, query.split("&")):
        name, _, value = part.partition("=")
        name = name.lower()
        # An unknown name may be the rest of a password whose '?' or '&' is not encoded.
        ends_credentials = "@" in part and not after_path
        if name not in _KNOWN and (ends_credentials or after_password):
            raise SettingsError(_MALFORMED)
        after_password |= name == "password"
        near_secret |= bool(re.search(_SECRET_NAME, unquote(name)))
        if name not in _KNOWN:
            _check_unknown_parameter(name, value, near_secret)
        if name == "options":
            value = value.replace("+", " ")
        parameters.append((name, unquote(value)))
    return parameters


def _check_unknown_parameter(name: str, value: str, may_be_secret: bool) -> None:
    """Refuse what is surely not a server setting, before a password is sent anywhere.

    Any other name is passed on for the server to judge, as Bun's driver does.
    """
    if meant := nearest(name, _CRITICAL):
        advice = f"did you mean {quoted(meant)}?"
    elif (
        re.search("ssl|tls|cert|^encrypt|^secur|unauthorized", name) and "." not in name
    ):
        advice = (
            "ask for the same protection with sslmode, sslrootcert, "
            "sslcert and sslkey, in a --database-url for the seeder alone"
        )
    elif value and re.fullmatch(r"[a-z_][a-z0-9_]*(\.[a-z_][a-z0-9_]*)*", name):
        return
    else:
        advice = "give the seeder a --database-url of its own without it"
    shown = "whose name may be part of a password" if may_be_secret else quoted(name)
    raise SettingsError(f"the database URL has an unknown parameter, {shown}; {advice}")


def _to_address(parameters: Parameters) -> Address:
    """Sort the parameters into those for libpq and the settings for the server."""
    libpq = {}
    settings = {}
    for name, value in parameters:
        _check_value(name, value)
        if name in _LIBPQ:
            libpq[name] = value
        elif name == "schema" and value:
            settings["search_path"] = '"' + value.replace('"', '""') + '"'
        elif value and name not in _IGNORED | _TLS:
            settings["search_path" if name in _SCHEMA else name] = value

    settings = _take_settings_from_options(libpq) | settings
    ambiguous_tls = _choose_tls_mode(parameters, libpq)
    if _needs_system_certificates(libpq):
        # The OpenSSL in psycopg's wheel does not know where this machine keeps its
        # root certificates. Python's does.
        libpq["sslrootcert"] = ssl.get_default_verify_paths().cafile or "system"
        libpq["sslmode"] = "verify-full"
    if "," in libpq.get("host", "") and "PGTARGETSESSIONATTRS" not in os.environ:
        # Of several hosts we want the primary, whichever it is after a failover.
        libpq.setdefault("target_session_attrs", "read-write")
    return Address(libpq, settings, ambiguous_tls)


def _check_value(name: str, value: str) -> None:
    # In `?user=me;password=x` the password is part of the user name, which the server
    # would quote. An application's own setting, such as app.upstream, may be any text.
    any_text = name == "options" or "." in name or re.search(_SECRET_NAME, name)
    if not any_text and re.search(r"(?i)password=|://[^/:]*:[^/]*@", value):
        raise SettingsError(
            "the database URL has a password inside another value; "
            "check the separator and the value that come before the password"
        )
    if name == "connect_timeout" and not re.fullmatch("[0-9]{1,9}", value):
        raise SettingsError(
            "connect_timeout in the database URL must be a whole number of seconds"
        )
    if name == "port":
        for port in filter(None, value.split(",")):
            if not re.fullmatch("[0-9]{1,5}", port) or not 0 < int(port) < 2**16:
                raise SettingsError(_MALFORMED)


def _take_settings_from_options(libpq: dict[str, str]) -> dict[str, str]:
    """Remove each `-c name=value` from libpq's `options`, and return them.

    Other words stay, as they tell a proxy where to connect. `--cluster=NAME` is one of
    those, although it looks like a setting.
    """
    settings = {}
    for word in re.findall(r"(?:-c\s+)?(?:\\.|\S)+", libpq.pop("options", "")):
        name, equals, value = word[2:].lstrip().partition("=")
        if word.startswith(("-c", "--")) and equals and name != "cluster":
            settings[name.replace("-", "_").lower()] = re.sub(r"\\(.)", r"\1", value)
        else:
            libpq["options"] = f"{libpq.get('options', '')} {word}".lstrip()
    return settings


def _choose_tls_mode(parameters: Parameters, libpq: dict[str, str]) -> bool:
    """Set libpq's sslmode to the strictest that the URL asks for in any dialect.

    Returns whether the URL has `ssl=true` and does not say whether to check the
    certificate. node and JDBC then check it, and Bun does not. We check it.
    """
    asked = {(name, value.lower()) for name, value in parameters if name in _TLS}
    if not asked:
        return False
    names = {name for name, _ in asked}
    if "sslmode" not in names:
        # libpq ignores this variable once it is given a mode, so it is compared here.
        asked.add(("PGSSLMODE", os.getenv("PGSSLMODE") or "disable"))
    modes = [_tls_mode(name, value) for name, value in asked]
    switched_on = ("ssl", "true") in asked or ("ssl", "1") in asked
    ambiguous = switched_on and not names & {"sslmode", "sslaccept"}
    libpq["sslmode"] = "verify-full" if ambiguous else max(modes, key=_TLS_MODES.index)
    # To Prisma, sslcert without a key is the certificate of the authority.
    if (
        ("sslaccept", "strict") in asked
        and "sslcert" in libpq
        and "sslkey" not in libpq
    ):
        libpq.setdefault("sslrootcert", libpq.pop("sslcert"))
    return ambiguous


def _tls_mode(name: str, value: str) -> str:
    spelling = value.replace("_", "-")
    if name == "sslaccept" and spelling not in ("strict", "accept-invalid-certs"):
        raise SettingsError(
            "sslaccept in the database URL must be strict or accept_invalid_certs"
        )
    mode = _TLS_SYNONYMS.get(spelling, spelling)
    if mode not in _TLS_MODES:
        choices = ", ".join(reversed(_TLS_MODES))
        raise SettingsError(f"the database's {name} must be one of {choices}")
    return mode


def _needs_system_certificates(libpq: dict[str, str]) -> bool:
    roots = libpq.get("sslrootcert") or os.getenv("PGSSLROOTCERT")
    mode = libpq.get("sslmode") or os.getenv("PGSSLMODE")
    if roots == "system":
        return mode in (None, "verify-full")  # libpq refuses any other mode
    own_roots = os.path.expanduser("~/.postgresql/root.crt")
    return mode == "verify-full" and not roots and not os.path.exists(own_roots)
