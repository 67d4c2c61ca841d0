-- name: last_left
-- There is no shortcut if the tables are older or newer than this seeder.
SELECT tenant, fingerprint, notices, referenced, release,
       watched_tenants::text AS tenants, watched_slugs::text AS slugs,
       watched_agents::text AS agents, watched_channels::text AS channels
FROM seeder_tenants
WHERE checksum = %(checksum)s AND seeder_version = %(version)s AND fingerprint IS NOT NULL
  AND (SELECT max(number) FROM seeder_migrations) = %(migration)s;

-- name: note_release
UPDATE seeder_tenants SET release = %(release)s::numeric
WHERE tenant = %(tenant)s AND checksum = %(checksum)s
  AND (release > %(release)s::numeric) IS NOT TRUE;

-- name: hashes
-- A hash of each watched row. A fingerprint is a sum of these, which
-- lets a run take out the part that it rewrites, and put the new one in. Agents and
-- channels count by content, as the application writes their other columns all day.
-- `whole` adds the rows that would get in the package's way under other keys.
WITH packages AS MATERIALIZED (
    SELECT id, tenant_id, checksum FROM deployment_packages
    WHERE tenant_id = ANY(%(tenants)s::text[])
), contents (kind, id, content) AS (
    SELECT 'tenant', tenant_id, packages::text FROM packages
    UNION ALL SELECT 'skill', slug,
        concat(id, ' ', xmin, ARRAY(SELECT ref FROM skill_tools WHERE skill_id = s.id ORDER BY ref))
    FROM skills s WHERE slug = ANY(%(slugs)s::text[]) OR %(whole)s AND id = ANY(%(slugs)s::text[])
    UNION ALL SELECT 'reserved', slug, slug FROM seeder_skills
    WHERE %(whole)s AND holds_slug AND tenant <> ALL(%(tenants)s::text[])
      AND slug = ANY(%(slugs)s::text[])
    UNION ALL SELECT 'skill', ref, (ref, agent_id, granted_by)::text FROM plugin_grants
    WHERE kind = 'skill' AND (
        ref = ANY(%(slugs)s::text[])
        OR %(whole)s AND agent_id = ANY(%(agents)s::text[]) AND granted_by = 'tenant-package'
    )
    UNION ALL SELECT 'agent', id,
        (id, name, type, configuration, package_id, extract(epoch FROM created_at))::text
    FROM agents
    WHERE id = ANY(%(agents)s::text[]) OR %(whole)s AND package_id IN (SELECT id FROM packages)
    UNION ALL SELECT 'agent', agent_id,
        (agent_id, owner_user_id, title, role_description, avatar_seed, deleted_at IS NULL)::text
    FROM agent_profiles WHERE agent_id = ANY(%(agents)s::text[])
    UNION ALL SELECT 'channel', id,
        (id, name, description, allowed_groups, package_id, extract(epoch FROM created_at))::text
    FROM channels WHERE id = ANY(%(channels)s::text[])
    UNION ALL SELECT 'channel', channel_id, (channel_id, agent_id)::text
    FROM channel_agents WHERE channel_id = ANY(%(channels)s::text[])
)
SELECT kind, id, hashtextextended(content, 0) AS hash FROM contents

-- name: fingerprint
SELECT coalesce(sum(hash), 0) AS fingerprint FROM (${hashes}) AS hashes

-- name: fingerprints
SELECT kind, id, sum(hash) AS total FROM (${hashes}) AS hashes GROUP BY kind, id

-- name: measure
-- A skill's `entry_digest` is given only if its rows are as they were when that was stored.
SELECT kind, id, total::text, entry_digest FROM (${fingerprints}) AS parts
LEFT JOIN (SELECT * FROM seeder_skills WHERE tenant = %(tenant)s) AS stored
    ON kind = 'skill' AND slug = id AND row_fingerprint = total;
