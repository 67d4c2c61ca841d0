-- Each statement takes all its rows at once, as JSON, so a run's size adds no round trip.
-- {definitions} has the names and types of the columns that are written.

-- name: insert
INSERT INTO {table} ({columns}) OVERRIDING SYSTEM VALUE
SELECT * FROM json_to_recordset(%(rows)s) AS r ({definitions});

-- name: update
UPDATE {table} t SET {assignments}, updated_at = now()
FROM json_to_recordset(%(rows)s) AS r ({definitions}) WHERE {same_key};

-- name: delete
DELETE FROM {table} t USING json_to_recordset(%(rows)s) AS r ({definitions}) WHERE {same_key};

-- name: new_configuration
-- Only the keys that are given are written, and a null among them removes its key.
CASE WHEN jsonb_typeof(t.configuration::jsonb) IS DISTINCT FROM 'object' THEN '{}'
     ELSE t.configuration::jsonb - ARRAY(SELECT jsonb_object_keys(r.configuration::jsonb))
END || jsonb_strip_nulls(r.configuration::jsonb)

-- name: new_deleted_at
CASE WHEN r.deleted_at IS NOT NULL THEN coalesce(t.deleted_at, now()) END

-- name: saved_skills
-- The columns that each skill had when it was removed. `parts` has them as text: the skill's
-- under '', and each tool ref's under that ref. If another program put a row back, which was
-- removed in turn, the first one counts.
SELECT DISTINCT ON (slug) slug, nullif(saved ->> 'id', saved ->> 'slug') AS row_id, (
    SELECT json_object_agg(ref, content) FROM (
        SELECT '', (saved - 'updated_at' - 'seeder_tool_rows')::text
        UNION ALL SELECT tool ->> 'ref', tool::text
        FROM jsonb_path_query(saved, '$.seeder_tool_rows[*] ? (@ != null)') AS tool
    ) AS parts (ref, content)
) AS parts
FROM seeder_history h, LATERAL (SELECT other_columns) AS columns (saved)
WHERE tenant = %(tenant)s AND slug = ANY(%(slugs)s::text[]) AND reason IN ('retired', 'disabled')
  AND NOT EXISTS (
      SELECT FROM seeder_history later WHERE later.reason IN ('created', 'restored', 'updated', 'merged')
      AND (later.slug, later.tenant) = (h.slug, h.tenant) AND (later.at, later.id) > (h.at, h.id))
ORDER BY slug, at, id;

-- name: restore_column
UPDATE {table} t SET {columns} = r.{columns}
FROM json_to_record(%(saved)s) AS r ({definitions}) WHERE t.slug = %(slug)s;

-- name: check_now
SET CONSTRAINTS ALL IMMEDIATE;

-- name: begin_attempt
-- A deferred constraint must refuse a row at once, while that can still be undone.
-- This text and the next two have two statements each. Pgpool-II would send a single one
-- to its standbys too, where this transaction has not begun.
SET CONSTRAINTS ALL IMMEDIATE; SAVEPOINT attempt;

-- name: undo_attempt
ROLLBACK TO attempt; RELEASE attempt;

-- name: keep_attempt
RELEASE attempt; SELECT;

-- name: lock
-- The weaker lock lets the application go on adding rows that refer to the locked ones.
WITH s AS (SELECT id FROM skills WHERE slug = ANY(%(slugs)s::text[]) OR id = ANY(%(slugs)s::text[])
           FOR UPDATE),
t AS (SELECT FROM skill_tools WHERE skill_id IN (SELECT id FROM s) FOR UPDATE),
g AS (SELECT FROM plugin_grants WHERE kind = 'skill' AND ref = ANY(%(slugs)s::text[]) FOR UPDATE),
a AS (SELECT FROM agents WHERE id = ANY(%(agents)s::text[]) FOR NO KEY UPDATE),
p AS (SELECT FROM agent_profiles WHERE agent_id = ANY(%(agents)s::text[]) FOR NO KEY UPDATE),
c AS (SELECT FROM channels WHERE id = ANY(%(channels)s::text[]) FOR NO KEY UPDATE),
m AS (SELECT FROM channel_agents WHERE channel_id = ANY(%(channels)s::text[]) FOR UPDATE),
d AS (SELECT FROM deployment_packages WHERE tenant_id = ANY(%(tenants)s::text[]) FOR NO KEY UPDATE)
SELECT count(*) FROM (
    SELECT FROM s UNION ALL TABLE t UNION ALL TABLE g UNION ALL TABLE a
    UNION ALL TABLE p UNION ALL TABLE c UNION ALL TABLE m UNION ALL TABLE d
) AS locked;

-- name: lock_grants
-- No foreign key ties a grant to its skill, so only this keeps a new one from outliving it.
LOCK TABLE plugin_grants IN SHARE ROW EXCLUSIVE MODE;
