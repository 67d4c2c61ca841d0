-- name: use_schema
-- The seeder's tables are in the same schema as the application's.
SELECT set_config('search_path', %(schema)s || ', ' || current_setting('search_path'), true);

-- name: served
-- The skills that the tenant may use. Unless they are null, `agent` limits them to those
-- granted to it, and `slugs` to those named.
SELECT * FROM ({tenant_skills}) AS s
WHERE (%(slugs)s::text[] IS NULL OR slug = ANY(%(slugs)s)) AND (%(agent)s::text IS NULL OR slug::text IN (
    SELECT ref::text FROM plugin_grants
    WHERE kind = 'skill' AND agent_id = %(agent)s AND (%(slugs)s::text[] IS NULL OR ref = ANY(%(slugs)s))
))

-- name: skills
SELECT slug::text, title::text, summary::text, instructions::text, coalesce(extras, '{{}}') AS extras,
       ARRAY(SELECT ref::text COLLATE "C" FROM skill_tools WHERE skill_id = s.id ORDER BY 1) AS tools
FROM ({served}) AS s;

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

-- name: row_hashes
-- A hash of each row that `skills` and `disabled` depend on.
-- Every write gives a row a new xmin. Other tenants' rows are left out.
WITH served AS (SELECT id, slug FROM ({served}) AS s)
SELECT s.slug::text, hashtext(concat(s.slug, s.xmin)) AS hash FROM skills s JOIN served USING (id)
UNION ALL
SELECT slug::text, hashtext(t.xmin::text) FROM skill_tools t JOIN served ON served.id = t.skill_id
UNION ALL
SELECT slug, hashtext(xmin::text) FROM seeder_skills
WHERE tenant = %(tenant)s AND (%(slugs)s::text[] IS NULL OR slug = ANY(%(slugs)s))

-- name: versions
SELECT slug, sum(hash) FROM ({row_hashes}) AS hashes GROUP BY slug;

-- name: version
-- The sum of `versions`. There is no row if the tenant has been renamed or removed.
SELECT coalesce(sum(hash), 0) AS version FROM ({row_hashes}) AS hashes
HAVING EXISTS (SELECT FROM seeder_tenants WHERE tenant = %(tenant)s AND moved_to IS NULL);
