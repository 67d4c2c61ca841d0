"""The command `why`."""

from typing import Any

import click

from seeder.cli import options, output
from seeder.cli.diff import conflict_lines, differences, print_differences
from seeder.cli.options import ConnectionOptions, example
from seeder.operations.why import Explanation
from seeder.operations.why import why as explain
from seeder.text import listed, one_line


@click.command(epilog=example("seeder why issue-refund ./package"))
@options.slug
@click.argument(
    "package",
    required=False,
    envvar="TENANT_PACKAGE_DIR",
    type=click.Path(readable=False),
)
@options.connection()
@options.release
@options.skills_only
@options.tenant
@options.formats()
def why(connection: ConnectionOptions, **settings: Any) -> int:
    """Say why a skill is not live as the package says, and how to fix that.

    PACKAGE defaults to TENANT_PACKAGE_DIR. Without one, only the database is asked.
    """
    found = explain(
        database_url=connection.url,
        wait=connection.wait,
        on_wait=output.log_waiting,
        **settings,
    )
    output.show(found.as_json(), lambda: _print(found))
    return 0 if found.ok else options.CHECK_FAILED


def _print(found: Explanation) -> None:
    if not found.causes:
        output.say(f"{found.slug} is live as the package says")
    for cause in found.causes:
        colour = "red" if cause.is_problem else "yellow"
        output.say(one_line(f"{found.slug}: {cause.message}"), colour)
        if cause.name == "conflict":
            print_differences(conflict_lines(found.conflicts))
        output.say(one_line(f"fix: {cause.fix}"))
    if found.in_package and found.in_database:
        in_conflict = dict.fromkeys(found.conflicts)  # Those fields are shown above.
        sides = (
            {**found.in_database, **in_conflict},
            {**found.in_package, **in_conflict},
        )
        if lines := list(differences(*sides)):
            output.say("\nthe database (-) and the package (+) differ:")
            print_differences(lines)
    if found.tenant is not None:
        output.say()
        output.table(
            [*found.origins.items(), ("agents", listed(found.agents) or "none")]
        )
