-- name: foreign_keys
-- The keys that lead, directly or not, to a table from which the seeder deletes.
WITH RECURSIVE keys AS (
    SELECT *, coalesce(pg_partition_root(confrelid), confrelid::regclass) AS parent
    FROM pg_constraint
    WHERE contype = 'f' AND conparentid = 0
), reached (parent) AS (
    SELECT unnest('{skills,skill_tools,plugin_grants,channel_agents}'::regclass[])
    UNION
    SELECT conrelid::regclass FROM keys JOIN reached USING (parent)
)
SELECT conrelid::regclass::text AS child,
       parent::text,
       array_agg(quote_ident(theirs.attname) ORDER BY place) AS child_columns,
       array_agg(quote_ident(ours.attname) ORDER BY place) AS parent_columns,
       confdeltype::text AS on_delete,
       confupdtype::text AS on_update,
       has_table_privilege(conrelid, 'SELECT') AND NOT row_security_active(conrelid)
           AS is_readable,
       bool_and(
           has_column_privilege(conrelid, their_column, 'SELECT')
           AND has_column_privilege(conrelid, their_column, 'UPDATE')
           AND theirs.attgenerated = ''
       ) AS is_writable
FROM keys
JOIN reached USING (parent)
CROSS JOIN unnest(conkey, confkey) WITH ORDINALITY AS pair (their_column, our_column, place)
JOIN pg_attribute theirs ON (theirs.attrelid, theirs.attnum) = (conrelid, their_column)
JOIN pg_attribute ours ON (ours.attrelid, ours.attnum) = (confrelid, our_column)
GROUP BY keys.oid, conrelid, parent, confdeltype, confupdtype
ORDER BY 1, 2;

-- name: referred_to
-- Those of the skills that a row of the table {child} refers to, or one of their parts.
SELECT DISTINCT s.slug FROM skills s JOIN {parent} parent ON {is_part}
WHERE s.slug = ANY(%(slugs)s::text[]) AND EXISTS (SELECT FROM {child} child WHERE {condition});

-- name: part_skills
-- Whether a row of that table is part of the skill `s`.
{row}.id = s.id

-- name: part_skill_tools
{row}.skill_id = s.id

-- name: part_plugin_grants
{row}.kind = 'skill' AND {row}.ref = s.slug

-- name: deleted_rows
SELECT item.kind, item.id, to_jsonb(t)::text AS content
FROM json_to_recordset(%(rows)s) AS item (kind text, id text, columns json)
CROSS JOIN json_to_record(item.columns) AS r ({definitions})
JOIN {table} t ON {same_key};

-- name: dependents
SELECT DISTINCT r.kind, r.id, to_jsonb(child)::text AS content
FROM json_to_recordset(%(rows)s) AS r (kind text, id text, content text)
CROSS JOIN jsonb_populate_record(NULL::{parent}, r.content::jsonb) AS parent
JOIN {child} child ON {condition}
ORDER BY 1, 2, 3;

-- name: rename_column
{column} = coalesce(CASE WHEN {applies} THEN %({mapping})s::jsonb ->> {column} END, {column})

-- name: column_is_renamed
{applies} AND {column} IN (SELECT jsonb_object_keys(%({mapping})s::jsonb))
