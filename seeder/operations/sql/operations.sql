-- The seeder's tables are read with *, because older formats have fewer columns.

-- name: history
-- An entry has the very time of the run that made it.
SELECT h.*, to_json(r) AS run FROM seeder_history h LEFT JOIN seeder_runs r USING (tenant, at)
WHERE h.slug = %(name)s AND h.tenant = %(tenant)s ORDER BY h.at, h.id;

-- name: runs
SELECT * FROM seeder_runs WHERE tenant = %(tenant)s ORDER BY at DESC, id DESC LIMIT 10;

-- name: last_seed
SELECT * FROM seeder_runs WHERE tenant = %(tenant)s AND outcome = 'seeded'
  AND checksum = coalesce(%(checksum)s, checksum) ORDER BY at DESC, id DESC LIMIT 1;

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
