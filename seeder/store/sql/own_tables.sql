-- name: save_with_lz4
-- Runs several inserts, and returns their counts. Meanwhile the server compresses with lz4 if it
-- has that, which is several times as fast as its default. The application's rows get the default.
-- `measured` has the new fingerprints of the rows that a run has locked.
WITH measured AS (${fingerprints}), {inserts}
SELECT (SELECT set_config(name, 'lz4', true) FROM pg_settings
        WHERE name = 'default_toast_compression' AND 'lz4' = ANY(enumvals)) AS compression,
       ARRAY[{counts}] AS counts,
       set_config('default_toast_compression', NULL, true) AS default_compression;

-- name: save_history
-- An entry with a `row_slug` gets its text from that row. If the row is about to be removed,
-- it also gets the other columns, and those of the tool refs if the application has filled any.
INSERT INTO seeder_history (tenant, slug, version, reason, checksum, title, summary, instructions,
                            tools, extras, fields, grants, dependents, other_columns)
SELECT %(tenant)s, r.slug, r.version, r.reason,
    CASE WHEN r.reason NOT IN ('edited', 'adopted', 'deleted', 'granted', 'revoked') THEN %(checksum)s END,
    coalesce(r.text[1], s.title, CASE WHEN s.id IS NOT NULL THEN '' END),
    coalesce(r.text[2], s.summary, ''), coalesce(r.text[3], s.instructions, ''),
    coalesce(r.tools, '[]'), coalesce(r.extras, '{}'), r.fields, r.grants::json, r.dependents::json,
    CASE WHEN r.reason IN ('retired', 'disabled') THEN
        to_jsonb(s) - '{title,summary,instructions}'::text[] || jsonb_build_object(
            'seeder_tool_rows', (SELECT jsonb_agg(t) FROM skill_tools t WHERE t.skill_id = s.id
            AND jsonb_strip_nulls(to_jsonb(t) - '{skill_id,ref,created_at}'::text[]) <> '{}'))
    END
FROM ROWS FROM (json_to_recordset(%(rows)s) AS (slug text, version integer, reason text, row_slug text,
    text text[], tools json, extras json, fields json, grants text, dependents text)) WITH ORDINALITY AS r
LEFT JOIN skills s ON s.slug = r.row_slug ORDER BY r.ordinality;

-- name: state_with_saved_at
-- Only the server knows the `updated_at` that a write has left in an item's row.
coalesce(overlay(convert_from(r.state, 'UTF8') PLACING '"saved_at":"' || saved_at || '",' FROM 2 FOR 0),
         convert_from(r.state, 'UTF8'))::json

-- name: save_skills
-- An item without `row_created` has a row that was just made. The long `state` is sent apart
-- from the other columns, which saves the server from parsing it twice.
INSERT INTO seeder_skills (tenant, slug, status, holds_slug, extras, renamed_to, state, saved_grants,
    entry_digest, row_fingerprint, row_created)
SELECT %(tenant)s, r.slug, status, holds_slug, extras, renamed_to, ${state_with_saved_at}, withdrawn::json,
    entry_digest, coalesce(measured.total, row_fingerprint),
    coalesce(row_created, round(extract(epoch FROM created_at), 3)::text)
FROM ROWS FROM (unnest(%(states)b::bytea[]), json_to_recordset(%(rows)s) AS (
    slug text, status text, holds_slug boolean, extras json, renamed_to text, withdrawn text,
    entry_digest text, row_fingerprint numeric, row_created text)) AS r (state)
LEFT JOIN (SELECT slug, created_at, extract(epoch FROM nullif(updated_at, created_at))::text AS saved_at FROM skills) AS s
    ON s.slug = coalesce(renamed_to, r.slug)
LEFT JOIN measured ON measured.kind = 'skill' AND measured.id = r.slug AND entry_digest IS NOT NULL
ON CONFLICT (slug, tenant) DO UPDATE
SET status = excluded.status, holds_slug = excluded.holds_slug, extras = excluded.extras,
    renamed_to = excluded.renamed_to, state = excluded.state, saved_grants = excluded.saved_grants,
    entry_digest = excluded.entry_digest, row_fingerprint = excluded.row_fingerprint,
    row_created = excluded.row_created, unconverted = NULL;

-- name: save_claims
INSERT INTO seeder_claims (kind, id, tenant, state, saved_members, row_created)
SELECT r.kind, r.id, %(tenant)s, ${state_with_saved_at}, coalesce(r.withdrawn, '[]')::json,
    coalesce(r.row_created, round(extract(epoch FROM coalesce(a.created_at, c.created_at)), 3)::text)
FROM ROWS FROM (unnest(%(states)b::bytea[]),
    json_to_recordset(%(rows)s) AS (kind text, id text, withdrawn text, row_created text)) AS r (state)
LEFT JOIN agents a ON r.kind = 'agent' AND a.id = r.id
LEFT JOIN channels c ON r.kind = 'channel' AND c.id = r.id
LEFT JOIN agent_profiles p ON p.agent_id = a.id,
LATERAL (SELECT extract(epoch FROM greatest(a.updated_at, p.updated_at))::text) AS times (saved_at)
ON CONFLICT (kind, id) DO UPDATE
SET tenant = excluded.tenant, state = excluded.state, saved_members = excluded.saved_members,
    row_created = excluded.row_created, unconverted = NULL;

-- name: missing_files
SELECT unnest(%(digests)s::text[])
EXCEPT SELECT sha256 FROM seeder_blobs WHERE sha256 = ANY(%(digests)s::text[]);

-- name: save_files
INSERT INTO seeder_blobs (sha256, content)
SELECT * FROM unnest(%(digests)s::text[], %(contents)b::bytea[]);

-- name: save_run
INSERT INTO seeder_runs (tenant, checksum, outcome, counts, seeder_version, format,
                         release, revision, role, host, reason)
SELECT unnest(%(tenants)s::text[]), %(checksum)s, %(outcome)s, %(counts)s, %(version)s, %(format)s,
       %(release)s::numeric, %(revision)s, session_user, %(host)s, %(reason)s;

-- name: create_package
INSERT INTO deployment_packages (tenant_id, source_path, checksum)
VALUES (%(tenant)s, %(path)s, %(checksum)s) RETURNING id::text;

-- name: update_package
-- `loaded_at` is the time of the last run that changed something.
UPDATE deployment_packages SET source_path = %(path)s, checksum = %(checksum)s, loaded_at = (
    SELECT coalesce(max(at), now()) FROM seeder_runs
    WHERE %(is_unchanged)s AND tenant = %(tenant)s AND outcome IN ('seeded', 'repaired')
) WHERE tenant_id = %(tenant)s;

-- name: save_tenant
-- Only the locked rows are measured again. The others count as they were before the plan,
-- so if the application has changed one since, the next run sees that.
INSERT INTO seeder_tenants (tenant, checksum, seeder_version, release, state, notices, referenced,
    watched_tenants, watched_slugs, watched_agents, watched_channels, fingerprint, package_xmin)
VALUES (%(tenant)s, %(checksum)s, %(version)s, %(release)s::numeric, %(state)s, %(notices)s, %(referenced)s,
    %(tenants)s, %(slugs)s, %(agents)s, %(channels)s,
    %(unlocked)s::numeric + (SELECT coalesce(sum(total), 0) FROM measured),
    (SELECT xmin::text FROM deployment_packages WHERE tenant_id = %(tenant)s))
ON CONFLICT (tenant) DO UPDATE
SET checksum = excluded.checksum, seeder_version = excluded.seeder_version, release = excluded.release,
    state = excluded.state, notices = excluded.notices, referenced = excluded.referenced,
    watched_tenants = excluded.watched_tenants, watched_slugs = excluded.watched_slugs,
    watched_agents = excluded.watched_agents, watched_channels = excluded.watched_channels,
    fingerprint = excluded.fingerprint, package_xmin = excluded.package_xmin, moved_to = NULL, unconverted = NULL;

-- name: forget_fingerprint
-- The notices go too, as they may quote text that is being erased.
UPDATE seeder_tenants SET fingerprint = NULL, notices = '[]', state = %(state)s, unconverted = NULL
WHERE tenant = %(tenant)s;

-- name: mark_as_moved
WITH others AS (
    UPDATE seeder_tenants SET moved_to = %(tenant)s
    WHERE moved_to = ANY(%(former)s) AND tenant <> ALL(%(former)s)
)
INSERT INTO seeder_tenants (tenant, moved_to) SELECT unnest(%(former)s::text[]), %(tenant)s
ON CONFLICT (tenant) DO UPDATE SET moved_to = excluded.moved_to, checksum = NULL, fingerprint = NULL,
    state = NULL, unconverted = NULL, notices = '[]';

-- The statements below work on the rows of {table} that meet a {condition}.

-- name: count
SELECT count(*) FROM {table} WHERE {condition};

-- name: erase
DELETE FROM {table} WHERE {condition};

-- name: move_to_tenant
UPDATE {table} SET tenant = %(tenant)s WHERE {condition};

-- name: move_to_package
UPDATE {table} SET package_id = (SELECT id FROM deployment_packages WHERE tenant_id = %(tenant)s)
WHERE {condition};

-- name: rename_history
UPDATE {table} SET slug = %(new_slugs)s::jsonb ->> slug WHERE {condition};

-- name: rename_usage
WITH old AS (DELETE FROM {table} WHERE {condition} RETURNING *)
INSERT INTO {table} AS u (tenant, slug, reads, last_read)
SELECT tenant, %(new_slugs)s::jsonb ->> slug, reads, last_read FROM old
ON CONFLICT (tenant, slug) DO UPDATE
SET reads = u.reads + excluded.reads, last_read = greatest(u.last_read, excluded.last_read);

-- name: rename_usage_runs
UPDATE seeder_usage_runs SET slugs = ARRAY(
    SELECT DISTINCT coalesce(%(new_slugs)s::jsonb ->> slug, slug) FROM unnest(slugs) AS slug
) WHERE tenant = ANY(%(tenants)s::text[]) AND %(new_slugs)s::jsonb ?| slugs;

-- name: of_tenants
tenant = ANY(%(tenants)s::text[])

-- name: of_packages
package_id IN (SELECT id FROM deployment_packages WHERE tenant_id = ANY(%(tenants)s::text[]))

-- name: of_slugs
slug = ANY(%(slugs)s::text[]) AND tenant = ANY(%(tenants)s::text[])

-- name: unused_files
sha256 IN (
    WITH extras AS (SELECT extras FROM seeder_history UNION ALL SELECT extras FROM seeder_skills)
    SELECT sha256 FROM seeder_blobs
    EXCEPT SELECT value FROM extras, json_each_text(extras -> 'files')
    EXCEPT SELECT (regexp_matches(unconverted::text, '[0-9a-f]{64}', 'g'))[1] FROM seeder_skills
)
