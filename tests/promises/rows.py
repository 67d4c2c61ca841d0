"""The application's rows, read with plain SQL."""

from dataclasses import dataclass

from tests.promises.texts import plain

SKILL_FIELDS = ("title", "summary", "instructions")
AGENT_FIELDS = ("name", "title", "systemPrompt", "endpoint")
CHANNEL_FIELDS = ("name", "description")
PACKAGE_MARK = "tenant-package"

QUERY = """
    SELECT json_build_object(
        'skills', (
            SELECT json_object_agg(slug, to_jsonb(s) - 'updated_at' || jsonb_build_object(
                'tools', ARRAY(SELECT ref FROM skill_tools WHERE skill_id = id ORDER BY 1),
                'has_referenced_grant', slug IN (SELECT ref FROM limits),
                'is_referenced', EXISTS (SELECT FROM pg_constraint WHERE conrelid = 'pins'::regclass) AND (
                    id IN (SELECT skill FROM pins UNION SELECT skill_id FROM notes)
                    OR slug IN (SELECT ref FROM limits)
                )
            )) FROM skills s
        ),
        'grants', (SELECT json_object_agg(ref || ' ' || agent_id, g) FROM plugin_grants g),
        'agents', (
            SELECT json_object_agg(id, (to_jsonb(p) || to_jsonb(a)) - 'updated_at' - 'configuration'
                || '{"systemPrompt": null, "endpoint": null, "auth": null}' || configuration
                || jsonb_build_object('deleted_at', deleted_at IS NOT NULL, 'package_id', package_id IS NOT NULL)
            ) FROM agents a JOIN agent_profiles p ON agent_id = id
        ),
        'channels', (
            SELECT json_object_agg(id, to_jsonb(c) - 'updated_at' || jsonb_build_object(
                'package_id', package_id IS NOT NULL,
                'members', (SELECT coalesce(jsonb_object_agg(agent_id, own), '{}') FROM channel_agents WHERE channel_id = id)
            )) FROM channels c
        ),
        'checksums', (SELECT json_object_agg(tenant_id, checksum) FROM deployment_packages),
        'dependents', json_build_object(
            'pins', (SELECT count(*) FROM pins), 'limits', (SELECT count(DISTINCT t) FROM limits t),
            'notes', (SELECT count(DISTINCT t) FROM notes t), 'seats', (SELECT count(DISTINCT t) FROM seats t)
        )
    )"""


@dataclass
class Rows:
    """Each row is a dictionary of its columns.

    A skill also has `tools`, and says whether another table refers to it or to one of
    its grants. An agent has its profile's columns and its configuration's keys,
    and a channel has `members`.
    """

    skills: dict  # by slug
    grants: dict  # by slug and agent id
    agents: dict  # by id
    channels: dict  # by id
    checksums: dict  # by tenant
    dependents: dict  # the number of rows in each of the application's other tables

    def grants_of(self, slug):
        """Return the grants of one slug, by agent id."""
        return {agent: row for (ref, agent), row in self.grants.items() if ref == slug}


def read_rows(app):
    tables = {name: rows or {} for name, rows in app.one(QUERY).items()}
    grants = {tuple(key.split()): row for key, row in tables.pop("grants").items()}
    return Rows(grants=grants, **tables)


def read_versions(app):
    """Return where each row of each table is, and the transaction that wrote it."""
    queries = [
        f"SELECT '{table}', ctid::text, xmin::text FROM {table}"
        for table in app.tables()
    ]
    return set(app.sql(" UNION ALL ".join(queries)))


def pick(row, names):
    """Return some of a row's values, without the whitespace that does not count."""
    return {name: plain(row[name]) for name in names}
