-- name: tenants
SELECT tenant, moved_to FROM seeder_tenants;

-- name: former_ids
SELECT tenant FROM seeder_tenants WHERE moved_to = %(tenant)s ORDER BY tenant;

-- name: application_tenants
SELECT tenant_id, EXISTS (SELECT FROM agents WHERE package_id = d.id) AS has_agents
FROM deployment_packages d;

-- name: tenant_of_agent
SELECT d.tenant_id FROM agents a JOIN deployment_packages d ON d.id = a.package_id
WHERE a.id = %(agent)s;

-- name: agent_ids
SELECT id FROM agents, LATERAL (SELECT id = %(agent)s) AS asked (is_wanted)
ORDER BY asked.is_wanted DESC LIMIT 5000;

-- name: slugs
SELECT slug FROM (${tenant_skills}) AS usable
UNION ALL
SELECT slug FROM skills WHERE owner_user_id IS NOT NULL AND %(personal)s;

-- name: unclaimed
-- The last condition changes no result. It passes over the seeded rows cheaply.
SELECT slug::text FROM skills s, LATERAL (${owner}) AS owner
WHERE origin = 'catalogue' AND owner.name <> 'person' AND owner.status IS NULL
  AND NOT EXISTS (SELECT FROM {seeder_skills} r WHERE r.slug = s.slug AND r.holds_slug)

-- name: blobs
SELECT sha256, content FROM seeder_blobs WHERE sha256 = ANY(%(digests)s::text[]);

-- name: blob_sizes
SELECT sha256, octet_length(content) FROM seeder_blobs WHERE sha256 = ANY(%(digests)s::text[]);

-- name: pushed
SELECT slug, workspace, remote_id, version_id, content_hash FROM seeder_push_copies
WHERE remote_id IS NOT NULL AND NOT deleted AND tenant = ANY(%(tenants)s)
ORDER BY pushed_at DESC, mark;

-- name: connected_tools
SELECT server_id || '/' || name FROM mcp_tools;

-- name: agent_skills
SELECT s.slug, ARRAY(SELECT ref::text FROM skill_tools WHERE skill_id = s.id) AS refs
FROM plugin_grants g JOIN skills s ON s.slug = g.ref
WHERE g.kind = 'skill' AND g.agent_id = %(agent)s;

-- name: agent_tools
SELECT ref FROM plugin_grants WHERE kind = 'mcp' AND agent_id = %(agent)s;
