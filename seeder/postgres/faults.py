"""Translates psycopg's errors into the seeder's, by whether a retry can help."""

import re

import psycopg

from seeder.errors import DatabaseError, NotReadyError, SeederError, SettingsError
from seeder.text import one_line


class MovedError(NotReadyError):
    """The application changed a row after it was read. The work must start again."""


class CollisionError(MovedError):
    """A unique or foreign key refused a row.

    This is a race with the application or, if it persists, a table of the wrong shape.
    """


class TooOldError(DatabaseError):
    """A later seeder has stored a format that this one must not write."""


class MissingColumnError(DatabaseError):
    """A table lacks a column. The server's message may not say which table."""


class SilenceError(psycopg.OperationalError):
    """We stopped waiting for the server's answer. The text says what we waited for."""


# psycopg gives no SQLSTATE for a failure to connect, so these are known by their words.
_WRONG_SETTINGS = (
    r"invalid \w* value",
    r"invalid (port number|require_auth|SSL protocol)",
    r"could not match \d+",
    r"could not parse network address",
    r"definition of service|service file",
    r"socket path +is too long",
    r"weak sslmode",
)
_REFUSED_LOGINS = (
    # libpq
    r"no password supplied",
    r"certificate (verify failed|file|for|required)|private key file",
    r"alert (\w+ )*(certificate|unknown ca)",
    r"does not support SSL|did not request an SSL certificate",
    r"channel binding",
    r"authentication method requirement",
    # PostgreSQL
    r"authentication failed|empty password|client certificate",
    r"pg_hba\.conf",
    r"role +(does not exist|is not permitted to log in)",
    r"permission denied (for database|to set)",
    r"unrecognized configuration parameter|invalid value for parameter",
    r"parameter +cannot be changed|invalid command-line argument",
    r"conversion between .* is not supported",
    # PgBouncer
    r"login rejected|no such user",
    r"SSL required",
    r"unsupported startup parameter",
    # Pgpool-II
    r"failed to authenticate with backend",
    # RDS Proxy
    r"password that was provided for the role",
    r"has no credentials for the role",
    r"requires TLS connections",
    # Supavisor
    r"SSL connection is required",
    r"not in tenant allow_list",
    r"tenant(/| or )user .*not found",
    r"wrong password",
    # Neon
    r"connection is insecure",
    r"endpoint ID is not specified",
)

# Each entry is a whole SQLSTATE, or the first characters of several.
_COLLISIONS = (
    "23505",  # a duplicate key
    "23503",  # a foreign key with no row
    "42P06",  # the schema exists already
    "42P07",  # the table exists already
    "42710",  # another object exists already
)
_TEMPORARY = (
    "08",  # the connection broke
    "25P03",  # idle in a transaction for too long
    "40",  # a deadlock, or a conflict on a standby
    "42P01",  # no such table: the application may be migrating
    "53000",  # out of resources
    "53100",  # out of disk space
    "53200",  # out of memory
    "53300",  # out of connections
    "55006",  # an object is in use
    "57",  # cancelled, or shutting down
    "72000",  # the snapshot is too old
)
_WRONG_SHAPE = (
    "22",  # a value does not fit its column
    "23",  # a constraint
    "42",  # no such column, or one of another type
)


def translate_login_error(error: psycopg.Error, ambiguous_tls: bool) -> SeederError:
    """Translate a failure to connect. One that is not recognised counts as temporary.

    `ambiguous_tls` says that the URL has only ssl=true, which gets advice of its own.
    """
    message = one_line(str(error))
    # libpq tries each host, with TLS and then without, and each try gets an answer.
    # After "too many clients" with TLS, "TLS is required" without is not a refusal.
    answers = re.findall(r"failed: \w+:  (.*)", str(error)) or [message]
    if isinstance(error, psycopg.ProgrammingError) or _says(message, _WRONG_SETTINGS):
        return SettingsError(f"the database settings are wrong: {message}")
    if not all(_says(answer, _REFUSED_LOGINS) for answer in answers):
        return NotReadyError(f"the database ({message})")
    if "certificate verify failed" in message:
        message += "; name the authority that signed it with sslrootcert=FILE"
        if ambiguous_tls:
            message += (
                ". The seeder checks the certificate for ssl=true, as node does. If "
                "the application runs on Bun, which does not, write sslmode=require"
            )
    return DatabaseError(f"the database refuses: {message}")


def _says(message: str, patterns: tuple[str, ...]) -> bool:
    without_names = re.sub(r'"[^"]*"', "", message)
    return bool(re.search("|".join(patterns), without_names, re.IGNORECASE))


def translate(error: psycopg.Error, privilege_advice: str) -> SeederError:
    """Translate the error of a statement, by its SQLSTATE.

    `privilege_advice` is added to the message if the role lacks a privilege.
    """
    state = error.sqlstate or ""
    message = primary_message(error)
    if isinstance(error, SilenceError):
        return NotReadyError(message)
    if isinstance(error, psycopg.errors.InsufficientPrivilege):
        return DatabaseError(f"{message}; {privilege_advice}")
    if state in _COLLISIONS:
        return CollisionError(message)
    if isinstance(error, psycopg.errors.LockNotAvailable):
        # The context reads, for example: while locking tuple (0,1) in relation "skills"
        place = one_line((error.diag.context or message).splitlines()[0], 200)
        return NotReadyError(
            f"a row or table that the application has locked ({place})"
        )
    if isinstance(error, psycopg.errors.ReadOnlySqlTransaction):
        return NotReadyError(
            f"a database that accepts writes (this one is read-only: {message})"
        )
    if state.startswith(_TEMPORARY) or _connection_was_lost(error):
        return NotReadyError(f"the database ({message})")
    if state in ("22P05", "22021"):
        return DatabaseError(
            f"the database's encoding cannot store this text ({message}); "
            "use a database whose encoding is UTF8"
        )
    if state.startswith(_WRONG_SHAPE):
        kind = MissingColumnError if state == "42703" else DatabaseError
        return kind(
            f"the tables do not have the shape that the seeder needs: {message}"
        )
    return DatabaseError(f"the database refuses: {message}")


def primary_message(error: psycopg.Error) -> str:
    """Return the error's message without its detail, which can quote a whole row."""
    return one_line(error.diag.message_primary or str(error))


def _connection_was_lost(error: psycopg.Error) -> bool:
    if error.sqlstate is None:
        return isinstance(error, psycopg.OperationalError)
    # A pooler that loses its server may send any code, but it ends the session too.
    return (error.diag.severity_nonlocalized or error.diag.severity) == "FATAL"
