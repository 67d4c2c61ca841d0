-- name: search_path
SELECT current_setting('search_path') AS search_path;

-- name: backend
SELECT pg_backend_pid() AS pid;

-- name: settings
SELECT set_config(key, value, %(local)s) FROM json_each_text(%(settings)s::json);
