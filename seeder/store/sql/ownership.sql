-- Which tenant owns a skill's row. Every command asks through these.

-- name: same_moment
-- Whether the time `actual` is the one that was stored, both in seconds since 1970. It still
-- is after rounding, and after a time-zone migration, which moves it by quarter hours.
(round({actual}, 3) = ({stored})::numeric OR (
    SELECT abs(drift) < 26 * 3600 AND abs(drift - round(drift / 900) * 900) <= step
    FROM (
        SELECT {actual} - ({stored})::numeric, greatest(0.001, 0.1 ^ min_scale({actual}))
    ) AS moment (drift, step)
))

-- name: claim
-- The tracked skill that the row `s` belongs to, if any. A catalogue row belongs to it by
-- its slug. The creation time settles the rest: whether a row of another origin was saved
-- by an administrator or made anew, whether a retired skill's row has come back, and which
-- of two tenants has the row. A time of 0 says that there has never been a row.
SELECT r.tenant, r.status, r.extras, made.is_same_row
FROM seeder_skills r, LATERAL (SELECT {is_same_row} IS TRUE) AS made (is_same_row)
WHERE r.slug = s.slug AND s.owner_user_id IS NULL AND r.row_created <> '0'
  AND (s.origin = 'catalogue' AND r.status <> 'retired' OR made.is_same_row)
ORDER BY made.is_same_row DESC, r.status = 'live' DESC, r.row_created DESC, r.tenant
LIMIT 1

-- name: tenant_skills
-- The ownerless skills that the tenant may use. IS TRUE changes no result: without it,
-- a table that has no statistics is searched by its owner and not by its slug.
WITH others_agents AS NOT MATERIALIZED (
    SELECT a.id FROM agents a JOIN deployment_packages d ON d.id = a.package_id
    WHERE d.tenant_id <> {tenant}
      AND d.tenant_id NOT IN (SELECT tenant FROM seeder_tenants WHERE moved_to = {tenant})
)
SELECT s.id, s.slug, coalesce(s.title, '') AS title, coalesce(s.summary, '') AS summary,
       coalesce(s.instructions, '') AS instructions, claim.extras
FROM skills s
LEFT JOIN LATERAL ({claim}) AS claim ON true
WHERE (s.owner_user_id IS NULL) IS TRUE AND CASE
    WHEN claim.tenant IS NOT NULL THEN claim.tenant = {tenant} AND claim.status = 'live'
    -- A catalogue skill that no seeder wrote is the tenant's only if there is no other.
    WHEN s.origin = 'catalogue' THEN NOT EXISTS (SELECT FROM others_agents)
        AND NOT EXISTS (SELECT FROM seeder_tenants WHERE tenant <> {tenant} AND moved_to IS NULL)
    -- An administrator's skill is everyone's, unless another tenant's package shipped it.
    ELSE NOT EXISTS (
        SELECT FROM plugin_grants g JOIN others_agents ON others_agents.id = g.agent_id
        WHERE g.kind = 'skill' AND g.ref = s.slug AND g.granted_by = 'tenant-package'
    )
END

-- name: with_empty_tables
-- Lets a statement run on a database that does not have the seeder's tables yet.
WITH seeder_skills AS (
    SELECT '' AS tenant, '' AS slug, '' AS kind, '' AS id, '' AS status, '' AS row_created,
           '' AS moved_to, '' AS checksum, '' AS outcome, now() AS at, 0 AS version,
           NULL::json AS extras, NULL::json AS saved_grants
    WHERE false
), seeder_claims AS (TABLE seeder_skills),
   seeder_tenants AS (TABLE seeder_skills),
   seeder_runs AS (TABLE seeder_skills)
SELECT * FROM ({statement}) AS result
