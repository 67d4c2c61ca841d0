-- name: histories
-- For each name in turn: the origin of its skill, and its entries that have values. Those of
-- an agent or channel are in `fields`, a column that format 1 lacks.
SELECT (SELECT origin::text FROM skills WHERE slug = name), ARRAY(
    SELECT entry || coalesce(nullif(entry -> 'fields', 'null'), '{}')
    FROM seeder_history h, to_jsonb(h) AS entry
    WHERE tenant = ANY(%(tenants)s::text[]) AND slug = name AND (title IS NOT NULL OR entry -> 'fields' ? 'name')
    ORDER BY at, id
) FROM unnest(%(names)s::text[]) WITH ORDINALITY AS names (name, place) ORDER BY place;

-- name: put_back
-- The grants and members that an older version made in its first run after 0.3's last, by
-- item, and the agents that it showed again: it wrote their profiles, but no new values.
WITH runs AS (SELECT * FROM seeder_runs WHERE tenant = ANY(%(tenants)s::text[])), run AS (
    SELECT at, counts FROM runs
    WHERE outcome = 'seeded' AND at > (SELECT max(at) FROM runs WHERE seeder_version ^@ '0.3.')
      AND seeder_version ~ '^0.[12].'
    ORDER BY at LIMIT 1
)
SELECT item, array_agg(agent_id::text) FROM run, LATERAL (
    SELECT ref::text, agent_id, created_at FROM plugin_grants WHERE kind = 'skill'
    UNION ALL SELECT 'channel/' || channel_id, agent_id, created_at FROM channel_agents
    UNION ALL SELECT 'agent/' || agent_id, agent_id, updated_at FROM agent_profiles
    WHERE counts -> 'agent_restore' IS NOT NULL AND '{adopted}' = ARRAY(
        SELECT reason FROM seeder_history WHERE slug = 'agent/' || agent_id AND at = run.at)
) AS links (item, agent_id, written_at)
WHERE written_at BETWEEN at - interval '1 ms' AND at + interval '1 ms' GROUP BY item;

-- name: seeder_skills
-- This and the next two show an older table as the migrations would leave it.
(SELECT tenant, slug, status, extras, saved_grants, nullif(row_created, '0') AS row_created,
        row_created <> '0' AND (status = 'live' OR shipped) AS holds_slug,
        CASE WHEN version = 0 THEN to_json(r) ->> 'renamed_to' END AS renamed_to,
        NULL::json AS state, to_json(r) AS unconverted
 FROM seeder_skills r)

-- name: seeder_claims
(SELECT tenant, kind, id, nullif(row_created, '0') AS row_created,
        to_json(c) -> 'saved_members' AS saved_members, NULL::json AS state, to_json(c) AS unconverted
 FROM seeder_claims c)

-- name: seeder_tenants
(SELECT tenant, moved_to, (to_json(t) ->> 'release')::numeric AS release,
        coalesce((
            SELECT checksum FROM seeder_runs WHERE tenant = t.tenant AND outcome = 'seeded'
            AND t.checksum IS NOT NULL ORDER BY seeder_version ^@ '0.1.', at DESC LIMIT 1
        ), checksum) AS checksum,
        CASE WHEN to_json(t) ->> 'state_checksum' <> checksum THEN '0' END AS package_xmin,
        NULL::json AS state, to_json(t) AS unconverted
 FROM seeder_tenants t)
