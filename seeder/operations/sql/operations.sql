-- The seeder's tables are read with *, because older formats have fewer columns.

-- name: history
-- An item's entries start with the last time before `since` that the seeder wrote its row.
-- Once it has done so after `until`, the further updates of its text are left out.
-- Format 1 lacks two columns, whose names then refer to those of `format_1`.
SELECT entries.*
FROM unnest(%(names)s::text[]) AS name, (SELECT NULL::json AS fields, NULL::json AS dependents) AS format_1, LATERAL (
    WITH its AS NOT MATERIALIZED (SELECT * FROM seeder_history WHERE slug = name AND tenant = %(tenant)s),
    writes AS NOT MATERIALIZED (SELECT at FROM its WHERE reason IN ('created', 'restored', 'updated', 'merged'))
    SELECT name, at, version, reason, checksum, fields, grants, dependents, CASE
        WHEN title IS NULL THEN NULL
        WHEN NOT %(with_text)s THEN json_build_object('title', title)
        ELSE json_build_object('title', title, 'summary', summary, 'instructions', instructions,
                               'tools', tools, 'extras', extras)
    END AS text
    FROM its
    WHERE at >= coalesce((SELECT max(at) FROM writes WHERE at < %(since)s), '-infinity')
      AND (reason NOT IN ('updated', 'merged') OR fields IS NOT NULL
           OR at <= coalesce((SELECT min(at) FROM writes WHERE at > %(until)s), 'infinity'))
    ORDER BY at, id
) AS entries;

-- name: limits
-- When the tenant's history starts, and since when grants are recorded.
SELECT (SELECT coalesce(min(at), now()) FROM seeder_runs WHERE tenant = %(tenant)s AND outcome <> 'removed'),
       (SELECT coalesce(min(applied_at), now()) FROM seeder_migrations WHERE number = 7);

-- name: runs
SELECT * FROM seeder_runs WHERE tenant = %(tenant)s ORDER BY at DESC, id DESC LIMIT %(limit)s;

-- name: tenants
SELECT t.*, last.at, to_json(last) AS run, coalesce(live.skills, 0) AS skills,
       watched_tenants::text AS tenants, watched_slugs::text AS slugs,
       watched_agents::text AS agents, watched_channels::text AS channels
FROM seeder_tenants t LEFT JOIN (
    SELECT DISTINCT ON (tenant) * FROM seeder_runs WHERE outcome IN ('seeded', 'repaired')
    ORDER BY tenant, at DESC, id DESC
) AS last USING (tenant) LEFT JOIN (
    SELECT tenant, count(*) AS skills FROM seeder_skills WHERE status = 'live' GROUP BY tenant
) AS live USING (tenant)
WHERE t.moved_to IS NULL AND t.tenant = coalesce(%(tenant)s, t.tenant) ORDER BY t.tenant COLLATE "C";

-- name: block_pushes
LOCK TABLE seeder_push_lease IN SHARE ROW EXCLUSIVE MODE;

-- name: running_pushes
SELECT holder FROM seeder_push_lease WHERE expires_at >= clock_timestamp();
