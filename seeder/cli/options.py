"""The options that several commands share."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import wraps
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

import click

from seeder import log
from seeder.cli import output
from seeder.text import storable

if TYPE_CHECKING:
    from seeder.postgres.connection import Database
    from seeder.postgres.transaction import Transaction

CHECK_FAILED = 6  # the exit code of a check that finds something

Command = TypeVar("Command", bound=Callable[..., Any])
P = ParamSpec("P")
T = TypeVar("T")
Operation = Callable[Concatenate["Transaction", str, P], T]


@dataclass(frozen=True, eq=False, repr=False)  # a repr would show the password
class ConnectionOptions:
    """The values of --database-url and --wait.

    The methods import what they need, so that a command which ends up using no
    database does not spend time loading psycopg.
    """

    url: str | None
    wait: float

    def open(self, create_tables: bool = False) -> "Database":
        """Return the database, for use in a `with` block."""
        from seeder.postgres.connection import Database

        return Database(self.url, self.wait, output.log_waiting, create_tables)

    def read(
        self,
        tenant: str | None,
        operation: Operation[P, T],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """Return `operation(transaction, tenant, ...)`, run in a read-only transaction.

        If `tenant` is None, the operation gets the database's only tenant.
        """
        with self.open() as database:
            return database.read(
                lambda each: operation(each, _choose(each, tenant), *args, **kwargs)
            )

    def write(
        self,
        tenant: str | None,
        operation: Operation[P, T],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """Do the same as `read`, in a transaction that holds the seeder's lock."""
        with self.open() as database:
            return database.write(
                lambda each: operation(each, _choose(each, tenant), *args, **kwargs)
            )


def _choose(transaction: "Transaction", tenant: str | None) -> str:
    from seeder.store.lookup import choose_tenant

    chosen = choose_tenant(transaction, tenant)
    log.bind(tenant=chosen)
    return chosen


def connection(wait: int = 5) -> Callable[[Callable[..., T]], Callable[..., T]]:
    """Add --database-url and --wait, whose default is `wait` seconds.

    The command receives both as one `ConnectionOptions`, named `connection`.
    """

    def decorate(command: Callable[..., T]) -> Callable[..., T]:
        @click.option(
            "--database-url",
            metavar="URL",
            help="Defaults to DATABASE_URL, the file named by DATABASE_URL_FILE, "
            "or the PG* variables.",
        )
        @option(
            "--wait",
            type=click.FloatRange(min=0),
            default=wait,
            metavar="SECONDS",
            help="How long to wait for the database, its tables and locks.",
        )
        @wraps(command)
        def with_connection(database_url: str | None, wait: float, **others: Any) -> T:
            return command(connection=ConnectionOptions(database_url, wait), **others)

        return with_connection

    return decorate


def formats(*others: str, help: str = "") -> Callable[[Command], Command]:
    """Add --json, and also --format if the command has formats besides text and JSON.

    --json means --format json, and wins if both are given. The command receives no
    argument: it calls `output.show`, or asks `output.chosen_format`.
    """
    names = ["text", "json", *others]

    def default() -> str:
        # The variable is seen by every command, and may be meant for another one.
        name = os.environ.get("SEEDER_FORMAT", "")
        return name if name in names else "text"

    json_option = option(
        "--json",
        is_flag=True,
        expose_value=False,
        callback=_set_format,
        help="Print one JSON document.",
    )
    format_option = click.option(
        "--format",
        type=click.Choice(names),
        default=default,
        expose_value=False,
        callback=_set_format,
        help=f"{help}  [env var: SEEDER_FORMAT]",
    )
    if not others:
        return json_option
    return lambda command: format_option(json_option(command))


def _set_format(context: click.Context, _: click.Parameter, value: str | bool) -> None:
    chosen = context.ensure_object(output.Format)
    if value and chosen.name != "json":
        chosen.name = "json" if value is True else value


def _bind_to_log(context: click.Context, parameter: click.Parameter, value: T) -> T:
    log.bind(**{str(parameter.name): value})
    return value


def option(flag: str, *names: str, **settings: Any) -> Callable[[Command], Command]:
    """Return a click option that the variable `SEEDER_<FLAG>` also sets."""
    settings.setdefault("envvar", "SEEDER_" + flag[2:].upper().replace("-", "_"))
    return click.option(flag, *names, show_default=True, show_envvar=True, **settings)


def example(*lines: str) -> str:
    """Return the end of a command's help, which shows these command lines."""
    return "\b\nExample:\n" + "\n".join(f"  {line}" for line in lines)


class NewFolder(click.Path):
    """The path of a folder that the command may create.

    A URL is refused, because its password would become part of the folder's name.
    """

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> Any:
        if "://" in str(value):
            self.fail(
                "expected a folder, but this is a URL; "
                "give a database with --database-url",
                param,
                ctx,
            )
        return super().convert(value, param, ctx)


def as_slug(typed: str) -> str:
    """Return the slug that was typed. People often type it with a leading slash."""
    slug = storable(typed).removeprefix("/")
    if not slug:  # as from a variable that is not set
        raise click.BadParameter("the slug is empty")
    return slug


def as_time(typed: str) -> datetime:
    """Return the ISO 8601 time that was typed, which is in UTC unless it has a zone."""
    try:
        time = datetime.fromisoformat(typed.strip().removesuffix(" UTC"))
        return time.replace(tzinfo=time.tzinfo or UTC).astimezone(UTC)
    except (ValueError, OverflowError):
        raise click.BadParameter(
            f"{typed!r} is not a time such as 2027-01-15 or 2027-01-15T09:30+01:00"
        ) from None


def _as_end_of_second(typed: str) -> datetime:
    """Times are shown to the second, so one that is typed so covers all that second."""
    time = as_time(typed)
    return time if time.microsecond else time.replace(microsecond=999_999)


at = click.option(
    "--at",
    type=_as_end_of_second,
    metavar="TIME",
    help="Answer for this time, which is in UTC unless it has a zone.",
)
package = click.argument(
    "package", envvar="TENANT_PACKAGE_DIR", type=click.Path(readable=False)
)
tenant = option(
    "--tenant",
    metavar="ID",
    callback=_bind_to_log,
    help="The tenant, if the database has several.",
)
package_tenant = option(
    "--tenant",
    metavar="ID",
    callback=_bind_to_log,
    help="The tenant, if the package has no brand.yaml.",
)
skills_only = option(
    "--skills-only", is_flag=True, help="Leave agents, channels and their grants alone."
)
create_tables = option(
    "--create-tables", is_flag=True, help="Create the application's missing tables."
)
force = option(
    "--force",
    is_flag=True,
    help="Discard revocations, and edits except in skills whose origin is yours. "
    "It implies --allow-missing.",
)
allow_missing = option(
    "--allow-missing",
    is_flag=True,
    help="Retire skills whose file is missing, and drop a missing file's patches.",
)
release = option(
    "--release",
    type=click.IntRange(min=0),
    metavar="N",
    callback=_bind_to_log,
    help="A number that rises with each deployment. A lower one seeds nothing.",
)
revision = option(
    "--revision",
    metavar="TEXT",
    callback=_bind_to_log,
    help="A label, such as a commit id.",
)
slug = click.argument("slug", type=as_slug)
