-- The application's tables, for an application that has no migrations of its own.

-- name: deployment_packages
CREATE TABLE deployment_packages (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    tenant_id text NOT NULL UNIQUE,
    source_path text NOT NULL,
    checksum text NOT NULL,
    loaded_at timestamptz NOT NULL DEFAULT now()
);

-- name: skills
CREATE TABLE skills (
    id text PRIMARY KEY,
    slug text NOT NULL UNIQUE,
    title text NOT NULL,
    summary text NOT NULL,
    instructions text NOT NULL,
    origin text NOT NULL DEFAULT 'yours',
    owner_user_id text,
    installed_by text,
    created_at timestamptz NOT NULL DEFAULT now(),
    updated_at timestamptz NOT NULL DEFAULT now()
);

-- name: skill_tools
CREATE TABLE skill_tools (
    skill_id text REFERENCES skills ON DELETE CASCADE,
    ref text,
    declared_by text,
    created_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (skill_id, ref)
);

-- name: agents
CREATE TABLE agents (
    id text PRIMARY KEY,
    package_id uuid REFERENCES deployment_packages ON DELETE SET NULL,
    name text NOT NULL,
    type text NOT NULL,
    configuration jsonb NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    updated_at timestamptz NOT NULL DEFAULT now()
);

-- name: agent_profiles
CREATE TABLE agent_profiles (
    agent_id text PRIMARY KEY REFERENCES agents ON DELETE CASCADE,
    title text NOT NULL,
    role_description text NOT NULL,
    avatar_seed text NOT NULL,
    visibility text NOT NULL,
    owner_user_id text,
    created_at timestamptz NOT NULL DEFAULT now(),
    updated_at timestamptz NOT NULL DEFAULT now(),
    deleted_at timestamptz
);

-- name: channels
CREATE TABLE channels (
    id text PRIMARY KEY,
    package_id uuid REFERENCES deployment_packages ON DELETE SET NULL,
    name text NOT NULL,
    description text NOT NULL,
    allowed_groups text[] NOT NULL DEFAULT '{}',
    created_at timestamptz NOT NULL DEFAULT now(),
    updated_at timestamptz NOT NULL DEFAULT now()
);

-- name: channel_agents
CREATE TABLE channel_agents (
    channel_id text REFERENCES channels ON DELETE CASCADE,
    agent_id text REFERENCES agents ON DELETE CASCADE,
    created_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (channel_id, agent_id)
);

-- name: plugin_grants
CREATE TABLE plugin_grants (
    kind text,
    ref text,
    agent_id text REFERENCES agents ON DELETE CASCADE,
    granted_by text,
    created_at timestamptz NOT NULL DEFAULT now(),
    updated_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (kind, ref, agent_id)
);
CREATE INDEX ON plugin_grants (agent_id);

-- name: mcp_tools
-- The tools of the connected servers. Only `db start` creates this table.
CREATE TABLE IF NOT EXISTS mcp_tools (
    server_id text,
    name text,
    description text NOT NULL DEFAULT '',
    PRIMARY KEY (server_id, name)
);
