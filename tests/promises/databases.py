"""Ways in which a real deployment differs from the stock tables."""

from contextlib import contextmanager
from unittest.mock import patch

from seeder.postgres.connection import WatchedConnection
from tests.support.app import HOST_TABLES, as_role

# Every database has these columns and tables. Only KEYS links the tables by foreign keys.
OWN_COLUMNS = """
    ALTER TABLE skills ADD own text, ADD serial uuid NOT NULL DEFAULT gen_random_uuid();
    ALTER TABLE plugin_grants ADD own text;
    ALTER TABLE channel_agents ADD own text;
    CREATE TABLE pins (skill text);
    CREATE TABLE limits (kind text, ref text, agent_id text);
    CREATE TABLE notes (skill_id text, ref text);
    CREATE TABLE seats (channel_id text, agent_id text);
"""

OWN_TABLES = ("pins", "limits", "notes", "seats")

FAIL_AT_COMMIT = """
    CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN RAISE 'doomed'; END$$;
    CREATE CONSTRAINT TRIGGER fail AFTER INSERT OR UPDATE ON seeder_tenants INITIALLY DEFERRED
        FOR EACH ROW WHEN (current_setting('application_name') = 'doomed') EXECUTE FUNCTION fail();
"""

PEOPLES_CHANNEL = """
    INSERT INTO channels (id, name, description) VALUES ('own', 'Own', '');
    INSERT INTO channel_agents (channel_id, agent_id) VALUES ('own', 'mine');
"""

TRIGGERS = """
    CREATE TABLE audit (what text);
    CREATE FUNCTION touch() RETURNS trigger LANGUAGE plpgsql AS
        $$BEGIN NEW.updated_at = clock_timestamp(); RETURN NEW; END$$;
    CREATE TRIGGER touch BEFORE UPDATE ON skills FOR EACH ROW EXECUTE FUNCTION touch();
    CREATE TRIGGER touch BEFORE UPDATE ON agents FOR EACH ROW EXECUTE FUNCTION touch();
    CREATE RULE audit AS ON INSERT TO channel_agents DO ALSO INSERT INTO audit VALUES (NEW.agent_id);
"""

KEYS = """
    ALTER TABLE pins ADD FOREIGN KEY (skill) REFERENCES skills ON DELETE CASCADE;
    ALTER TABLE limits ADD FOREIGN KEY (kind, ref, agent_id) REFERENCES plugin_grants ON DELETE CASCADE;
    ALTER TABLE notes ADD FOREIGN KEY (skill_id, ref) REFERENCES skill_tools ON DELETE CASCADE;
    ALTER TABLE seats ADD FOREIGN KEY (channel_id, agent_id) REFERENCES channel_agents ON DELETE CASCADE;
"""

PARTITIONS = """
    ALTER TABLE plugin_grants RENAME TO unpartitioned;
    CREATE TABLE plugin_grants (LIKE unpartitioned INCLUDING ALL) PARTITION BY HASH (ref);
    DROP TABLE unpartitioned;
    ALTER TABLE plugin_grants ADD FOREIGN KEY (agent_id) REFERENCES agents ON DELETE CASCADE;
    CREATE TABLE grants_0 PARTITION OF plugin_grants FOR VALUES WITH (MODULUS 2, REMAINDER 0);
    CREATE TABLE grants_1 PARTITION OF plugin_grants FOR VALUES WITH (MODULUS 2, REMAINDER 1);
"""

POLICIES = "".join(
    f"ALTER TABLE {table} ENABLE ROW LEVEL SECURITY; CREATE POLICY everyone ON {table} USING (true);"
    for table in HOST_TABLES
)

# A creation time that ends in zeros looks rounded, and then matches any other within that
# step. People take longer than that to make a row again, but a history does not.
SETTINGS = """
    CREATE FUNCTION unround_now() RETURNS timestamptz LANGUAGE sql AS $$
        SELECT t + (extract(milliseconds FROM t) % 10 = 0)::int * interval '1 ms'
        FROM date_trunc('milliseconds', now()) AS t$$;
    ALTER TABLE skills ALTER created_at TYPE timestamp(3), ALTER created_at SET DEFAULT unround_now();
    ALTER TABLE agents ALTER created_at TYPE timestamp(3), ALTER created_at SET DEFAULT unround_now();
    ALTER TABLE agent_profiles ALTER deleted_at TYPE timestamp(3);
    ALTER TABLE deployment_packages ALTER loaded_at TYPE timestamp(3);
    DO $$BEGIN
        EXECUTE format('ALTER DATABASE %I SET DateStyle = ''SQL, DMY''', current_database());
        EXECUTE format('ALTER DATABASE %I SET TimeZone = ''Asia/Kathmandu''', current_database());
    END$$;
    SET TimeZone = 'Asia/Kathmandu';
"""

# For each kind of database: the tables to start from, and the SQL that alters them.
DATABASES = {
    "stock": ("application", ""),
    "older, with partitions": ("older application", PARTITIONS),
    "made by the seeder": ("created tables", ""),
    "triggers and policies": ("application", TRIGGERS + POLICIES),
    "foreign keys": ("application", KEYS),
    "odd times and settings": ("application", SETTINGS),
}


@contextmanager
def open_database(new_app, kind):
    """Yield an `App` on a new database of that kind."""
    shape, alterations = DATABASES[kind]
    with new_app(shape) as app:
        app.migrate()
        app.sql(OWN_COLUMNS + alterations + FAIL_AT_COMMIT)
        with as_role(app) as limited:
            yield limited


@contextmanager
def connections_kept_open():
    """Let the seeder reuse its connections, as a new one costs more than most calls."""
    connect = WatchedConnection.connect
    idle = {}

    def reuse(**arguments):
        key = arguments["dbname"], arguments.get("application_name")
        connection = idle.pop(key, None) or connect(**arguments)
        connection.close = lambda: keep(key, connection)
        return connection

    def keep(key, connection):
        connection.rollback()
        if idle.setdefault(key, connection) is not connection:
            WatchedConnection.close(connection)

    try:
        with patch.object(WatchedConnection, "connect", reuse):
            yield
    finally:
        for connection in idle.values():
            WatchedConnection.close(connection)


def start_over(app):
    """Leave only a person's agent and channel, which is quicker than a new database."""
    kept = ("seeder_migrations", "seeder_push_lease", "users")
    tables = [table for table in app.tables() if table not in kept]
    app.sql("; ".join(f"DELETE FROM {table}" for table in tables))
    app.create_agent("mine")
    app.sql(PEOPLES_CHANNEL)
