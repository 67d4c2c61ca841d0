"""A test's view of the application: what people do in its tables, and what they see.

It uses the seeder only through the public functions and the command line.
"""

import json
import time
import uuid
from contextlib import contextmanager
from copy import copy

import psycopg

import seeder
from tests.support.processes import run_here
from tests.support.server import with_parameters

# A table comes after the tables that it refers to.
HOST_TABLES = (
    "deployment_packages",
    "skills",
    "skill_tools",
    "agents",
    "agent_profiles",
    "channels",
    "channel_agents",
    "plugin_grants",
)


class App:
    def __init__(self, url):
        self.url = url
        self.connection = self.connect()

    def connect(self):
        return psycopg.connect(self.url, autocommit=True, prepare_threshold=None)

    def sql(self, query, *values):
        cursor = self.connection.execute(query, values or None)
        return cursor.fetchall() if cursor.description is not None else None

    def column(self, query, *values):
        return [row[0] for row in self.sql(query, *values)]

    def one(self, query, *values):
        (value,) = self.column(query, *values)
        return value

    def until(self, query, *values):
        """Wait until the query returns a row, and return its rows."""
        deadline = time.monotonic() + 60
        while not (rows := self.sql(query, *values)):
            assert time.monotonic() < deadline, f"never true: {query}"
            time.sleep(0.005)
        return rows

    def seed(self, package, **settings):
        return seeder.seed(package, self.url, **settings)

    def plan(self, package, **settings):
        return seeder.plan(package, self.url, **settings)

    def command(self, name, slug, *options, tenant="acme", code=0):
        """Run `seeder disable`, `enable` or `revert`, and check its exit code."""
        arguments = [name, slug, *options, "--tenant", tenant]
        return run_here(*arguments, url=self.url, code=code)

    def warnings_of_run(self, package, *options):
        """Run `seeder run`, and return each warning that it logs as a line of JSON."""
        lines = run_here("run", package, *options, url=self.url).stderr.splitlines()
        return [line for line in lines if json.loads(line)["level"] == "warning"]

    def migrate(self):
        run_here("migrate", url=self.url)

    def create_skill(
        self, slug, *, owner="person", origin="yours", id=None, tools=(), text="Mine."
    ):
        self.sql(
            "INSERT INTO skills (id, slug, owner_user_id, origin, title, summary, instructions)"
            " VALUES (%s, %s, %s, %s, %s, %s, %s)",
            *(id or slug, slug, owner, origin, f"Own {slug}", "Own summary.", text),
        )
        for ref in tools:
            self.sql(
                "INSERT INTO skill_tools (skill_id, ref) VALUES (%s, %s)",
                id or slug,
                ref,
            )

    def edit_skill(self, slug, text="Edited."):
        self.sql("UPDATE skills SET instructions = %s WHERE slug = %s", text, slug)

    def save_as_administrator(self, slug, text="Theirs.", origin="yours"):
        """Save as OpenBot does, which trims every text. None leaves the text as it is."""
        self.sql(
            "UPDATE skills SET origin = %s, updated_at = now(), title = btrim(title, E' \\r\\n'),"
            " summary = btrim(summary, E' \\r\\n'), instructions = btrim(coalesce(%s, instructions), E' \\r\\n')"
            " WHERE slug = %s",
            *(origin, text, slug),
        )

    def origin(self, slug):
        return self.one("SELECT origin FROM skills WHERE slug = %s", slug)

    def delete_skill(self, slug):
        self.sql("DELETE FROM skills WHERE slug = %s", slug)

    def create_agent(self, id):
        self.sql(
            "INSERT INTO agents (id, name, type, configuration) VALUES (%s, 'Own', 'built_in', '{}')",
            id,
        )
        self.sql(
            "INSERT INTO agent_profiles"
            " (agent_id, owner_user_id, title, role_description, avatar_seed, visibility)"
            " VALUES (%s, 'person', '', '', '', 'private')",
            id,
        )

    def grant(self, ref, agent, by="person", kind="skill"):
        query = "INSERT INTO plugin_grants (kind, ref, agent_id, granted_by) VALUES (%s, %s, %s, %s)"
        self.sql(query + " ON CONFLICT DO NOTHING", kind, ref, agent, by)

    def revoke(self, slug, agent="bot"):
        query = "DELETE FROM plugin_grants WHERE ref = %s AND agent_id = %s"
        self.sql(query, slug, agent)

    def set_groups(self, *groups):
        self.sql("UPDATE channels SET allowed_groups = %s WHERE id = 'room'", [*groups])

    def add_member(self, agent):
        query = "INSERT INTO channel_agents (channel_id, agent_id) VALUES ('room', %s)"
        self.sql(query, agent)

    def remove_member(self, agent):
        self.sql("DELETE FROM channel_agents WHERE agent_id = %s", agent)

    def overwrite_checksum(self):
        """Leave the trace that another program leaves when it seeds the tenant."""
        self.sql("UPDATE deployment_packages SET checksum = 'other', loaded_at = now()")

    def dump(self, *more_tables):
        """Back up the application's tables, and none of the seeder's."""
        self._dumped = (*HOST_TABLES, *more_tables)
        for table in self._dumped:
            self.sql(f"DROP TABLE IF EXISTS dumped_{table}")
            self.sql(f"CREATE TEMP TABLE dumped_{table} AS TABLE {table}")

    def restore(self):
        self.sql(f"TRUNCATE {', '.join(self._dumped)}")
        for table in self._dumped:
            self.sql(f"INSERT INTO {table} TABLE dumped_{table}")

    def skills(self):
        return dict(self.sql("SELECT slug, instructions FROM skills"))

    def tools(self, slug):
        query = (
            "SELECT ref FROM skill_tools JOIN skills ON id = skill_id WHERE slug = %s"
        )
        return sorted(self.column(query, slug))

    def grants(self):
        return set(self.sql("SELECT ref, agent_id, granted_by FROM plugin_grants"))

    def granted(self, agent="bot"):
        """Return the slugs that the agent is granted, whoever granted them."""
        query = "SELECT ref FROM plugin_grants WHERE agent_id = %s ORDER BY 1"
        return self.column(query, agent)

    def groups(self):
        return self.one("SELECT allowed_groups FROM channels WHERE id = 'room'")

    def members(self):
        return self.column(
            "SELECT agent_id FROM channel_agents WHERE channel_id = 'room' ORDER BY 1"
        )

    def configuration(self, agent="bot"):
        return self.one("SELECT configuration FROM agents WHERE id = %s", agent)

    def history(self, slug):
        return self.sql(
            "SELECT version, reason, instructions FROM seeder_history WHERE slug = %s ORDER BY at, id",
            slug,
        )

    def tables(self):
        return self.column(
            r"SELECT tablename FROM pg_tables WHERE schemaname = current_schema() ORDER BY 1"
        )

    def versions(self):
        """Return every row of every table, with the transaction that wrote it."""
        return {
            table: sorted(self.sql(f"SELECT xmin::text, t::text FROM {table} t"))
            for table in self.tables()
        }

    def content(self):
        """Return the application's rows, without times and generated ids."""
        noise = "'{created_at,updated_at,loaded_at,source_path,package_id,deleted_at}'::text[]"
        query = f"SELECT (to_jsonb(t) - {noise})::text, to_jsonb(t) ->> 'deleted_at' IS NULL FROM {{}} t"
        rows = {
            table: sorted(self.sql(query.replace("{}", table)))
            for table in HOST_TABLES[1:]
        }
        return rows | {
            "tenants": sorted(self.column("SELECT tenant_id FROM deployment_packages"))
        }


@contextmanager
def as_role(app):
    """Yield a copy of `app` that seeds as a new role, which may write every table but owns none."""
    name = f"seeder_test_{uuid.uuid4().hex}"
    app.sql(f"CREATE ROLE {name} LOGIN PASSWORD 'secret'")
    app.sql(
        f"GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA public TO {name}"
    )
    limited = copy(app)
    limited.url = with_parameters(app.url, user=name, password="secret")
    limited.role = name
    try:
        yield limited
    finally:
        app.sql(f"DROP OWNED BY {name}; DROP ROLE {name}")
