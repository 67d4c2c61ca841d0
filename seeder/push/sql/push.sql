-- name: copies
SELECT mark, slug, workspace, content_hash, remote_id, version_id, deleted
FROM seeder_push_copies
WHERE tenant = %(tenant)s OR tenant IN (SELECT tenant FROM seeder_tenants WHERE moved_to = %(tenant)s)
ORDER BY pushed_at DESC, mark;

-- name: save_copy
INSERT INTO seeder_push_copies AS c (mark, tenant, slug, workspace, content_hash, remote_id, version_id, deleted)
VALUES (%(mark)s, %(tenant)s, %(slug)s, %(workspace)s, %(content_hash)s, %(remote_id)s, %(version_id)s, %(deleted)s)
ON CONFLICT (mark) DO UPDATE
SET (workspace, content_hash, remote_id, version_id, deleted) =
    (excluded.workspace, excluded.content_hash, excluded.remote_id, excluded.version_id, excluded.deleted),
    pushed_at = CASE WHEN c.version_id = excluded.version_id THEN c.pushed_at ELSE now() END;

-- name: delete_request
DELETE FROM seeder_push_copies WHERE mark = %(mark)s AND remote_id IS NULL;

-- name: delete_old_request
-- A create request that has produced no skill within a day never will.
DELETE FROM seeder_push_copies
WHERE mark = %(mark)s AND remote_id IS NULL AND pushed_at < now() - interval '1 day';

-- name: agents
SELECT DISTINCT remote_id
FROM seeder_push_agents
WHERE tenant = %(tenant)s OR tenant IN (SELECT tenant FROM seeder_tenants WHERE moved_to = %(tenant)s)
ORDER BY remote_id;

-- name: save_agent
INSERT INTO seeder_push_agents (tenant, remote_id) VALUES (%(tenant)s, %(agent)s) ON CONFLICT DO NOTHING;

-- name: take_lease
INSERT INTO seeder_push_lease AS lease (holder, expires_at)
VALUES (%(holder)s, clock_timestamp() + make_interval(secs => %(seconds)s))
ON CONFLICT (single) DO UPDATE SET holder = excluded.holder, expires_at = excluded.expires_at
WHERE lease.holder = excluded.holder OR lease.expires_at < clock_timestamp();

-- name: renew_lease
UPDATE seeder_push_lease
SET expires_at = clock_timestamp() + make_interval(secs => %(seconds)s)
WHERE holder = %(holder)s;

-- name: release_lease
DELETE FROM seeder_push_lease WHERE holder = %(holder)s;
