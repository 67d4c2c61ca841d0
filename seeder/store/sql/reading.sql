-- name: survey
-- How the tenant was last seeded, what else it owns, and what could alter a write.
WITH packages AS (
    SELECT id FROM deployment_packages WHERE tenant_id = ANY(%(tenants)s)
), our_agents AS (
    SELECT id::text FROM agents WHERE package_id IN (SELECT id FROM packages)
    UNION SELECT id FROM {seeder_claims} c WHERE kind = 'agent' AND tenant = ANY(%(tenants)s)
), tenants AS NOT MATERIALIZED (
    SELECT tenant, checksum, release, moved_to, package_xmin, state, unconverted FROM {seeder_tenants} t
), tables AS (SELECT name, name::regclass AS oid FROM unnest(%(tables)s::text[]) AS name)
SELECT ARRAY(SELECT to_json(t) FROM tenants t WHERE tenant = ANY(%(tenants)s)) AS tenants,
    ARRAY(SELECT checksum FROM {seeder_runs} r WHERE tenant = ANY(%(tenants)s) AND outcome = 'seeded'
          GROUP BY checksum ORDER BY min(at)) AS checksums,
    (SELECT to_json(r) FROM {seeder_runs} r WHERE tenant = %(tenant)s AND outcome = 'removed'
     ORDER BY at DESC LIMIT 1) AS removal,
    (SELECT to_json(t) FROM tenants t JOIN deployment_packages d ON d.tenant_id = t.tenant,
          LATERAL (SELECT t.tenant = ANY(%(tenants)s)) AS asker (is_ours)
     WHERE %(lacks_brand)s AND d.source_path = %(path)s
     ORDER BY asker.is_ours DESC, d.loaded_at DESC LIMIT 1) AS last_from_folder,
    ${is_only_tenant} AS is_only_tenant,
    ARRAY(TABLE our_agents) AS agents,
    ARRAY(SELECT id::text FROM channels WHERE package_id IN (SELECT id FROM packages)
          UNION SELECT id FROM {seeder_claims} c WHERE kind = 'channel' AND tenant = ANY(%(tenants)s)) AS channels,
    ARRAY(SELECT slug FROM {seeder_skills} r WHERE %(whole)s AND tenant = ANY(%(tenants)s)
          UNION SELECT ref::text FROM plugin_grants WHERE %(whole)s AND kind = 'skill'
          AND granted_by = 'tenant-package' AND agent_id = ANY(ARRAY(TABLE our_agents))) AS slugs,
    (SELECT json_object_agg(slug, renamed_to) FROM {seeder_skills} r
     WHERE tenant = ANY(%(tenants)s) AND renamed_to IS NOT NULL) AS aliases,
    ARRAY(SELECT name FROM tables WHERE row_security_active(oid)) AS secured_tables,
    -- A partition may have triggers of its own.
    ARRAY(SELECT name FROM tables JOIN pg_class USING (oid) WHERE relhasrules OR relhassubclass
          OR EXISTS (SELECT FROM pg_trigger WHERE tgrelid = tables.oid AND NOT tgisinternal)
    ) AS tables_with_triggers,
    (SELECT json_object_agg(name, (
         SELECT json_object_agg(attname, ARRAY[quote_ident(attname), format_type(atttypid, atttypmod)])
         FROM pg_attribute WHERE attrelid = oid AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
     )) FROM tables WHERE NOT name ^@ 'seeder_') AS columns

-- name: set_limits_for_many_items
-- A table that this transaction fills has no statistics, so a nested loop over it is
-- quadratic. Planning many items also takes longer than an idle seeder is given.
SELECT set_config('enable_nestloop', 'off', true), set_config('work_mem', '32MB', true),
       set_config('idle_in_transaction_session_timeout', 10 + size / 1000 || 's', true)
FROM (SELECT greatest(%(size)s, count(*)) FROM {seeder_skills} r
      WHERE %(whole)s AND tenant = ANY(%(tenants)s)) AS items (size)
WHERE size >= 50

-- name: allow_more_idle_time
SELECT set_config(name, setting::bigint / 1000 + %(seconds)s || 's', true)
FROM pg_settings WHERE name = 'idle_in_transaction_session_timeout'

-- name: items
-- A withdrawn grant or member is for the very agent that had it, not a later one of that id.
-- If the agent's creation time was not stored, it is enough that the grant is not older.
SELECT kind, id, tenant, status, holds_slug, row_created, state, unconverted, ARRAY(
    SELECT link::text FROM json_array_elements(links) AS link
    WHERE (SELECT coalesce(${is_same_moment},
                           a.created_at <= (link ->> 'created_at')::timestamptz + '1 ms', true)
           FROM agents a, LATERAL (
               SELECT extract(epoch FROM a.created_at), (link ->> 'seeder_agent_created')::numeric
           ) AS times (actual, stored)
           WHERE a.id = link ->> 'agent_id')
) AS withdrawn
FROM (
    SELECT 'skill' AS kind, slug AS id, tenant, status, holds_slug, row_created, state, unconverted,
           saved_grants AS links
    FROM {seeder_skills} r
    WHERE tenant = ANY(%(tenants)s) AND slug = ANY(%(slugs)s::text[])
      AND (renamed_to IS NULL OR unconverted IS NOT NULL)
    UNION ALL SELECT kind, id, tenant, 'live', false, row_created, state, unconverted, saved_members
    FROM {seeder_claims} c WHERE tenant = ANY(%(tenants)s)
) AS items

-- name: rows
-- The columns are named as the fields of a `Row`. A skill that has no values stands for
-- grants that have outlived their skill. A channel has no `saved_at`, because the application
-- updates its row for other reasons all day.
WITH watched AS MATERIALIZED (
    SELECT id, slug, title, summary, instructions, origin, owner_user_id, created_at, updated_at FROM skills
    WHERE slug = ANY(%(slugs)s::text[]) OR id = ANY(%(slugs)s::text[])
), links AS (
    SELECT l.kind, l.item, json_agg(ARRAY[l.agent, l.granted_by, l.content::text,
               round(extract(epoch FROM a.created_at), 3)::text, extract(epoch FROM l.created_at)::text]) AS links
    FROM (
        SELECT 'skill', ref::text, agent_id::text, granted_by::text, to_json(g), created_at FROM plugin_grants g
        WHERE kind = 'skill' AND ref = ANY(%(slugs)s::text[])
        UNION ALL SELECT 'channel', channel_id, agent_id, NULL, to_json(m), NULL FROM channel_agents m
        WHERE channel_id = ANY(%(channels)s::text[])
    ) AS l (kind, item, agent, granted_by, content, created_at)
    LEFT JOIN agents a ON a.id = l.agent
    GROUP BY l.kind, l.item
), skill_rows AS (
    SELECT 'skill' AS kind, coalesce(s.slug, item) AS id, s.id AS row_id, s.origin, links,
           CASE WHEN s.id IS NOT NULL THEN json_build_object(
               'title', coalesce(title, ''), 'summary', coalesce(summary, ''),
               'instructions', coalesce(instructions, ''),
               'tools', ARRAY(SELECT ref::text FROM skill_tools WHERE skill_id = s.id)
           ) END AS values,
           owner.name AS owner, owner.tenant, owner.is_same_row,
           extract(epoch FROM nullif(updated_at, created_at))::text AS saved_at,
           round(extract(epoch FROM created_at), 3)::text AS created
    FROM watched s
    CROSS JOIN LATERAL (${owner}) AS owner
    FULL JOIN (SELECT * FROM links WHERE kind = 'skill') AS grants ON item = s.slug
), others (kind, id, package_id, created, has_owner, has_profile, is_hidden, saved_at, values) AS (
    SELECT 'agent', a.id::text, a.package_id, extract(epoch FROM a.created_at),
           p.owner_user_id IS NOT NULL, p.agent_id IS NOT NULL, p.deleted_at IS NOT NULL,
           extract(epoch FROM greatest(a.updated_at, p.updated_at))::text,
           json_build_object('name', a.name, 'type', a.type, 'title', p.title,
               'role_description', p.role_description, 'avatar_seed', p.avatar_seed,
               'endpoint', a.configuration::jsonb -> 'endpoint',
               'systemPrompt', a.configuration::jsonb -> 'systemPrompt',
               'remoteAgentId', a.configuration::jsonb -> 'remoteAgentId')
    FROM agents a LEFT JOIN agent_profiles p ON p.agent_id = a.id
    WHERE a.id = ANY(%(agents)s::text[])
    UNION ALL SELECT 'channel', id, package_id, extract(epoch FROM created_at), false, true, false, NULL,
           json_build_object('name', name, 'description', description,
                             'allowed_groups', coalesce(allowed_groups, '{{}}'))
    FROM channels WHERE id = ANY(%(channels)s::text[])
), other_rows AS (
    -- Deleting a row of deployment_packages clears the link to it. The claim outlasts that.
    SELECT o.kind, o.id, o.values, links.links, o.has_profile, o.is_hidden, o.saved_at,
           CASE WHEN o.has_owner THEN NULL WHEN d.id IS NOT NULL THEN d.tenant_id
                WHEN creation.is_same_row THEN claim.tenant END AS tenant, d.id IS NOT NULL AS is_linked,
           round(o.created, 3)::text AS created, creation.is_same_row IS NOT FALSE AS is_same_row
    FROM others o
    LEFT JOIN deployment_packages d ON d.id = o.package_id
    LEFT JOIN {seeder_claims} claim ON (claim.kind, claim.id) = (o.kind, o.id)
    LEFT JOIN links ON (links.kind, links.item) = (o.kind, o.id),
    LATERAL (SELECT o.created, claim.row_created::numeric) AS times (actual, stored),
    LATERAL (SELECT ${is_same_moment} AS is_same_row) AS creation
), held_by_others AS (
    -- If this tenant holds the slug too, the first to write its skill gets it. A removed one reserves none.
    SELECT 'reserved' AS kind, slug AS id, min(tenant) AS tenant FROM {seeder_skills} r
    WHERE holds_slug AND slug = ANY(%(slugs)s::text[]) AND tenant IN (SELECT tenant FROM {seeder_tenants} t)
    GROUP BY slug HAVING bool_and(tenant <> ALL(%(tenants)s::text[]))
)
SELECT to_json(r) FROM skill_rows r UNION ALL SELECT to_json(r) FROM other_rows r
UNION ALL SELECT to_json(r) FROM held_by_others r
-- The checksum is read along with the rows, so that it cannot be older than they are.
UNION ALL SELECT json_build_object('kind', 'tenant', 'id', tenant_id, 'values', json_build_object(
    'id', id, 'checksum', checksum, 'path', source_path, 'xmin', xmin::text))
FROM deployment_packages WHERE tenant_id = ANY(%(tenants)s::text[])
