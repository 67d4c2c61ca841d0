"""Opening a connection, and telling whether a failure to open one can pass."""

import ctypes
import inspect
import re
import selectors
import time
from typing import Any

import psycopg
from psycopg import pq
from psycopg.conninfo import make_conninfo

from seeder.errors import DatabaseError, NotReadyError, SeederError, SettingsError
from seeder.postgres.url import Address
from seeder.postgres.watchdog import WatchedConnection
from seeder.text import one_line

SHORTEST_TIMEOUT = 2  # seconds: libpq takes nothing shorter
USUAL_TIMEOUT = 10

# libpq's own errors have no SQLSTATE, and proxies send one code for everything. But
# both speak only English. Names in quotes are taken out before these are looked for.
_WRONG_SETTINGS = (
    r"invalid \w* value",
    r"invalid (port number|require_auth|SSL protocol)",
    r"could not match \d+",
    r"could not parse network address",
    r"definition of service|service file",
    r"socket path +is too long",
    r"weak sslmode",
)
_REFUSALS = (
    # libpq
    r"no password supplied",
    r"certificate (verify failed|file|for|required)|private key file",
    r"alert (\w+ )*(certificate|unknown ca)",
    r"does not support SSL",
    r"channel binding",
    r"authentication method requirement",
    # PgBouncer
    r"authentication failed",
    r"login rejected|no such user",
    r"SSL required",
    r"unsupported startup parameter",
    # RDS Proxy
    r"password that was provided for the role",
    r"has no credentials for the role",
    r"requires TLS connections",
    # Supavisor
    r"SSL connection is required",
    r"not in tenant allow_list",
    r"tenant(/| or )user .*not found",
    r"wrong password",
)
_REFUSING_STATES = (
    "28",  # the password, the role or pg_hba.conf
    "42",  # no right to connect, or an unknown setting
    "22",  # a setting's value
    "0A",  # an encoding with no conversion to UTF-8
)
_STARTING = "57P03"
_PQERRORS_SQLSTATE = 3


def arguments(address: Address, seconds: float = USUAL_TIMEOUT) -> dict[str, Any]:
    """What psycopg needs to connect within about `seconds`, through a pooler too."""
    return address.connect_arguments(seconds)


def connect(address: Address, seconds: float = USUAL_TIMEOUT) -> WatchedConnection:
    """Raises `NotReadyError` if a later try may pass."""
    try:
        return WatchedConnection.connect(**arguments(address, seconds))
    except psycopg.Error as error:
        raise _translate(error, address) from None
    except UnicodeError:  # from the resolver, for a name such as "a..b"
        raise SettingsError("the database's host is no valid host name") from None


def _translate(error: psycopg.Error, address: Address) -> SeederError:
    message = one_line(str(error))
    if isinstance(error, psycopg.ProgrammingError):
        return SettingsError(f"the database settings are wrong: {message}")
    if _words_refuse(str(error)) or (error.pgconn and _codes_refuse(address)):
        advice = _certificate_advice(message, address)
        return DatabaseError(f"the database refuses: {message}{advice}")
    if _says(message, _WRONG_SETTINGS):
        return SettingsError(f"the database settings are wrong: {message}")
    return NotReadyError(f"the database ({message})")


def _words_refuse(message: str) -> bool:
    """libpq tries with TLS and then without, and each try may get its own answer.

    After "too many clients" with TLS, "TLS is required" without is no refusal.
    """
    answers = re.findall(r"failed: \w+:  (.*)", message) or [message]
    return all(_says(answer, _REFUSALS) for answer in answers)


def _codes_refuse(address: Address) -> bool:
    # After a host that is starting, libpq goes on to the next, whose answer counts.
    codes = [code for code in _sqlstates(address) if code != _STARTING]
    return bool(codes) and all(code.startswith(_REFUSING_STATES) for code in codes)


def _says(message: str, phrases: tuple[str, ...]) -> bool:
    without_names = re.sub(r'"[^"]*"', "", message)
    return bool(re.search("|".join(phrases), without_names, re.IGNORECASE))


def _certificate_advice(message: str, address: Address) -> str:
    if "certificate verify failed" not in message:
        return ""
    advice = "; name the authority that signed the certificate with sslrootcert=FILE"
    if address.verifies_by_guess:
        advice += (
            ". ssl=true is read as node reads it, which checks the certificate; "
            "if the application runs on Bun, which does not, "
            "sslmode=require means the same to both"
        )
    return advice


def _sqlstates(address: Address) -> list[str]:
    """Connect once more, to learn the codes of the server's answers, if it gives any.

    The server's words are in its own language (`lc_messages`), and psycopg gives no
    code for a failure to connect. libpq does, if it is asked beforehand.
    """
    try:
        # The functions of libpq are found through psycopg's extension module.
        set_verbosity = ctypes.CDLL(inspect.getfile(pq.PGconn)).PQsetErrorVerbosity
    except (OSError, AttributeError):  # psycopg runs as pure Python, or on Windows
        return []
    attempt = pq.PGconn.connect_start(make_conninfo(**address.libpq).encode())
    try:
        set_verbosity(ctypes.c_void_p(attempt.pgconn_ptr), _PQERRORS_SQLSTATE)
        _finish_connecting(attempt)
        return re.findall(r":  ([0-9A-Z]{5})$", attempt.get_error_message(), re.M)
    finally:
        attempt.finish()


def _finish_connecting(attempt: pq.abc.PGconn) -> None:
    deadline = time.monotonic() + SHORTEST_TIMEOUT
    event = selectors.EVENT_WRITE
    while attempt.status not in (pq.ConnStatus.OK, pq.ConnStatus.BAD):
        with selectors.DefaultSelector() as selector:
            selector.register(attempt.socket, event)
            if not selector.select(deadline - time.monotonic()):
                return
        if attempt.connect_poll() == pq.PollingStatus.READING:
            event = selectors.EVENT_READ
        else:
            event = selectors.EVENT_WRITE
