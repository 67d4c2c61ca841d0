-- name: begin
-- The server parses all of this before any setting applies, so it has no backslash.
BEGIN ISOLATION LEVEL {isolation};

SELECT set_config(key, value, true) FROM json_each_text({settings});

-- This frees the lock of a seeder that was killed in mid-statement. A server refuses it
-- where it cannot see a socket close: on Windows, and before version 15 on all but Linux.
SELECT set_config('client_connection_check_interval', '1s', true)
WHERE version() ILIKE '%linux%'
   OR version() NOT LIKE 'PostgreSQL 14%' AND (version() LIKE '%darwin%' OR version() LIKE '%bsd%');

-- Version 17 can also limit a whole transaction.
SELECT set_config('transaction_timeout', '0', true)
WHERE current_setting('transaction_timeout', true) IS NOT NULL;

-- Choose one schema: the first on the search path that has any of the application's
-- tables, or else the first. The path is parsed here because the server silently skips
-- a schema that is missing or that the role may not use.
SELECT set_config('seeder.schema', (array_agg(name ORDER BY has_tables DESC, position))[1], true),
       set_config('seeder.first_schema', (array_agg(name ORDER BY position))[1], true)
FROM regexp_matches(current_setting('search_path'), '"((?:[^"]|"")+)"|([^", ]+)', 'g')
         WITH ORDINALITY AS path (entry, position),
     coalesce(replace(entry[1], '""', '"'), lower(entry[2])) AS written,
     replace(written, '$user', current_user) AS name,
     to_regnamespace(quote_ident(name)) AS id,
     LATERAL (SELECT count(*) > 0 AS has_tables FROM pg_class WHERE relnamespace = id AND relname = ANY({tables})) AS found
WHERE NOT starts_with(name, 'pg_') AND (id IS NOT NULL OR written <> '$user');

SELECT set_config('search_path', quote_ident(name) || ', ' || current_setting('search_path'), true),
       CASE WHEN {lock} THEN pg_advisory_xact_lock(hashtext('tenant-seeder'), hashtext(name)) END
FROM current_setting('seeder.schema') AS name;

-- This is a statement of its own, so that it sees what the lock's last holder created.
SELECT pg_backend_pid() AS backend,
       now() AS started_at,
       quote_ident(current_user) AS role,
       quote_ident(name) AS schema,
       quote_ident(current_setting('seeder.first_schema')) AS first_schema,
       has_schema_privilege(n.oid, 'USAGE') AS schema_is_usable,
       ARRAY(
           SELECT relname::text FROM pg_class WHERE relnamespace = n.oid AND (
               relname = ANY({tables}) OR relname = 'mcp_tools'
               OR relname > 'seeder_' AND relname < 'seeder`' AND relkind = 'r'  -- a prefix, found by index
           )
       ) AS tables,
       EXISTS (SELECT FROM pg_class c JOIN pg_attribute ON attrelid = c.oid WHERE relnamespace = n.oid
               AND relname = 'seeder_skills' AND attname = 'unconverted') AS has_format_4
FROM current_setting('seeder.schema') AS name LEFT JOIN pg_namespace n ON n.nspname = name::name;

-- name: apply_settings
SELECT set_config(key, value, true) FROM json_each_text(%(server_settings)s);

-- name: set_limits_for_a_query
SELECT set_config('jit', 'off', true), set_config('lock_timeout', '1s', true);

-- name: filtered_tables
-- The tables in which row-level security may hide rows from this role.
SELECT name
FROM unnest(%(tables)s::text[]) AS name
WHERE row_security_active(name::regclass) AND (
    SELECT bool_or(polpermissive AND passes_all) AND bool_and(polpermissive OR passes_all)
    FROM pg_policy,
         LATERAL (SELECT pg_get_expr(polqual, polrelid) = 'true') AS policy (passes_all)
    WHERE polrelid = name::regclass AND polcmd IN ('r', '*') AND polqual IS NOT NULL
      AND EXISTS (
          SELECT FROM unnest(polroles) AS role
          WHERE CASE WHEN role = 0 THEN true ELSE pg_has_role(role, 'USAGE') END
      )
) IS NOT TRUE;

-- name: column
SELECT attname FROM pg_attribute WHERE attrelid = %(table)s::regclass AND attname = %(column)s;

-- name: activity
/*NO LOAD BALANCE*/
-- The wait event comes first, because the state is not kept while track_activities is off.
SELECT CASE
           WHEN wait_event = 'SyncRep' THEN 'replicating'
           WHEN wait_event_type = 'Client' OR state LIKE 'idle%%' THEN 'idle'
           ELSE 'working'
       END
FROM pg_stat_activity
WHERE pid = %s;

-- name: records_at
-- A removal erases its tenant's runs and history, and leaves its time only in loaded_at.
SELECT FROM seeder_runs WHERE at = %(time)s
UNION ALL
SELECT FROM deployment_packages WHERE loaded_at = %(time)s
UNION ALL
SELECT FROM seeder_history WHERE at = %(time)s
LIMIT 1;

-- name: migrations
SELECT number FROM seeder_migrations ORDER BY number;

-- name: seeded_schemas
SELECT nspname::text AS name FROM pg_class JOIN pg_namespace n ON n.oid = relnamespace
WHERE relname = 'seeder_migrations' AND relkind = 'r' ORDER BY nspname;

-- name: publications
-- Those that have one of these tables, or will once it exists. A publication that has tables of
-- the schema, but names none of them, is for the whole schema or for all tables.
SELECT DISTINCT pubname
FROM pg_publication p JOIN pg_publication_tables USING (pubname)
WHERE quote_ident(schemaname) = %(schema)s AND (tablename = ANY(%(tables)s) OR NOT EXISTS (
    SELECT FROM pg_publication_rel JOIN pg_class c ON c.oid = prrelid
    WHERE prpubid = p.oid AND relnamespace::regnamespace::text = %(schema)s
))
ORDER BY pubname;
