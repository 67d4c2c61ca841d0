-- name: use_schema
-- The seeder's tables are in the same schema as the application's.
SELECT set_config('search_path', %(schema)s || ', ' || current_setting('search_path'), true);

-- name: skills
-- The skills that the tenant may use. With an agent, only those granted to it.
SELECT slug::text, title::text, summary::text, instructions::text, extras,
       ARRAY(SELECT ref::text FROM skill_tools WHERE skill_id = s.id) AS tools
FROM ({tenant_skills}) AS s
WHERE %(agent)s::text IS NULL OR slug::text IN (
    SELECT ref::text FROM plugin_grants WHERE kind = 'skill' AND agent_id = %(agent)s
);

-- name: disabled
-- The tenant's disabled skills. With an agent, only those that it was granted.
SELECT slug, coalesce(latest.title, slug) AS title
FROM seeder_skills r
LEFT JOIN LATERAL (
    SELECT title FROM seeder_history h
    WHERE h.slug = r.slug AND h.tenant = r.tenant AND title IS NOT NULL
    ORDER BY at DESC, id DESC
    LIMIT 1
) AS latest ON true
WHERE r.status = 'disabled' AND r.tenant = %(tenant)s AND (
    %(agent)s::text IS NULL
    OR %(agent)s IN (SELECT json_array_elements(saved_grants) ->> 'agent_id')
);

-- name: tenant_rows
-- The rows that say which tenants exist. This is part of the next two statements.
SELECT xmin FROM seeder_tenants
UNION ALL SELECT xmin FROM deployment_packages
UNION ALL SELECT xmin FROM agents WHERE package_id IS NOT NULL

-- name: version
-- Every write gives a row a new xmin, so this sum changes whenever a row is added, changed
-- or deleted. It must cover every table that `skills`, with its `tenant_skills`, reads.
SELECT concat(count(*), ' ', sum(hashtext(xmin::text))) AS version
FROM (
    {tenant_rows}
    UNION ALL SELECT xmin FROM skills WHERE owner_user_id IS NULL
    UNION ALL SELECT xmin FROM seeder_skills
    UNION ALL SELECT xmin FROM skill_tools
    UNION ALL SELECT xmin FROM plugin_grants WHERE kind = 'skill'
) AS watched;

-- name: skill_versions
-- A version for each skill on its own, or for one slug. Checking one slug takes the same
-- time however many skills there are.
SELECT slug::text, concat(
    hash_array_extended(ARRAY({tenant_rows}), 0),
    ARRAY[s.xmin],
    ARRAY(SELECT xmin FROM seeder_skills WHERE slug = s.slug::text),
    ARRAY(SELECT xmin FROM skill_tools WHERE skill_id = s.id),
    ARRAY(SELECT xmin FROM plugin_grants WHERE kind = 'skill' AND ref = s.slug)
) AS version
FROM skills s
WHERE %(slug)s::text IS NULL OR slug = %(slug)s;
