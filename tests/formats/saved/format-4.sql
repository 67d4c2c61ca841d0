-- A dump that make-dump took with tenant-seeder, version 0.4.0. Never edit it.
CREATE TYPE public.agent_type AS ENUM (
    'built_in',
    'remote_ag_ui',
    'remote_mastra'
);
CREATE TYPE public.agent_visibility AS ENUM (
    'public',
    'private'
);
CREATE TABLE public.agent_profiles (
    agent_id text NOT NULL,
    title text NOT NULL,
    role_description text NOT NULL,
    avatar_seed text NOT NULL,
    visibility public.agent_visibility NOT NULL,
    owner_user_id text,
    callback_token_hash text,
    deleted_at timestamp with time zone,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL,
    isolated boolean DEFAULT false NOT NULL
);
CREATE TABLE public.agents (
    id text NOT NULL,
    name text NOT NULL,
    type public.agent_type NOT NULL,
    configuration jsonb NOT NULL,
    override jsonb,
    package_id uuid,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.channel_agents (
    channel_id text NOT NULL,
    agent_id text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.channels (
    id text NOT NULL,
    name text NOT NULL,
    description text NOT NULL,
    allowed_groups text[] DEFAULT '{}'::text[] NOT NULL,
    suggested_prompts text[] DEFAULT '{}'::text[] NOT NULL,
    override jsonb,
    package_id uuid,
    last_message text,
    last_message_agent_id text,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL,
    deleted_at timestamp with time zone
);
CREATE TABLE public.deployment_packages (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    tenant_id text NOT NULL,
    source_path text NOT NULL,
    checksum text NOT NULL,
    loaded_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.mcp_tools (
    server_id text NOT NULL,
    name text NOT NULL
);
CREATE TABLE public.plugin_grants (
    kind text NOT NULL,
    ref text NOT NULL,
    agent_id text NOT NULL,
    granted_by text,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL,
    granted_as text,
    CONSTRAINT plugin_grants_granted_as_check CHECK ((granted_as = ANY (ARRAY['admin'::text, 'owner'::text])))
);
CREATE TABLE public.seeder_blobs (
    sha256 text NOT NULL,
    content bytea NOT NULL
);
CREATE TABLE public.seeder_claims (
    kind text NOT NULL,
    id text NOT NULL,
    tenant text NOT NULL,
    row_created text,
    state json,
    saved_members json DEFAULT '[]'::json NOT NULL,
    unconverted json,
    CONSTRAINT known_kind CHECK ((kind = ANY (ARRAY['agent'::text, 'channel'::text])))
);
CREATE TABLE public.seeder_history (
    id bigint NOT NULL,
    slug text NOT NULL,
    tenant text NOT NULL,
    version integer NOT NULL,
    reason text NOT NULL,
    checksum text,
    title text,
    summary text,
    instructions text,
    tools json NOT NULL,
    extras json NOT NULL,
    grants json,
    other_columns jsonb,
    at timestamp with time zone DEFAULT now() NOT NULL,
    fields json,
    dependents json
);
ALTER TABLE public.seeder_history ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.seeder_history_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.seeder_migrations (
    number integer NOT NULL,
    applied_at timestamp with time zone DEFAULT now() NOT NULL
);
COMMENT ON TABLE public.seeder_migrations IS 'Only a tenant-seeder of format 4 or later may write.';
CREATE TABLE public.seeder_push_agents (
    tenant text NOT NULL,
    remote_id text NOT NULL
);
CREATE TABLE public.seeder_push_copies (
    mark text NOT NULL,
    tenant text NOT NULL,
    slug text NOT NULL,
    workspace text NOT NULL,
    content_hash text NOT NULL,
    remote_id text,
    version_id text,
    deleted boolean DEFAULT false NOT NULL,
    pushed_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.seeder_push_lease (
    single boolean DEFAULT true NOT NULL,
    holder text NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    CONSTRAINT seeder_push_lease_single_check CHECK (single)
);
CREATE TABLE public.seeder_runs (
    id bigint NOT NULL,
    tenant text NOT NULL,
    checksum text NOT NULL,
    outcome text NOT NULL,
    counts json NOT NULL,
    seeder_version text NOT NULL,
    at timestamp with time zone DEFAULT now() NOT NULL,
    release numeric,
    revision text,
    role text,
    host text,
    reason text,
    format integer NOT NULL,
    CONSTRAINT known_outcome CHECK ((outcome = ANY (ARRAY['seeded'::text, 'repaired'::text, 'disabled'::text, 'enabled'::text, 'reverted'::text, 'erased'::text, 'removed'::text])))
);
ALTER TABLE public.seeder_runs ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.seeder_runs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.seeder_skills (
    slug text NOT NULL,
    tenant text NOT NULL,
    status text NOT NULL,
    row_created text,
    extras json NOT NULL,
    saved_grants json,
    renamed_to text,
    state json,
    unconverted json,
    holds_slug boolean DEFAULT false NOT NULL,
    entry_digest text,
    row_fingerprint numeric,
    CONSTRAINT former_slug_has_no_state CHECK (((renamed_to IS NULL) OR (state IS NULL))),
    CONSTRAINT known_status CHECK ((status = ANY (ARRAY['live'::text, 'disabled'::text, 'retired'::text])))
);
CREATE TABLE public.seeder_tenants (
    tenant text NOT NULL,
    checksum text,
    fingerprint numeric,
    watched_tenants text[] DEFAULT '{}'::text[] NOT NULL,
    watched_slugs text[] DEFAULT '{}'::text[] NOT NULL,
    watched_agents text[] DEFAULT '{}'::text[] NOT NULL,
    watched_channels text[] DEFAULT '{}'::text[] NOT NULL,
    notices json DEFAULT '[]'::json NOT NULL,
    referenced json DEFAULT '{}'::json NOT NULL,
    moved_to text,
    release numeric,
    unconverted json,
    state json,
    seeder_version text,
    package_xmin text
);
CREATE TABLE public.seeder_usage (
    tenant text NOT NULL,
    slug text NOT NULL,
    reads bigint NOT NULL,
    last_read timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.seeder_usage_runs (
    run text NOT NULL,
    tenant text NOT NULL,
    agent text NOT NULL,
    slugs text[] NOT NULL,
    last_read timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.skill_tools (
    skill_id text NOT NULL,
    ref text NOT NULL,
    declared_by text,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.skills (
    id text NOT NULL,
    slug text NOT NULL,
    owner_user_id text,
    title text NOT NULL,
    summary text NOT NULL,
    instructions text NOT NULL,
    origin text DEFAULT 'yours'::text NOT NULL,
    installed_by text,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.users (
    id text NOT NULL
);
INSERT INTO public.agent_profiles (agent_id, title, role_description, avatar_seed, visibility, owner_user_id, callback_token_hash, deleted_at, created_at, updated_at, isolated) VALUES ('bot', 'Title', 'Helps.', 'bot', 'public', NULL, NULL, NULL, '2027-01-02 15:04:29.709603+00', '2027-01-02 15:04:29.709603+00', false);
INSERT INTO public.agent_profiles (agent_id, title, role_description, avatar_seed, visibility, owner_user_id, callback_token_hash, deleted_at, created_at, updated_at, isolated) VALUES ('far', 'Title', 'Helps.', 'far', 'public', NULL, NULL, NULL, '2027-01-02 15:04:29.709603+00', '2027-01-02 15:04:29.709603+00', false);
INSERT INTO public.agent_profiles (agent_id, title, role_description, avatar_seed, visibility, owner_user_id, callback_token_hash, deleted_at, created_at, updated_at, isolated) VALUES ('new', 'Title', 'Helps.', 'new', 'public', NULL, NULL, NULL, '2027-01-02 15:04:32.042105+00', '2027-01-02 15:04:32.042105+00', false);
INSERT INTO public.agents (id, name, type, configuration, override, package_id, created_at, updated_at) VALUES ('bot', 'Bot', 'built_in', '{"systemPrompt": "Help."}', NULL, 'e02a7f22-a498-4694-b117-0b2c88dcd3ba', '2027-01-02 15:04:29.709603+00', '2027-01-02 15:04:29.709603+00');
INSERT INTO public.agents (id, name, type, configuration, override, package_id, created_at, updated_at) VALUES ('far', 'Far', 'remote_ag_ui', '{"endpoint": "http://far.example"}', NULL, 'e02a7f22-a498-4694-b117-0b2c88dcd3ba', '2027-01-02 15:04:29.709603+00', '2027-01-02 15:04:29.709603+00');
INSERT INTO public.agents (id, name, type, configuration, override, package_id, created_at, updated_at) VALUES ('new', 'New', 'remote_ag_ui', '{"endpoint": "http://new.example"}', NULL, 'e02a7f22-a498-4694-b117-0b2c88dcd3ba', '2027-01-02 15:04:32.042105+00', '2027-01-02 15:04:32.042105+00');
INSERT INTO public.channel_agents (channel_id, agent_id, created_at) VALUES ('room', 'bot', '2027-01-02 15:04:29.709603+00');
INSERT INTO public.channel_agents (channel_id, agent_id, created_at) VALUES ('room', 'far', '2027-01-02 15:04:29.709603+00');
INSERT INTO public.channels (id, name, description, allowed_groups, suggested_prompts, override, package_id, last_message, last_message_agent_id, created_at, updated_at, deleted_at) VALUES ('room', 'Room', 'Talk.', '{finance,legal}', '{}', NULL, 'e02a7f22-a498-4694-b117-0b2c88dcd3ba', NULL, NULL, '2027-01-02 15:04:29.709603+00', '2027-01-02 15:04:32.042105+00', NULL);
INSERT INTO public.deployment_packages (id, tenant_id, source_path, checksum, loaded_at) VALUES ('e02a7f22-a498-4694-b117-0b2c88dcd3ba', 'acme', '/package', '2bbcb4bf49f80b7f25f240857d930326fb3a4d80a8d05e027ece5f1eb1bd0c75', '2027-01-02 15:04:32.042105+00');
INSERT INTO public.plugin_grants (kind, ref, agent_id, granted_by, created_at, updated_at, granted_as) VALUES ('skill', 'displaced', 'bot', 'tenant-package', '2027-01-02 15:04:29.709603+00', '2027-01-02 15:04:29.709603+00', NULL);
INSERT INTO public.plugin_grants (kind, ref, agent_id, granted_by, created_at, updated_at, granted_as) VALUES ('skill', 'once', 'bot', 'tenant-package', '2027-01-02 15:04:29.709603+00', '2027-01-02 15:04:29.709603+00', NULL);
INSERT INTO public.plugin_grants (kind, ref, agent_id, granted_by, created_at, updated_at, granted_as) VALUES ('skill', 'twice', 'bot', 'tenant-package', '2027-01-02 15:04:29.709603+00', '2027-01-02 15:04:29.709603+00', NULL);
INSERT INTO public.plugin_grants (kind, ref, agent_id, granted_by, created_at, updated_at, granted_as) VALUES ('skill', 'displaced', 'far', 'tenant-package', '2027-01-02 15:04:29.709603+00', '2027-01-02 15:04:29.709603+00', NULL);
INSERT INTO public.plugin_grants (kind, ref, agent_id, granted_by, created_at, updated_at, granted_as) VALUES ('skill', 'once', 'far', 'tenant-package', '2027-01-02 15:04:32.042105+00', '2027-01-02 15:04:32.042105+00', NULL);
INSERT INTO public.seeder_claims (kind, id, tenant, row_created, state, saved_members, unconverted) VALUES ('agent', 'bot', 'acme', '1798902269.710', '{"package":{"name":"Bot","type":"built_in","title":"Title","role_description":"Helps.","avatar_seed":"bot","systemPrompt":"Help.","endpoint":null,"remoteAgentId":null},"version":1,"listing":"shipped","declared_in":{"path":"agents.yaml","layers":[],"included":false}}', '[]', NULL);
INSERT INTO public.seeder_claims (kind, id, tenant, row_created, state, saved_members, unconverted) VALUES ('agent', 'far', 'acme', '1798902269.710', '{"package":{"name":"Far","type":"remote_ag_ui","title":"Title","role_description":"Helps.","avatar_seed":"far","systemPrompt":null,"endpoint":"a96077065c2d64b27869781ac5387711","remoteAgentId":null},"version":1,"listing":"shipped","declared_in":{"path":"agents.yaml","layers":[],"included":false}}', '[]', NULL);
INSERT INTO public.seeder_claims (kind, id, tenant, row_created, state, saved_members, unconverted) VALUES ('agent', 'new', 'acme', '1798902272.042', '{"package":{"name":"New","type":"remote_ag_ui","title":"Title","role_description":"Helps.","avatar_seed":"new","systemPrompt":null,"endpoint":"7c4eb9604c3a5166b15a220e55ebcf30","remoteAgentId":null},"version":1,"listing":"shipped","declared_in":{"path":"agents.yaml","layers":[],"included":false}}', '[]', NULL);
INSERT INTO public.seeder_claims (kind, id, tenant, row_created, state, saved_members, unconverted) VALUES ('channel', 'room', 'acme', '1798902269.710', '{"package":{"name":"Room","description":"Talk.","allowed_groups":["contractors","finance","legal"],"agents":["bot","far"]},"removed":{"allowed_groups":["contractors"]},"once_shipped":{"allowed_groups":["2f73580c38bddd99565892388141aa60","44523c4507d3e5ab6de315c7e8c5c033"]},"version":3,"listing":"shipped","declared_in":{"path":"","layers":[],"included":false},"row":{"allowed_groups":["finance","legal"]}}', '[]', NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (1, 'unseen', 'acme', 1, 'created', '3617f5ce5ad909f07dea15701bf6252f47a2e6c1c29b8d22bbd591553a14c61a', 'Old title', 'Summary.', 'Greet tehm. Ask for the order. Refund within 30 days.
', '["shop/find","shop/old","shop/unwanted"]', '{}', NULL, NULL, '2027-01-02 15:04:29.709603+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (2, 'agent/far', 'acme', 1, 'created', '3617f5ce5ad909f07dea15701bf6252f47a2e6c1c29b8d22bbd591553a14c61a', NULL, '', '', '[]', '{}', NULL, NULL, '2027-01-02 15:04:29.709603+00', '{"name":"Far","type":"remote_ag_ui","title":"Title","role_description":"Helps.","avatar_seed":"far","systemPrompt":null,"endpoint":"a96077065c2d64b27869781ac5387711","remoteAgentId":null}', NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (3, 'displaced', 'acme', 1, 'created', '3617f5ce5ad909f07dea15701bf6252f47a2e6c1c29b8d22bbd591553a14c61a', 'Old title', 'Summary.', 'Greet tehm. Ask for the order. Refund within 30 days.
', '["shop/find","shop/old","shop/unwanted"]', '{}', NULL, NULL, '2027-01-02 15:04:29.709603+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (4, 'twice', 'acme', 1, 'created', '3617f5ce5ad909f07dea15701bf6252f47a2e6c1c29b8d22bbd591553a14c61a', 'Old title', 'Summary.', 'Greet tehm. Ask for the order. Refund within 30 days.
', '["shop/find","shop/old","shop/unwanted"]', '{}', NULL, NULL, '2027-01-02 15:04:29.709603+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (5, 'channel/room', 'acme', 1, 'created', '3617f5ce5ad909f07dea15701bf6252f47a2e6c1c29b8d22bbd591553a14c61a', NULL, '', '', '[]', '{}', NULL, NULL, '2027-01-02 15:04:29.709603+00', '{"name":"Room","description":"Talk.","allowed_groups":["contractors","finance"],"agents":["bot","far"]}', NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (6, 'disabled', 'acme', 1, 'created', '3617f5ce5ad909f07dea15701bf6252f47a2e6c1c29b8d22bbd591553a14c61a', 'Old title', 'Summary.', 'Greet tehm. Ask for the order. Refund within 30 days.
', '["shop/find","shop/old","shop/unwanted"]', '{}', NULL, NULL, '2027-01-02 15:04:29.709603+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (7, 'dropped', 'acme', 1, 'created', '3617f5ce5ad909f07dea15701bf6252f47a2e6c1c29b8d22bbd591553a14c61a', 'Old title', 'Summary.', 'Greet tehm. Ask for the order. Refund within 30 days.
', '["shop/find","shop/old","shop/unwanted"]', '{}', NULL, NULL, '2027-01-02 15:04:29.709603+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (8, 'agent/bot', 'acme', 1, 'created', '3617f5ce5ad909f07dea15701bf6252f47a2e6c1c29b8d22bbd591553a14c61a', NULL, '', '', '[]', '{}', NULL, NULL, '2027-01-02 15:04:29.709603+00', '{"name":"Bot","type":"built_in","title":"Title","role_description":"Helps.","avatar_seed":"bot","systemPrompt":"Help.","endpoint":null,"remoteAgentId":null}', NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (9, 'unchanged', 'acme', 1, 'created', '3617f5ce5ad909f07dea15701bf6252f47a2e6c1c29b8d22bbd591553a14c61a', 'Old title', 'Summary.', 'Greet tehm. Ask for the order. Refund within 30 days.
', '["shop/find","shop/old","shop/unwanted"]', '{}', NULL, NULL, '2027-01-02 15:04:29.709603+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (10, 'undone', 'acme', 1, 'created', '3617f5ce5ad909f07dea15701bf6252f47a2e6c1c29b8d22bbd591553a14c61a', 'Old title', 'Summary.', 'Greet tehm. Ask for the order. Refund within 30 days.
', '["shop/find","shop/old","shop/unwanted"]', '{}', NULL, NULL, '2027-01-02 15:04:29.709603+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (11, 'clash', 'acme', 1, 'created', '3617f5ce5ad909f07dea15701bf6252f47a2e6c1c29b8d22bbd591553a14c61a', 'Old title', 'Summary.', 'Greet tehm. Ask for the order. Refund within 30 days.
', '["shop/find","shop/old","shop/unwanted"]', '{}', NULL, NULL, '2027-01-02 15:04:29.709603+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (14, 'once', 'acme', 1, 'adopted', NULL, 'Old title', 'Summary.', 'Greet tehm. Ask for the order. Refund within 30 days.
', '["shop/find","shop/old","shop/unwanted"]', '{}', NULL, NULL, '2027-01-02 15:04:30.297599+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (15, 'clash', 'acme', 2, 'edited', NULL, 'Old title', 'Summary.', 'Greet tehm. Ask for the order. Refund within 60 days.', '["shop/find","shop/old","shop/unwanted"]', '{}', NULL, NULL, '2027-01-02 15:04:31.09675+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (16, 'disabled', 'acme', 2, 'edited', NULL, 'Old title', 'Summary.', 'Greet them. Ask for the order. Refund within 30 days.', '["shop/find","shop/old","shop/unwanted"]', '{}', NULL, NULL, '2027-01-02 15:04:31.09675+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (17, 'displaced', 'acme', 2, 'edited', NULL, 'Old title', 'Summary.', 'Greet them. Ask for the order. Refund within 30 days.
', '["shop/find","shop/old","shop/unwanted"]', '{}', NULL, NULL, '2027-01-02 15:04:31.09675+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (18, 'dropped', 'acme', 2, 'edited', NULL, 'Old title', 'Summary.', 'Greet them. Ask for the order. Refund within 30 days.', '["shop/find","shop/old","shop/unwanted"]', '{}', NULL, NULL, '2027-01-02 15:04:31.09675+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (20, 'twice', 'acme', 2, 'edited', NULL, 'Old title', 'Summary.', 'Greet them. Ask for the order. Refund within 30 days.', '["shop/find","shop/old","shop/unwanted"]', '{}', NULL, NULL, '2027-01-02 15:04:31.09675+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (21, 'unseen', 'acme', 2, 'edited', NULL, 'Old title', 'Summary.', 'Greet them. Ask for the order. Refund within 30 days.', '["shop/find","shop/old","shop/unwanted"]', '{}', NULL, NULL, '2027-01-02 15:04:31.09675+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (22, 'once', 'acme', 2, 'edited', NULL, 'Old title', 'Summary.', 'Greet them. Ask for the order. Refund within 30 days.', '["shop/find","shop/old","shop/theirs"]', '{}', NULL, NULL, '2027-01-02 15:04:31.09675+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (23, 'channel/room', 'acme', 2, 'edited', NULL, NULL, '', '', '[]', '{}', NULL, NULL, '2027-01-02 15:04:31.09675+00', '{"name":"Room","description":"Talk.","allowed_groups":["finance"],"agents":["bot","far"]}', NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (24, 'disabled', 'acme', 2, 'disabled', NULL, 'Old title', 'Summary.', 'Greet them. Ask for the order. Refund within 30 days.', '["shop/find","shop/old","shop/unwanted"]', '{}', NULL, '{"id": "disabled", "slug": "disabled", "origin": "yours", "created_at": "2027-01-02T15:04:29.709603+00:00", "updated_at": "2027-01-02T15:04:29.709603+00:00", "installed_by": null, "owner_user_id": null, "seeder_tool_rows": null}', '2027-01-02 15:04:31.583034+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (26, 'twice', 'acme', 3, 'merged', '2bbcb4bf49f80b7f25f240857d930326fb3a4d80a8d05e027ece5f1eb1bd0c75', 'New title', 'Summary.', 'Greet them. Ask for the order. Refund within 14 days.
', '["shop/find","shop/new","shop/unwanted"]', '{}', NULL, NULL, '2027-01-02 15:04:32.042105+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (27, 'undone', 'acme', 2, 'updated', '2bbcb4bf49f80b7f25f240857d930326fb3a4d80a8d05e027ece5f1eb1bd0c75', 'New title', 'Summary.', 'Greet tehm. Ask for the order. Refund within 14 days.
', '["shop/find","shop/new","shop/unwanted"]', '{}', NULL, NULL, '2027-01-02 15:04:32.042105+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (28, 'once', 'acme', 3, 'merged', '2bbcb4bf49f80b7f25f240857d930326fb3a4d80a8d05e027ece5f1eb1bd0c75', 'New title', 'Summary.', 'Greet them. Ask for the order. Refund within 14 days.
', '["shop/find","shop/new","shop/theirs"]', '{}', NULL, NULL, '2027-01-02 15:04:32.042105+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (29, 'unseen', 'acme', 3, 'merged', '2bbcb4bf49f80b7f25f240857d930326fb3a4d80a8d05e027ece5f1eb1bd0c75', 'New title', 'Summary.', 'Greet them. Ask for the order. Refund within 14 days.
', '["shop/find","shop/new","shop/unwanted"]', '{}', NULL, NULL, '2027-01-02 15:04:32.042105+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (30, 'clash', 'acme', 3, 'updated', '2bbcb4bf49f80b7f25f240857d930326fb3a4d80a8d05e027ece5f1eb1bd0c75', 'New title', 'Summary.', 'Greet tehm. Ask for the order. Refund within 60 days.', '["shop/find","shop/new","shop/unwanted"]', '{}', NULL, NULL, '2027-01-02 15:04:32.042105+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (31, 'displaced', 'acme', 3, 'merged', '2bbcb4bf49f80b7f25f240857d930326fb3a4d80a8d05e027ece5f1eb1bd0c75', 'New title', 'Summary.', 'Greet them. Ask for the order. Refund within 14 days.
', '["shop/find","shop/new","shop/unwanted"]', '{}', NULL, NULL, '2027-01-02 15:04:32.042105+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (32, 'unchanged', 'acme', 2, 'updated', '2bbcb4bf49f80b7f25f240857d930326fb3a4d80a8d05e027ece5f1eb1bd0c75', 'New title', 'Summary.', 'Greet tehm. Ask for the order. Refund within 14 days.
', '["shop/find","shop/new","shop/unwanted"]', '{}', NULL, NULL, '2027-01-02 15:04:32.042105+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (33, 'channel/room', 'acme', 3, 'updated', '2bbcb4bf49f80b7f25f240857d930326fb3a4d80a8d05e027ece5f1eb1bd0c75', NULL, '', '', '[]', '{}', NULL, NULL, '2027-01-02 15:04:32.042105+00', '{"name":"Room","description":"Talk.","allowed_groups":["finance","legal"],"agents":["bot","far"]}', NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (34, 'agent/new', 'acme', 1, 'created', '2bbcb4bf49f80b7f25f240857d930326fb3a4d80a8d05e027ece5f1eb1bd0c75', NULL, '', '', '[]', '{}', NULL, NULL, '2027-01-02 15:04:32.042105+00', '{"name":"New","type":"remote_ag_ui","title":"Title","role_description":"Helps.","avatar_seed":"new","systemPrompt":null,"endpoint":"7c4eb9604c3a5166b15a220e55ebcf30","remoteAgentId":null}', NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (35, 'twice', 'acme', 4, 'edited', NULL, 'New title', 'Summary.', 'Welcome them. Ask for the order. Refund within 14 days.', '["shop/find","shop/new","shop/unwanted"]', '{}', NULL, NULL, '2027-01-02 15:04:32.702073+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (36, 'undone', 'acme', 3, 'edited', NULL, 'New title', 'Summary.', 'Greet tehm. Ask for the order. Refund within 30 days.', '["shop/find","shop/new","shop/unwanted"]', '{}', NULL, NULL, '2027-01-02 15:04:32.702073+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (37, 'undone', 'acme', 3, 'disabled', NULL, 'New title', 'Summary.', 'Greet tehm. Ask for the order. Refund within 30 days.', '["shop/find","shop/new","shop/unwanted"]', '{}', NULL, '{"id": "undone", "slug": "undone", "origin": "yours", "created_at": "2027-01-02T15:04:29.709603+00:00", "updated_at": "2027-01-02T15:04:32.042105+00:00", "installed_by": null, "owner_user_id": null, "seeder_tool_rows": null}', '2027-01-02 15:04:33.097126+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (38, 'erased', 'acme', 3, 'erased', NULL, 'New title', 'Summary.', 'Greet them. Ask for the order. Refund within 14 days.
', '["shop/find","shop/new","shop/unwanted"]', '{}', NULL, NULL, '2027-01-02 15:04:33.604747+00', NULL, NULL);
INSERT INTO public.seeder_migrations (number, applied_at) VALUES (1, '2027-01-02 15:04:29.709603+00');
INSERT INTO public.seeder_migrations (number, applied_at) VALUES (2, '2027-01-02 15:04:29.709603+00');
INSERT INTO public.seeder_migrations (number, applied_at) VALUES (3, '2027-01-02 15:04:29.709603+00');
INSERT INTO public.seeder_migrations (number, applied_at) VALUES (4, '2027-01-02 15:04:29.709603+00');
INSERT INTO public.seeder_migrations (number, applied_at) VALUES (5, '2027-01-02 15:04:29.709603+00');
INSERT INTO public.seeder_migrations (number, applied_at) VALUES (6, '2027-01-02 15:04:29.709603+00');
INSERT INTO public.seeder_runs (id, tenant, checksum, outcome, counts, seeder_version, at, release, revision, role, host, reason, format) OVERRIDING SYSTEM VALUE VALUES (1, 'acme', '3617f5ce5ad909f07dea15701bf6252f47a2e6c1c29b8d22bbd591553a14c61a', 'seeded', '{"tenant_create":1,"skill_create":10,"agent_create":2,"grant_create":4,"channel_create":1}', '0.4.0', '2027-01-02 15:04:29.709603+00', NULL, NULL, 'postgres', 'web-1', NULL, 4);
INSERT INTO public.seeder_runs (id, tenant, checksum, outcome, counts, seeder_version, at, release, revision, role, host, reason, format) OVERRIDING SYSTEM VALUE VALUES (2, 'acme', '3617f5ce5ad909f07dea15701bf6252f47a2e6c1c29b8d22bbd591553a14c61a', 'seeded', '{"skill_adopt":1}', '0.4.0', '2027-01-02 15:04:30.297599+00', NULL, NULL, 'postgres', 'web-1', NULL, 4);
INSERT INTO public.seeder_runs (id, tenant, checksum, outcome, counts, seeder_version, at, release, revision, role, host, reason, format) OVERRIDING SYSTEM VALUE VALUES (3, 'acme', '3617f5ce5ad909f07dea15701bf6252f47a2e6c1c29b8d22bbd591553a14c61a', 'repaired', '{"skill_reclaim":1}', '0.4.0', '2027-01-02 15:04:31.09675+00', NULL, NULL, 'postgres', 'web-1', NULL, 4);
INSERT INTO public.seeder_runs (id, tenant, checksum, outcome, counts, seeder_version, at, release, revision, role, host, reason, format) OVERRIDING SYSTEM VALUE VALUES (4, 'acme', '3617f5ce5ad909f07dea15701bf6252f47a2e6c1c29b8d22bbd591553a14c61a', 'disabled', '{"skill_disable":1}', '0.4.0', '2027-01-02 15:04:31.583034+00', NULL, NULL, 'postgres', 'web-1', NULL, 4);
INSERT INTO public.seeder_runs (id, tenant, checksum, outcome, counts, seeder_version, at, release, revision, role, host, reason, format) OVERRIDING SYSTEM VALUE VALUES (5, 'acme', '2bbcb4bf49f80b7f25f240857d930326fb3a4d80a8d05e027ece5f1eb1bd0c75', 'seeded', '{"skill_update":8,"agent_create":1,"grant_create":1,"channel_update":1}', '0.4.0', '2027-01-02 15:04:32.042105+00', NULL, NULL, 'postgres', 'web-1', NULL, 4);
INSERT INTO public.seeder_runs (id, tenant, checksum, outcome, counts, seeder_version, at, release, revision, role, host, reason, format) OVERRIDING SYSTEM VALUE VALUES (6, 'acme', '2bbcb4bf49f80b7f25f240857d930326fb3a4d80a8d05e027ece5f1eb1bd0c75', 'disabled', '{"skill_disable":1}', '0.4.0', '2027-01-02 15:04:33.097126+00', NULL, NULL, 'postgres', 'web-1', NULL, 4);
INSERT INTO public.seeder_skills (slug, tenant, status, row_created, extras, saved_grants, renamed_to, state, unconverted, holds_slug, entry_digest, row_fingerprint) VALUES ('twice', 'acme', 'live', '1798902269.710', '{}', NULL, NULL, '{"package":{"title":"New title","summary":"Summary.","instructions":"Greet tehm. Ask for the order. Refund within 14 days.\n","tools":["shop/find","shop/new","shop/unwanted"],"extras":{},"grants":["bot"]},"origin":"yours","once_shipped":{"title":["c016bd879279a673586035401e48297d"],"instructions":["3bc32c89a644c71346901d3a14ccd38f"],"tools":["a0391c443f19728dba76b2d5db0296bb"]},"once_edited":{"instructions":["1a00e62b5a5aaceb87feb70f1b20fd80","22dcb72de9f1f21b329a9c72b2012041","89504d1bd5389325fa2d5bc4ec7c5636"]},"version":4,"listing":"shipped","declared_in":{"path":"skills.yaml","layers":[],"included":false},"row":{"instructions":"Welcome them. Ask for the order. Refund within 14 days."},"edits":{"instructions":{"value":"Welcome them. Ask for the order. Refund within 14 days.","ancestor":"Greet tehm. Ask for the order. Refund within 14 days.\n"}}}', NULL, true, NULL, NULL);
INSERT INTO public.seeder_skills (slug, tenant, status, row_created, extras, saved_grants, renamed_to, state, unconverted, holds_slug, entry_digest, row_fingerprint) VALUES ('undone', 'acme', 'disabled', '1798902269.710', '{}', NULL, NULL, '{"package":{"title":"New title","summary":"Summary.","instructions":"Greet tehm. Ask for the order. Refund within 14 days.\n","tools":["shop/find","shop/new","shop/unwanted"],"extras":{},"grants":[]},"origin":"yours","once_shipped":{"title":["c016bd879279a673586035401e48297d"],"instructions":["3bc32c89a644c71346901d3a14ccd38f"],"tools":["a0391c443f19728dba76b2d5db0296bb"]},"once_edited":{"instructions":["3bc32c89a644c71346901d3a14ccd38f"]},"version":3,"listing":"shipped","declared_in":{"path":"skills.yaml","layers":[],"included":false},"row":{"instructions":"Greet tehm. Ask for the order. Refund within 30 days."},"edits":{"instructions":{"value":"Greet tehm. Ask for the order. Refund within 30 days.","ancestor":"Greet tehm. Ask for the order. Refund within 14 days.\n"}}}', NULL, true, NULL, NULL);
INSERT INTO public.seeder_skills (slug, tenant, status, row_created, extras, saved_grants, renamed_to, state, unconverted, holds_slug, entry_digest, row_fingerprint) VALUES ('erased', 'acme', 'live', '1798902269.710', '{}', NULL, NULL, '{"package":{"title":"New title","summary":"Summary.","instructions":"Greet tehm. Ask for the order. Refund within 14 days.\n","tools":["shop/find","shop/new","shop/unwanted"],"extras":{},"grants":[]},"origin":"yours","once_edited":{"instructions":["22dcb72de9f1f21b329a9c72b2012041"]},"version":3,"listing":"shipped","declared_in":{"path":"skills.yaml","layers":[],"included":false},"row":{"instructions":"Greet them. Ask for the order. Refund within 14 days.\n"},"edits":{"instructions":{"value":"Greet them. Ask for the order. Refund within 14 days.\n","ancestor":"Greet tehm. Ask for the order. Refund within 14 days.\n"}}}', NULL, true, NULL, NULL);
INSERT INTO public.seeder_skills (slug, tenant, status, row_created, extras, saved_grants, renamed_to, state, unconverted, holds_slug, entry_digest, row_fingerprint) VALUES ('dropped', 'acme', 'live', '1798902269.710', '{}', NULL, NULL, '{"package":{"title":"Old title","summary":"Summary.","instructions":"Greet tehm. Ask for the order. Refund within 30 days.\n","tools":["shop/find","shop/old","shop/unwanted"],"extras":{},"grants":[]},"origin":"yours","once_edited":{"instructions":["89504d1bd5389325fa2d5bc4ec7c5636"]},"version":2,"listing":"dropped","declared_in":{"path":"skills.yaml","layers":[],"included":false},"row":{"instructions":"Greet them. Ask for the order. Refund within 30 days."},"edits":{"instructions":{"value":"Greet them. Ask for the order. Refund within 30 days.","ancestor":"Greet tehm. Ask for the order. Refund within 30 days.\n"}}}', NULL, true, NULL, NULL);
INSERT INTO public.seeder_skills (slug, tenant, status, row_created, extras, saved_grants, renamed_to, state, unconverted, holds_slug, entry_digest, row_fingerprint) VALUES ('once', 'acme', 'live', '1798902269.710', '{}', NULL, NULL, '{"package":{"title":"New title","summary":"Summary.","instructions":"Greet tehm. Ask for the order. Refund within 14 days.\n","tools":["shop/find","shop/new","shop/unwanted"],"extras":{},"grants":["bot","far"]},"origin":"yours","once_shipped":{"title":["c016bd879279a673586035401e48297d"],"instructions":["3bc32c89a644c71346901d3a14ccd38f"],"tools":["a0391c443f19728dba76b2d5db0296bb"]},"once_edited":{"instructions":["22dcb72de9f1f21b329a9c72b2012041","89504d1bd5389325fa2d5bc4ec7c5636"],"tools":["232b46082248cf7f849c3f4bb64142dc","d59c74d249cc475d074987f621f2e83f"]},"version":3,"listing":"shipped","declared_in":{"path":"skills.yaml","layers":[],"included":false},"row":{"instructions":"Greet them. Ask for the order. Refund within 14 days.\n","tools":["shop/find","shop/new","shop/theirs"]},"edits":{"instructions":{"value":"Greet them. Ask for the order. Refund within 14 days.\n","ancestor":"Greet tehm. Ask for the order. Refund within 14 days.\n"},"tools":{"value":["shop/find","shop/new","shop/theirs"],"ancestor":["shop/find","shop/new","shop/unwanted"]}}}', NULL, true, NULL, NULL);
INSERT INTO public.seeder_skills (slug, tenant, status, row_created, extras, saved_grants, renamed_to, state, unconverted, holds_slug, entry_digest, row_fingerprint) VALUES ('unseen', 'acme', 'live', '1798902269.710', '{}', NULL, NULL, '{"package":{"title":"New title","summary":"Summary.","instructions":"Greet tehm. Ask for the order. Refund within 14 days.\n","tools":["shop/find","shop/new","shop/unwanted"],"extras":{},"grants":[]},"origin":"yours","once_shipped":{"title":["c016bd879279a673586035401e48297d"],"instructions":["3bc32c89a644c71346901d3a14ccd38f"],"tools":["a0391c443f19728dba76b2d5db0296bb"]},"once_edited":{"instructions":["22dcb72de9f1f21b329a9c72b2012041","89504d1bd5389325fa2d5bc4ec7c5636"]},"version":3,"listing":"shipped","declared_in":{"path":"skills.yaml","layers":[],"included":false},"row":{"instructions":"Greet them. Ask for the order. Refund within 14 days.\n"},"edits":{"instructions":{"value":"Greet them. Ask for the order. Refund within 14 days.\n","ancestor":"Greet tehm. Ask for the order. Refund within 14 days.\n"}}}', NULL, true, NULL, NULL);
INSERT INTO public.seeder_skills (slug, tenant, status, row_created, extras, saved_grants, renamed_to, state, unconverted, holds_slug, entry_digest, row_fingerprint) VALUES ('clash', 'acme', 'live', '1798902269.710', '{}', NULL, NULL, '{"package":{"title":"New title","summary":"Summary.","instructions":"Greet tehm. Ask for the order. Refund within 14 days.\n","tools":["shop/find","shop/new","shop/unwanted"],"extras":{},"grants":[]},"origin":"yours","once_shipped":{"title":["c016bd879279a673586035401e48297d"],"instructions":["3bc32c89a644c71346901d3a14ccd38f"],"tools":["a0391c443f19728dba76b2d5db0296bb"]},"once_edited":{"instructions":["33f623d30a821cf581390267f6aca0de"]},"version":3,"listing":"shipped","declared_in":{"path":"skills.yaml","layers":[],"included":false},"row":{"instructions":"Greet tehm. Ask for the order. Refund within 60 days."},"edits":{"instructions":{"value":"Greet tehm. Ask for the order. Refund within 60 days.","ancestor":"Greet tehm. Ask for the order. Refund within 30 days.\n"}}}', NULL, true, NULL, NULL);
INSERT INTO public.seeder_skills (slug, tenant, status, row_created, extras, saved_grants, renamed_to, state, unconverted, holds_slug, entry_digest, row_fingerprint) VALUES ('displaced', 'acme', 'live', '1798902269.710', '{}', NULL, NULL, '{"package":{"title":"New title","summary":"Summary.","instructions":"Greet tehm. Ask for the order. Refund within 14 days.\n","tools":["shop/find","shop/new","shop/unwanted"],"extras":{},"grants":["bot","far"]},"once_shipped":{"title":["c016bd879279a673586035401e48297d"],"instructions":["3bc32c89a644c71346901d3a14ccd38f"],"tools":["a0391c443f19728dba76b2d5db0296bb"]},"once_edited":{"instructions":["22dcb72de9f1f21b329a9c72b2012041","89504d1bd5389325fa2d5bc4ec7c5636"]},"version":3,"listing":"shipped","declared_in":{"path":"skills.yaml","layers":[],"included":false},"row":{"instructions":"Greet them. Ask for the order. Refund within 14 days.\n"},"edits":{"instructions":{"value":"Greet them. Ask for the order. Refund within 14 days.\n","ancestor":"Greet tehm. Ask for the order. Refund within 14 days.\n"}}}', NULL, true, NULL, NULL);
INSERT INTO public.seeder_skills (slug, tenant, status, row_created, extras, saved_grants, renamed_to, state, unconverted, holds_slug, entry_digest, row_fingerprint) VALUES ('unchanged', 'acme', 'live', '1798902269.710', '{}', NULL, NULL, '{"package":{"title":"New title","summary":"Summary.","instructions":"Greet tehm. Ask for the order. Refund within 14 days.\n","tools":["shop/find","shop/new","shop/unwanted"],"extras":{},"grants":[]},"once_shipped":{"title":["c016bd879279a673586035401e48297d"],"instructions":["3bc32c89a644c71346901d3a14ccd38f"],"tools":["a0391c443f19728dba76b2d5db0296bb"]},"version":2,"listing":"shipped","declared_in":{"path":"skills.yaml","layers":[],"included":false}}', NULL, true, 'd5464e9808dbc2541254a1f6f895b9f2', 5142953866101220192);
INSERT INTO public.seeder_skills (slug, tenant, status, row_created, extras, saved_grants, renamed_to, state, unconverted, holds_slug, entry_digest, row_fingerprint) VALUES ('disabled', 'acme', 'disabled', '1798902269.710', '{}', NULL, NULL, '{"package":{"title":"New title","summary":"Summary.","instructions":"Greet tehm. Ask for the order. Refund within 14 days.\n","tools":["shop/find","shop/new","shop/unwanted"],"extras":{},"grants":[]},"origin":"yours","once_shipped":{"title":["c016bd879279a673586035401e48297d"],"instructions":["3bc32c89a644c71346901d3a14ccd38f"],"tools":["a0391c443f19728dba76b2d5db0296bb"]},"once_edited":{"instructions":["89504d1bd5389325fa2d5bc4ec7c5636"]},"version":2,"listing":"shipped","declared_in":{"path":"skills.yaml","layers":[],"included":false},"row":{"title":"Old title","instructions":"Greet them. Ask for the order. Refund within 30 days.","tools":["shop/find","shop/old","shop/unwanted"]},"edits":{"instructions":{"value":"Greet them. Ask for the order. Refund within 14 days.\n","ancestor":"Greet tehm. Ask for the order. Refund within 14 days.\n"}}}', NULL, true, NULL, NULL);
INSERT INTO public.seeder_tenants (tenant, checksum, fingerprint, watched_tenants, watched_slugs, watched_agents, watched_channels, notices, referenced, moved_to, release, unconverted, state, seeder_version, package_xmin) VALUES ('acme', '2bbcb4bf49f80b7f25f240857d930326fb3a4d80a8d05e027ece5f1eb1bd0c75', NULL, '{acme}', '{clash,disabled,displaced,dropped,erased,once,twice,unchanged,undone,unseen}', '{bot,far,fleet,new,policy,policy-dry-run,policy-translate}', '{room}', '[]', '{}', NULL, NULL, NULL, '{"patched":[],"skills_only":false,"skipped":[],"left_out":[],"missing":[]}', '0.4.0', '24867');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('clash', 'shop/find', NULL, '2027-01-02 15:04:29.709603+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('clash', 'shop/unwanted', NULL, '2027-01-02 15:04:29.709603+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('displaced', 'shop/find', NULL, '2027-01-02 15:04:29.709603+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('displaced', 'shop/unwanted', NULL, '2027-01-02 15:04:29.709603+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('dropped', 'shop/find', NULL, '2027-01-02 15:04:29.709603+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('dropped', 'shop/old', NULL, '2027-01-02 15:04:29.709603+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('dropped', 'shop/unwanted', NULL, '2027-01-02 15:04:29.709603+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('erased', 'shop/find', NULL, '2027-01-02 15:04:29.709603+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('erased', 'shop/unwanted', NULL, '2027-01-02 15:04:29.709603+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('once', 'shop/find', NULL, '2027-01-02 15:04:29.709603+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('twice', 'shop/find', NULL, '2027-01-02 15:04:29.709603+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('twice', 'shop/unwanted', NULL, '2027-01-02 15:04:29.709603+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('unchanged', 'shop/find', NULL, '2027-01-02 15:04:29.709603+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('unchanged', 'shop/unwanted', NULL, '2027-01-02 15:04:29.709603+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('unseen', 'shop/find', NULL, '2027-01-02 15:04:29.709603+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('unseen', 'shop/unwanted', NULL, '2027-01-02 15:04:29.709603+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('once', 'shop/theirs', NULL, '2027-01-02 15:04:29.709603+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('clash', 'shop/new', NULL, '2027-01-02 15:04:32.042105+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('displaced', 'shop/new', NULL, '2027-01-02 15:04:32.042105+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('erased', 'shop/new', NULL, '2027-01-02 15:04:32.042105+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('once', 'shop/new', NULL, '2027-01-02 15:04:32.042105+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('twice', 'shop/new', NULL, '2027-01-02 15:04:32.042105+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('unchanged', 'shop/new', NULL, '2027-01-02 15:04:32.042105+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('unseen', 'shop/new', NULL, '2027-01-02 15:04:32.042105+00');
INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at) VALUES ('dropped', 'dropped', NULL, 'Old title', 'Summary.', 'Greet them. Ask for the order. Refund within 30 days.', 'yours', NULL, '2027-01-02 15:04:29.709603+00', '2027-01-02 15:04:29.709603+00');
INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at) VALUES ('erased', 'erased', NULL, 'New title', 'Summary.', 'Greet them. Ask for the order. Refund within 14 days.
', 'yours', NULL, '2027-01-02 15:04:29.709603+00', '2027-01-02 15:04:32.042105+00');
INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at) VALUES ('once', 'once', NULL, 'New title', 'Summary.', 'Greet them. Ask for the order. Refund within 14 days.
', 'yours', NULL, '2027-01-02 15:04:29.709603+00', '2027-01-02 15:04:32.042105+00');
INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at) VALUES ('clash', 'clash', NULL, 'New title', 'Summary.', 'Greet tehm. Ask for the order. Refund within 60 days.', 'yours', NULL, '2027-01-02 15:04:29.709603+00', '2027-01-02 15:04:32.042105+00');
INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at) VALUES ('displaced', 'displaced', NULL, 'New title', 'Summary.', 'Greet them. Ask for the order. Refund within 14 days.
', 'catalogue', NULL, '2027-01-02 15:04:29.709603+00', '2027-01-02 15:04:32.042105+00');
INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at) VALUES ('unchanged', 'unchanged', NULL, 'New title', 'Summary.', 'Greet tehm. Ask for the order. Refund within 14 days.
', 'catalogue', NULL, '2027-01-02 15:04:29.709603+00', '2027-01-02 15:04:32.042105+00');
INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at) VALUES ('twice', 'twice', NULL, 'New title', 'Summary.', 'Welcome them. Ask for the order. Refund within 14 days.', 'yours', NULL, '2027-01-02 15:04:29.709603+00', '2027-01-02 15:04:32.042105+00');
INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at) VALUES ('unseen', 'unseen', NULL, 'New title', 'Summary.', 'Welcome them. Ask for the order. Refund within 14 days.', 'yours', NULL, '2027-01-02 15:04:29.709603+00', '2027-01-02 15:04:32.042105+00');
INSERT INTO public.users (id) VALUES ('person');
INSERT INTO public.users (id) VALUES ('admin');
SELECT pg_catalog.setval('public.seeder_history_id_seq', 38, true);
SELECT pg_catalog.setval('public.seeder_runs_id_seq', 6, true);
ALTER TABLE ONLY public.agent_profiles
    ADD CONSTRAINT agent_profiles_pkey PRIMARY KEY (agent_id);
ALTER TABLE ONLY public.agents
    ADD CONSTRAINT agents_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.channel_agents
    ADD CONSTRAINT channel_agents_pkey PRIMARY KEY (channel_id, agent_id);
ALTER TABLE ONLY public.channels
    ADD CONSTRAINT channels_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.deployment_packages
    ADD CONSTRAINT deployment_packages_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.deployment_packages
    ADD CONSTRAINT deployment_packages_tenant_id_key UNIQUE (tenant_id);
ALTER TABLE ONLY public.mcp_tools
    ADD CONSTRAINT mcp_tools_pkey PRIMARY KEY (server_id, name);
ALTER TABLE ONLY public.plugin_grants
    ADD CONSTRAINT plugin_grants_pkey PRIMARY KEY (kind, ref, agent_id);
ALTER TABLE ONLY public.seeder_blobs
    ADD CONSTRAINT seeder_blobs_pkey PRIMARY KEY (sha256);
ALTER TABLE ONLY public.seeder_claims
    ADD CONSTRAINT seeder_claims_pkey PRIMARY KEY (kind, id);
ALTER TABLE ONLY public.seeder_history
    ADD CONSTRAINT seeder_history_pkey PRIMARY KEY (slug, at, id);
ALTER TABLE ONLY public.seeder_migrations
    ADD CONSTRAINT seeder_migrations_pkey PRIMARY KEY (number);
ALTER TABLE ONLY public.seeder_push_agents
    ADD CONSTRAINT seeder_push_agents_pkey PRIMARY KEY (tenant, remote_id);
ALTER TABLE ONLY public.seeder_push_copies
    ADD CONSTRAINT seeder_push_copies_pkey PRIMARY KEY (mark);
ALTER TABLE ONLY public.seeder_push_lease
    ADD CONSTRAINT seeder_push_lease_pkey PRIMARY KEY (single);
ALTER TABLE ONLY public.seeder_runs
    ADD CONSTRAINT seeder_runs_pkey PRIMARY KEY (at, id);
ALTER TABLE ONLY public.seeder_skills
    ADD CONSTRAINT seeder_skills_pkey PRIMARY KEY (slug, tenant);
ALTER TABLE ONLY public.seeder_tenants
    ADD CONSTRAINT seeder_tenants_pkey PRIMARY KEY (tenant);
ALTER TABLE ONLY public.seeder_usage
    ADD CONSTRAINT seeder_usage_pkey PRIMARY KEY (tenant, slug);
ALTER TABLE ONLY public.seeder_usage_runs
    ADD CONSTRAINT seeder_usage_runs_pkey PRIMARY KEY (run, tenant, agent);
ALTER TABLE ONLY public.skill_tools
    ADD CONSTRAINT skill_tools_pkey PRIMARY KEY (skill_id, ref);
ALTER TABLE ONLY public.skills
    ADD CONSTRAINT skills_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.skills
    ADD CONSTRAINT skills_slug_key UNIQUE (slug);
ALTER TABLE ONLY public.users
    ADD CONSTRAINT users_pkey PRIMARY KEY (id);
CREATE INDEX plugin_grants_agent_id_idx ON public.plugin_grants USING btree (agent_id);
CREATE INDEX seeder_claims_tenant ON public.seeder_claims USING btree (tenant);
CREATE INDEX seeder_runs_tenant ON public.seeder_runs USING btree (tenant, at);
CREATE INDEX seeder_skills_tenant ON public.seeder_skills USING btree (tenant);
CREATE INDEX seeder_tenants_checksum ON public.seeder_tenants USING btree (checksum);
CREATE INDEX seeder_usage_runs_last_read_idx ON public.seeder_usage_runs USING btree (last_read);
CREATE INDEX skill_tools_ref_idx ON public.skill_tools USING btree (ref);
CREATE INDEX skills_owner_user_id_idx ON public.skills USING btree (owner_user_id);
ALTER TABLE ONLY public.agent_profiles
    ADD CONSTRAINT agent_profiles_agent_id_fkey FOREIGN KEY (agent_id) REFERENCES public.agents(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.agent_profiles
    ADD CONSTRAINT agent_profiles_owner_user_id_fkey FOREIGN KEY (owner_user_id) REFERENCES public.users(id) ON DELETE SET NULL;
ALTER TABLE ONLY public.agents
    ADD CONSTRAINT agents_package_id_fkey FOREIGN KEY (package_id) REFERENCES public.deployment_packages(id) ON DELETE SET NULL;
ALTER TABLE ONLY public.channel_agents
    ADD CONSTRAINT channel_agents_agent_id_fkey FOREIGN KEY (agent_id) REFERENCES public.agents(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.channel_agents
    ADD CONSTRAINT channel_agents_channel_id_fkey FOREIGN KEY (channel_id) REFERENCES public.channels(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.channels
    ADD CONSTRAINT channels_last_message_agent_id_fkey FOREIGN KEY (last_message_agent_id) REFERENCES public.agents(id) ON DELETE SET NULL;
ALTER TABLE ONLY public.channels
    ADD CONSTRAINT channels_package_id_fkey FOREIGN KEY (package_id) REFERENCES public.deployment_packages(id) ON DELETE SET NULL;
ALTER TABLE ONLY public.plugin_grants
    ADD CONSTRAINT plugin_grants_agent_id_fkey FOREIGN KEY (agent_id) REFERENCES public.agents(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.skill_tools
    ADD CONSTRAINT skill_tools_skill_id_fkey FOREIGN KEY (skill_id) REFERENCES public.skills(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.skills
    ADD CONSTRAINT skills_owner_user_id_fkey FOREIGN KEY (owner_user_id) REFERENCES public.users(id) ON DELETE CASCADE;
