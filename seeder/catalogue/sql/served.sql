-- What models are given. These are parts, which view.py joins into statements:
-- `records` or `no_records`, then `served`, for some `versions`, and then one that reads.

-- name: records
WITH records AS NOT MATERIALIZED (
    SELECT xmin, slug, tenant, status, saved_grants FROM seeder_skills
), history AS NOT MATERIALIZED (
    SELECT id, slug, tenant, title FROM seeder_history
), tenants AS NOT MATERIALIZED (
    SELECT tenant FROM seeder_tenants WHERE moved_to IS NULL
)

-- name: no_records
-- Stand-ins, for a database that the seeder has not written to yet.
WITH records (xmin, slug, tenant, status, saved_grants) AS (
    SELECT NULL::xid, '', '', '', NULL::json WHERE false
), history (id, slug, tenant, title) AS (
    SELECT 0, '', '', '' WHERE false
), tenants (tenant) AS (
    SELECT '' WHERE false
)

-- name: tenants
-- Follows `records` or `no_records` alone. The fingerprint changes when the seeder's
-- tables are made, and when a tenant comes, goes or is renamed.
SELECT EXISTS (SELECT FROM tenants WHERE tenant = %(tenant)s) AS has_tenant,
       concat_ws(
           ' ',
           to_regclass('seeder_tenants')::oid,
           (SELECT sum(hashtextextended(tenant, 0)) FROM tenants),
           (SELECT sum(hashtextextended(tenant_id, 0)) FROM deployment_packages)
       ) AS fingerprint;

-- name: served
-- `still_meant` has one row, and none once the tenant is renamed or removed.
, still_meant AS NOT MATERIALIZED (
    SELECT WHERE NOT %(seeded)s OR EXISTS (SELECT FROM tenants WHERE tenant = %(tenant)s)
), served AS NOT MATERIALIZED (
    SELECT s.id, s.slug::text, s.title::text, s.summary::text, s.instructions::text, s.extras
    FROM still_meant, ({tenant_skills}) AS s
    -- OFFSET 0 changes no result. Without it, until the table has statistics, the
    -- planner finds one skill by reading every grant of the agent.
    WHERE %(agent)s::text IS NULL OR EXISTS (
        SELECT FROM plugin_grants
        WHERE kind = 'skill' AND ref = s.slug AND agent_id = %(agent)s
        OFFSET 0
    )
)

-- name: versions
-- Whether anything that is served has changed since the caller last asked.
--
-- While the snapshot is the same, no write has ended anywhere on the server. A standby
-- does not show all of its snapshot, so there it proves nothing.
, moment AS MATERIALIZED (
    SELECT CASE WHEN NOT pg_is_in_recovery() THEN concat_ws(
        ' ', %(scope)s::text, pg_postmaster_start_time(), pg_current_snapshot()
    ) END AS snapshot
-- If it differs, a fingerprint decides. Each write to a row gives it a new xmin.
), version AS MATERIALIZED (
    SELECT snapshot, CASE WHEN snapshot = %(snapshot)s THEN %(fingerprint)s ELSE concat_ws(
        ' ',
        %(scope)s::text,
        (SELECT sum(hashtextextended(tenant, 0)) FROM tenants),
        hash_array_extended(ARRAY(SELECT xmin FROM records), 0),
        hash_array_extended(ARRAY(SELECT xmin FROM skills WHERE owner_user_id IS NULL), 0),
        hash_array_extended(ARRAY(
            SELECT xmin FROM plugin_grants WHERE kind = 'skill' AND agent_id = %(agent)s
        ), 0)
    ) END AS fingerprint
    FROM still_meant, moment
)

-- name: named
SELECT slug, title, summary, instructions, extras,
       ARRAY(SELECT ref::text FROM skill_tools WHERE skill_id = s.id) AS tools
FROM served s
WHERE slug = ANY(%(slugs)s::text[]);

-- name: declared
-- The granted tools that a served skill declares, and whether a chosen one does.
-- Thousands of skills may declare a tool, so this stops at the first that is served.
, declarers AS MATERIALIZED (
    SELECT ref::text, array_agg(skill_id) AS ids
    FROM skill_tools
    WHERE ref = ANY(%(granted)s::text[])
    GROUP BY ref
)
SELECT ref, ids && ARRAY(SELECT id FROM served WHERE slug = ANY(%(chosen)s::text[])) AS chosen
FROM declarers
WHERE EXISTS (
    SELECT FROM unnest(ids) AS declarer (id)
    WHERE EXISTS (SELECT FROM served s WHERE s.id = declarer.id OFFSET 0)
    OFFSET 0
);

-- name: version
SELECT snapshot, fingerprint FROM version;

-- name: listing
-- A row with the version, and a row for each skill that is served or disabled.
SELECT snapshot, fingerprint, NULL AS slug, NULL AS title, NULL AS summary,
       NULL::json AS extras, NULL::boolean AS disabled
FROM version
UNION ALL
SELECT NULL, NULL, slug, title, summary, extras, false
FROM served
UNION ALL
SELECT NULL, NULL, slug, coalesce(last.title, slug), NULL, NULL, true
FROM still_meant, records r
LEFT JOIN LATERAL (
    SELECT title FROM history h
    WHERE h.slug = r.slug AND h.tenant = r.tenant AND title IS NOT NULL
    ORDER BY id DESC
    LIMIT 1
) AS last ON true
WHERE r.status = 'disabled' AND r.tenant = %(tenant)s AND (
    %(agent)s::text IS NULL
    OR %(agent)s IN (SELECT json_array_elements(saved_grants) ->> 'agent_id')
);
