-- Whose a skill's row is. The planner, `export` and the catalogue all ask through `owner`.
-- `tenants` has the ids of the tenant that asks. The seeder's tables are named in braces, so
-- that `in_stored_format` can put a subquery in place of one that is missing or older.
-- The catalogue notices changes by `row_hashes`, which must cover every table that `owner` reads.

-- name: is_same_moment
-- Whether the two `times`, in seconds since 1970, are the same. They still are after rounding,
-- and after a time-zone migration, which moves the actual one by quarter hours.
(round(times.actual, 3) = times.stored OR (
    SELECT abs(drift) < 26 * 3600 AND abs(drift - round(drift / 900) * 900) <= step
    FROM (
        SELECT times.actual - times.stored, greatest(0.001, 0.1 ^ min_scale(times.actual))
    ) AS moment (drift, step)
))

-- name: owner
-- The owner of the row `s` of `skills`, by the names of `planning.rows.Owner`.
SELECT holder.tenant, claim.status, claim.extras, claim.is_same_row IS TRUE AS is_same_row, CASE
    WHEN s.owner_user_id IS NOT NULL THEN 'person'
    WHEN holder.tenant IS NULL THEN 'nobody'
    WHEN holder.tenant <> ALL(%(tenants)s::text[]) THEN 'other_tenant'
    WHEN claim.is_tracked THEN 'us'
    WHEN claim.tenant IS NOT NULL THEN 'our_slug'
    ELSE 'our_grant'
END AS name
FROM (SELECT) AS one
-- First, a tenant that tracks the row, or else holds its slug. A catalogue row is known by
-- its slug. The creation time tells an administrator's save from a row that was made anew,
-- and recognises a retired skill's row that a restore has brought back.
LEFT JOIN LATERAL (
    SELECT r.tenant, r.status, r.extras, is_same_row, is_tracked, r.status = 'live' AS is_live
    FROM {seeder_skills} r,
         LATERAL (SELECT extract(epoch FROM s.created_at), r.row_created::numeric) AS times (actual, stored),
         LATERAL (SELECT ${is_same_moment} IS TRUE AS is_same_row) AS creation,
         LATERAL (SELECT is_same_row OR s.origin = 'catalogue' AND r.status <> 'retired'
                         AND r.row_created IS NOT NULL AS is_tracked) AS tracking
    WHERE r.slug = s.slug AND s.owner_user_id IS NULL AND (is_tracked OR r.holds_slug)
    ORDER BY is_same_row DESC, r.holds_slug DESC, is_live DESC, r.row_created DESC, r.tenant
    LIMIT 1
) AS claim ON true
-- Second, a tenant whose agent has the skill, as after the application's own sync. Anyone may
-- be granted an administrator's skill, so for that only a package's grant counts. If several
-- tenants qualify, the first to run keeps such a skill, but none may replace a catalogue one.
CROSS JOIN LATERAL (
    SELECT coalesce(claim.tenant, (
        SELECT d.tenant_id::text
        FROM plugin_grants g JOIN agents a ON a.id = g.agent_id JOIN deployment_packages d ON d.id = a.package_id,
             LATERAL (SELECT d.tenant_id = ANY(%(tenants)s::text[]) AS is_owner) AS asker,
             LATERAL (SELECT CASE s.origin WHEN 'catalogue' THEN NOT asker.is_owner ELSE asker.is_owner END)
                 AS tie (is_preferred)
        WHERE g.kind = 'skill' AND g.ref = s.slug AND s.owner_user_id IS NULL
          AND (g.granted_by = 'tenant-package' OR s.origin = 'catalogue')
        ORDER BY tie.is_preferred DESC, d.tenant_id
        LIMIT 1
    )) AS tenant
    OFFSET 0  -- so that the grants are looked up once
) AS holder

-- name: is_only_tenant
NOT EXISTS (SELECT FROM {seeder_tenants} t WHERE tenant <> ALL(%(tenants)s::text[]) AND moved_to IS NULL)
AND NOT EXISTS (
    SELECT FROM agents a JOIN deployment_packages d ON d.id = a.package_id WHERE d.tenant_id <> ALL(%(tenants)s::text[])
)

-- name: tenant_skills
-- The ownerless skills that the tenant may use. An administrator's skill that no tenant owns
-- is everyone's. A catalogue skill that no seeder wrote is served only to an only tenant.
SELECT s.id, s.slug, coalesce(s.title, '') AS title, coalesce(s.summary, '') AS summary,
       coalesce(s.instructions, '') AS instructions, CASE WHEN owner.name = 'us' THEN owner.extras END AS extras
FROM skills s, LATERAL (${owner}) AS owner
-- This first condition changes no result. It passes over other tenants' rows cheaply.
WHERE (s.origin <> 'catalogue' OR (SELECT ${is_only_tenant})
       OR s.slug::text IN (SELECT slug FROM {seeder_skills} r WHERE tenant = %(tenant)s))
  AND CASE owner.name
      WHEN 'us' THEN owner.status = 'live'
      WHEN 'person' THEN false
      WHEN 'other_tenant' THEN false
      ELSE s.origin <> 'catalogue' OR (SELECT ${is_only_tenant})
  END

-- name: missing_table
-- Stands for any of the seeder's tables, on a database that does not have them yet.
(SELECT '' AS tenant, '' AS slug, '' AS kind, '' AS id, '' AS status, NULL::text AS row_created,
        '' AS moved_to, '' AS renamed_to, '' AS checksum, '' AS outcome, '' AS package_xmin,
        now() AS at, 0 AS release, false AS holds_slug,
        NULL::json AS extras, NULL::json AS state, NULL::json AS unconverted
 WHERE false)
