-- name: use_schema
-- The seeder's tables are in the same schema as the application's.
SELECT set_config('search_path', %(schema)s || ', ' || current_setting('search_path'), true);

-- name: skills
-- The skills that the tenant may use. Unless they are null, `slugs` limits them to those
-- named, and `agent` to those granted to it.
SELECT slug::text, title::text, summary::text, instructions::text, coalesce(extras, '{{}}') AS extras,
       ARRAY(SELECT ref::text COLLATE "C" FROM skill_tools WHERE skill_id = s.id ORDER BY 1) AS tools
FROM (${tenant_skills}) AS s
WHERE (%(slugs)s::text[] IS NULL OR slug = ANY(%(slugs)s)) AND (%(agent)s::text IS NULL OR slug::text IN (
    SELECT ref::text FROM plugin_grants WHERE kind = 'skill' AND agent_id = %(agent)s
));

-- name: disabled
-- The tenant's disabled skills. With an agent, only those that it was granted.
SELECT slug, coalesce((
    SELECT title FROM seeder_history h
    WHERE h.slug = r.slug AND h.tenant = r.tenant AND title IS NOT NULL
    ORDER BY at DESC, id DESC
    LIMIT 1
), slug) AS title
FROM seeder_skills r
WHERE r.status = 'disabled' AND r.tenant = %(tenant)s AND (
    %(agent)s::text IS NULL
    OR %(agent)s IN (SELECT json_array_elements(saved_grants) ->> 'agent_id')
);

-- name: is_alone
SELECT ${is_only_tenant};

-- name: row_hashes
-- A hash of each row that decides whether a slug is served, and with what. Every write gives
-- a row a new xmin. Running `skills` for every call would take several times as long.
SELECT * FROM (
    SELECT slug::text, hashtext(concat(xmin, %(is_alone)s)) AS hash FROM skills WHERE owner_user_id IS NULL
    UNION ALL SELECT slug, hashtext(xmin::text) FROM seeder_skills
    UNION ALL SELECT s.slug::text, hashtext(t.xmin::text) FROM skill_tools t LEFT JOIN skills s ON s.id = t.skill_id
    UNION ALL SELECT g.ref::text, hashtext(concat(g.xmin, d.tenant_id)) FROM plugin_grants g
        LEFT JOIN agents a ON a.id = g.agent_id LEFT JOIN deployment_packages d ON d.id = a.package_id
        WHERE g.kind = 'skill'
) AS hashes
-- One slug or, beside other tenants, the tenant's own and those of administrators' skills.
WHERE CASE WHEN %(slug)s::text IS NOT NULL THEN slug = %(slug)s ELSE %(is_alone)s OR slug = ANY(ARRAY(
    SELECT slug FROM seeder_skills WHERE tenant = %(tenant)s
    UNION ALL SELECT slug::text FROM skills s WHERE origin <> 'catalogue' AND owner_user_id IS NULL
        AND NOT EXISTS (SELECT FROM seeder_skills WHERE slug = s.slug AND holds_slug OFFSET 0)
)) END

-- name: versions
SELECT slug, sum(hash) FROM (${row_hashes}) AS hashes GROUP BY slug;

-- name: version
-- The sum of `versions`. There is no row if the tenant has been renamed or removed, or if
-- `is_alone` has changed.
SELECT coalesce(sum(hash), 0) AS version FROM (${row_hashes}) AS hashes
HAVING EXISTS (SELECT FROM seeder_tenants WHERE tenant = %(tenant)s AND moved_to IS NULL)
   AND (${is_only_tenant}) = %(is_alone)s;

-- name: writers
-- The transactions that wrote the row `s` of `skills`, and its other rows. For a skill that the
-- tenant has seeded, no other row matters, and these are much quicker to ask for than `version`.
concat(s.xmin,
       ARRAY(SELECT xmin FROM seeder_skills WHERE slug = s.slug),
       ARRAY(SELECT xmin FROM skill_tools WHERE skill_id = s.id),
       ARRAY(SELECT xmin FROM plugin_grants WHERE kind = 'skill' AND ref = s.slug))

-- name: writers_of_seeded
SELECT s.slug::text, ${writers} FROM skills s JOIN seeder_skills r ON r.slug = s.slug
WHERE r.tenant = %(tenant)s AND r.slug = ANY(%(slugs)s::text[])
  AND r.status = 'live' AND r.holds_slug AND r.row_created IS NOT NULL;

-- name: writers_of_one
SELECT ${writers} AS writers FROM skills s WHERE slug = %(slug)s;
