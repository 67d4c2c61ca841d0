-- name: add_to_totals
-- The rows are written in a fixed order, so that two servers cannot deadlock.
INSERT INTO seeder_usage AS u (tenant, slug, reads)
SELECT tenant, slug, count(*)
FROM json_to_recordset(%(reads)s) AS r (tenant text, slug text)
GROUP BY tenant, slug
ORDER BY tenant, slug
ON CONFLICT (tenant, slug) DO UPDATE
SET reads = u.reads + excluded.reads, last_read = now();

-- name: add_to_runs
INSERT INTO seeder_usage_runs AS u (run, tenant, agent, slugs)
SELECT run, tenant, coalesce(agent, ''), array_agg(DISTINCT slug)
FROM json_to_recordset(%(reads)s) AS r (run text, tenant text, agent text, slug text)
WHERE run IS NOT NULL
GROUP BY 1, 2, 3
ORDER BY 1, 2, 3
ON CONFLICT (run, tenant, agent) DO UPDATE
SET slugs = ARRAY(SELECT DISTINCT unnest(u.slugs || excluded.slugs)), last_read = now();

-- name: delete_old_runs
DELETE FROM seeder_usage_runs
WHERE last_read < (
    SELECT last_read FROM seeder_usage_runs
    ORDER BY last_read DESC
    OFFSET %(keep)s - 1
    LIMIT 1
);

-- name: totals
SELECT slug, sum(reads)::bigint AS reads, max(last_read) AS last_read
FROM seeder_usage
WHERE tenant = ANY(%(tenants)s)
GROUP BY slug;

-- name: run
-- The stored agent is '' if the server was started without one.
SELECT nullif(agent, '') AS agent, slugs
FROM seeder_usage_runs
WHERE run = %(run)s AND tenant = ANY(%(tenants)s)
  AND (%(agent)s::text IS NULL OR agent IN (%(agent)s, ''));
