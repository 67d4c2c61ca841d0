-- A dump that make-dump took with tenant-seeder, version 0.5.0. Never edit it.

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
    slug text NOT NULL,
    at timestamp with time zone DEFAULT now() NOT NULL,
    id bigint NOT NULL,
    tenant text NOT NULL,
    version integer NOT NULL,
    reason text NOT NULL,
    checksum text,
    title text,
    summary text,
    instructions text,
    tools json NOT NULL,
    extras json NOT NULL,
    fields json,
    grants json,
    other_columns jsonb,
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

COMMENT ON TABLE public.seeder_migrations IS 'Only a tenant-seeder of format 5 or later may write.';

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
    at timestamp with time zone DEFAULT now() NOT NULL,
    id bigint NOT NULL,
    tenant text NOT NULL,
    checksum text NOT NULL,
    outcome text NOT NULL,
    counts json NOT NULL,
    seeder_version text NOT NULL,
    format integer NOT NULL,
    release numeric,
    revision text,
    reason text,
    role text,
    host text,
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
    holds_slug boolean DEFAULT false NOT NULL,
    row_created text,
    renamed_to text,
    extras json NOT NULL,
    state json,
    saved_grants json,
    entry_digest text,
    row_fingerprint numeric,
    unconverted json,
    CONSTRAINT former_slug_has_no_state CHECK (((renamed_to IS NULL) OR (state IS NULL))),
    CONSTRAINT known_status CHECK ((status = ANY (ARRAY['live'::text, 'disabled'::text, 'retired'::text])))
);

CREATE TABLE public.seeder_tenants (
    tenant text NOT NULL,
    moved_to text,
    checksum text,
    seeder_version text,
    release numeric,
    package_xmin text,
    state json,
    fingerprint numeric,
    watched_tenants text[] DEFAULT '{}'::text[] NOT NULL,
    watched_slugs text[] DEFAULT '{}'::text[] NOT NULL,
    watched_agents text[] DEFAULT '{}'::text[] NOT NULL,
    watched_channels text[] DEFAULT '{}'::text[] NOT NULL,
    referenced json DEFAULT '{}'::json NOT NULL,
    notices json DEFAULT '[]'::json NOT NULL,
    unconverted json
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

INSERT INTO public.agent_profiles (agent_id, title, role_description, avatar_seed, visibility, owner_user_id, callback_token_hash, deleted_at, created_at, updated_at, isolated) VALUES ('bot', 'Title', 'Helps.', 'bot', 'public', NULL, NULL, NULL, '2027-01-02 19:46:36.392086+00', '2027-01-02 19:46:36.392086+00', false);
INSERT INTO public.agent_profiles (agent_id, title, role_description, avatar_seed, visibility, owner_user_id, callback_token_hash, deleted_at, created_at, updated_at, isolated) VALUES ('far', 'Title', 'Helps.', 'far', 'public', NULL, NULL, NULL, '2027-01-02 19:46:36.392086+00', '2027-01-02 19:46:36.392086+00', false);
INSERT INTO public.agent_profiles (agent_id, title, role_description, avatar_seed, visibility, owner_user_id, callback_token_hash, deleted_at, created_at, updated_at, isolated) VALUES ('new', 'Title', 'Helps.', 'new', 'public', NULL, NULL, NULL, '2027-01-02 19:46:39.178468+00', '2027-01-02 19:46:39.178468+00', false);

INSERT INTO public.agents (id, name, type, configuration, override, package_id, created_at, updated_at) VALUES ('bot', 'Bot', 'built_in', '{"systemPrompt": "Help."}', NULL, 'c2220c63-ba0f-44ba-9574-27aefdb1f004', '2027-01-02 19:46:36.392086+00', '2027-01-02 19:46:36.392086+00');
INSERT INTO public.agents (id, name, type, configuration, override, package_id, created_at, updated_at) VALUES ('far', 'Far', 'remote_ag_ui', '{"endpoint": "http://far.example"}', NULL, 'c2220c63-ba0f-44ba-9574-27aefdb1f004', '2027-01-02 19:46:36.392086+00', '2027-01-02 19:46:36.392086+00');
INSERT INTO public.agents (id, name, type, configuration, override, package_id, created_at, updated_at) VALUES ('new', 'New', 'remote_ag_ui', '{"endpoint": "http://new.example"}', NULL, 'c2220c63-ba0f-44ba-9574-27aefdb1f004', '2027-01-02 19:46:39.178468+00', '2027-01-02 19:46:39.178468+00');

INSERT INTO public.channel_agents (channel_id, agent_id, created_at) VALUES ('room', 'bot', '2027-01-02 19:46:36.392086+00');
INSERT INTO public.channel_agents (channel_id, agent_id, created_at) VALUES ('room', 'far', '2027-01-02 19:46:36.392086+00');

INSERT INTO public.channels (id, name, description, allowed_groups, suggested_prompts, override, package_id, last_message, last_message_agent_id, created_at, updated_at, deleted_at) VALUES ('room', 'Room', 'Talk.', '{finance,legal}', '{}', NULL, 'c2220c63-ba0f-44ba-9574-27aefdb1f004', NULL, NULL, '2027-01-02 19:46:36.392086+00', '2027-01-02 19:46:39.178468+00', NULL);

INSERT INTO public.deployment_packages (id, tenant_id, source_path, checksum, loaded_at) VALUES ('c2220c63-ba0f-44ba-9574-27aefdb1f004', 'acme', '/package', '2bbcb4bf49f80b7f25f240857d930326fb3a4d80a8d05e027ece5f1eb1bd0c75', '2027-01-02 19:46:39.178468+00');

INSERT INTO public.plugin_grants (kind, ref, agent_id, granted_by, created_at, updated_at, granted_as) VALUES ('skill', 'displaced', 'bot', 'tenant-package', '2027-01-02 19:46:36.392086+00', '2027-01-02 19:46:36.392086+00', NULL);
INSERT INTO public.plugin_grants (kind, ref, agent_id, granted_by, created_at, updated_at, granted_as) VALUES ('skill', 'once', 'bot', 'tenant-package', '2027-01-02 19:46:36.392086+00', '2027-01-02 19:46:36.392086+00', NULL);
INSERT INTO public.plugin_grants (kind, ref, agent_id, granted_by, created_at, updated_at, granted_as) VALUES ('skill', 'twice', 'bot', 'tenant-package', '2027-01-02 19:46:36.392086+00', '2027-01-02 19:46:36.392086+00', NULL);
INSERT INTO public.plugin_grants (kind, ref, agent_id, granted_by, created_at, updated_at, granted_as) VALUES ('skill', 'displaced', 'far', 'tenant-package', '2027-01-02 19:46:36.392086+00', '2027-01-02 19:46:36.392086+00', NULL);
INSERT INTO public.plugin_grants (kind, ref, agent_id, granted_by, created_at, updated_at, granted_as) VALUES ('skill', 'once', 'far', 'tenant-package', '2027-01-02 19:46:39.178468+00', '2027-01-02 19:46:39.178468+00', NULL);

INSERT INTO public.seeder_claims (kind, id, tenant, row_created, state, saved_members, unconverted) VALUES ('agent', 'bot', 'acme', '1798919196.392', '{"saved_at":"1798919196.392086","package":{"name":"Bot","type":"built_in","title":"Title","role_description":"Helps.","avatar_seed":"bot","systemPrompt":"Help.","endpoint":null,"remoteAgentId":null},"version":1,"listing":"shipped","declared_in":{"path":"agents.yaml","layers":[],"included":false}}', '[]', NULL);
INSERT INTO public.seeder_claims (kind, id, tenant, row_created, state, saved_members, unconverted) VALUES ('agent', 'far', 'acme', '1798919196.392', '{"saved_at":"1798919196.392086","package":{"name":"Far","type":"remote_ag_ui","title":"Title","role_description":"Helps.","avatar_seed":"far","systemPrompt":null,"endpoint":"a96077065c2d64b27869781ac5387711","remoteAgentId":null},"version":1,"listing":"shipped","declared_in":{"path":"agents.yaml","layers":[],"included":false}}', '[]', NULL);
INSERT INTO public.seeder_claims (kind, id, tenant, row_created, state, saved_members, unconverted) VALUES ('agent', 'new', 'acme', '1798919199.178', '{"saved_at":"1798919199.178468","package":{"name":"New","type":"remote_ag_ui","title":"Title","role_description":"Helps.","avatar_seed":"new","systemPrompt":null,"endpoint":"7c4eb9604c3a5166b15a220e55ebcf30","remoteAgentId":null},"version":1,"listing":"shipped","declared_in":{"path":"agents.yaml","layers":[],"included":false}}', '[]', NULL);
INSERT INTO public.seeder_claims (kind, id, tenant, row_created, state, saved_members, unconverted) VALUES ('channel', 'room', 'acme', '1798919196.392', '{"package":{"name":"Room","description":"Talk.","allowed_groups":["contractors","finance","legal"],"agents":["bot","far"]},"removed":{"allowed_groups":["contractors"]},"once_had":{"allowed_groups":["2f73580c38bddd99565892388141aa60","44523c4507d3e5ab6de315c7e8c5c033"]},"version":3,"listing":"shipped","declared_in":{"path":"","layers":[],"included":false},"row":{"allowed_groups":["finance","legal"]}}', '[]', NULL);

INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('unseen', '2027-01-02 19:46:36.392086+00', 1, 'acme', 1, 'created', '3617f5ce5ad909f07dea15701bf6252f47a2e6c1c29b8d22bbd591553a14c61a', 'Old title', 'Summary.', 'Greet tehm. Ask for the order. Refund within 30 days.
', '["shop/find","shop/old","shop/unwanted"]', '{}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('disabled', '2027-01-02 19:46:36.392086+00', 2, 'acme', 1, 'created', '3617f5ce5ad909f07dea15701bf6252f47a2e6c1c29b8d22bbd591553a14c61a', 'Old title', 'Summary.', 'Greet tehm. Ask for the order. Refund within 30 days.
', '["shop/find","shop/old","shop/unwanted"]', '{}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('twice', '2027-01-02 19:46:36.392086+00', 3, 'acme', 1, 'created', '3617f5ce5ad909f07dea15701bf6252f47a2e6c1c29b8d22bbd591553a14c61a', 'Old title', 'Summary.', 'Greet tehm. Ask for the order. Refund within 30 days.
', '["shop/find","shop/old","shop/unwanted"]', '{}', '{"given":["bot"]}', NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('clash', '2027-01-02 19:46:36.392086+00', 4, 'acme', 1, 'created', '3617f5ce5ad909f07dea15701bf6252f47a2e6c1c29b8d22bbd591553a14c61a', 'Old title', 'Summary.', 'Greet tehm. Ask for the order. Refund within 30 days.
', '["shop/find","shop/old","shop/unwanted"]', '{}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('dropped', '2027-01-02 19:46:36.392086+00', 5, 'acme', 1, 'created', '3617f5ce5ad909f07dea15701bf6252f47a2e6c1c29b8d22bbd591553a14c61a', 'Old title', 'Summary.', 'Greet tehm. Ask for the order. Refund within 30 days.
', '["shop/find","shop/old","shop/unwanted"]', '{}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('channel/room', '2027-01-02 19:46:36.392086+00', 6, 'acme', 1, 'created', '3617f5ce5ad909f07dea15701bf6252f47a2e6c1c29b8d22bbd591553a14c61a', NULL, '', '', '[]', '{}', '{"name":"Room","description":"Talk.","allowed_groups":["contractors","finance"],"agents":["bot","far"]}', NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('agent/far', '2027-01-02 19:46:36.392086+00', 7, 'acme', 1, 'created', '3617f5ce5ad909f07dea15701bf6252f47a2e6c1c29b8d22bbd591553a14c61a', NULL, '', '', '[]', '{}', '{"name":"Far","type":"remote_ag_ui","title":"Title","role_description":"Helps.","avatar_seed":"far","systemPrompt":null,"endpoint":"a96077065c2d64b27869781ac5387711","remoteAgentId":null}', NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('agent/bot', '2027-01-02 19:46:36.392086+00', 8, 'acme', 1, 'created', '3617f5ce5ad909f07dea15701bf6252f47a2e6c1c29b8d22bbd591553a14c61a', NULL, '', '', '[]', '{}', '{"name":"Bot","type":"built_in","title":"Title","role_description":"Helps.","avatar_seed":"bot","systemPrompt":"Help.","endpoint":null,"remoteAgentId":null}', NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('unchanged', '2027-01-02 19:46:36.392086+00', 10, 'acme', 1, 'created', '3617f5ce5ad909f07dea15701bf6252f47a2e6c1c29b8d22bbd591553a14c61a', 'Old title', 'Summary.', 'Greet tehm. Ask for the order. Refund within 30 days.
', '["shop/find","shop/old","shop/unwanted"]', '{}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('displaced', '2027-01-02 19:46:36.392086+00', 12, 'acme', 1, 'created', '3617f5ce5ad909f07dea15701bf6252f47a2e6c1c29b8d22bbd591553a14c61a', 'Old title', 'Summary.', 'Greet tehm. Ask for the order. Refund within 30 days.
', '["shop/find","shop/old","shop/unwanted"]', '{}', '{"given":["bot","far"]}', NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('undone', '2027-01-02 19:46:36.392086+00', 13, 'acme', 1, 'created', '3617f5ce5ad909f07dea15701bf6252f47a2e6c1c29b8d22bbd591553a14c61a', 'Old title', 'Summary.', 'Greet tehm. Ask for the order. Refund within 30 days.
', '["shop/find","shop/old","shop/unwanted"]', '{}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('once', '2027-01-02 19:46:37.280076+00', 14, 'acme', 1, 'adopted', NULL, 'Old title', 'Summary.', 'Greet tehm. Ask for the order. Refund within 30 days.
', '["shop/find","shop/old","shop/unwanted"]', '{}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('clash', '2027-01-02 19:46:38.147206+00', 15, 'acme', 2, 'edited', NULL, 'Old title', 'Summary.', 'Greet tehm. Ask for the order. Refund within 60 days.', '["shop/find","shop/old","shop/unwanted"]', '{}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('disabled', '2027-01-02 19:46:38.147206+00', 16, 'acme', 2, 'edited', NULL, 'Old title', 'Summary.', 'Greet them. Ask for the order. Refund within 30 days.', '["shop/find","shop/old","shop/unwanted"]', '{}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('displaced', '2027-01-02 19:46:38.147206+00', 17, 'acme', 2, 'edited', NULL, 'Old title', 'Summary.', 'Greet them. Ask for the order. Refund within 30 days.
', '["shop/find","shop/old","shop/unwanted"]', '{}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('dropped', '2027-01-02 19:46:38.147206+00', 18, 'acme', 2, 'edited', NULL, 'Old title', 'Summary.', 'Greet them. Ask for the order. Refund within 30 days.', '["shop/find","shop/old","shop/unwanted"]', '{}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('twice', '2027-01-02 19:46:38.147206+00', 20, 'acme', 2, 'edited', NULL, 'Old title', 'Summary.', 'Greet them. Ask for the order. Refund within 30 days.', '["shop/find","shop/old","shop/unwanted"]', '{}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('unseen', '2027-01-02 19:46:38.147206+00', 21, 'acme', 2, 'edited', NULL, 'Old title', 'Summary.', 'Greet them. Ask for the order. Refund within 30 days.', '["shop/find","shop/old","shop/unwanted"]', '{}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('once', '2027-01-02 19:46:38.147206+00', 22, 'acme', 2, 'edited', NULL, 'Old title', 'Summary.', 'Greet them. Ask for the order. Refund within 30 days.', '["shop/find","shop/old","shop/theirs"]', '{}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('channel/room', '2027-01-02 19:46:38.147206+00', 23, 'acme', 2, 'edited', NULL, NULL, '', '', '[]', '{}', '{"name":"Room","description":"Talk.","allowed_groups":["finance"],"agents":["bot","far"]}', NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('disabled', '2027-01-02 19:46:38.772726+00', 24, 'acme', 2, 'disabled', NULL, 'Old title', 'Summary.', 'Greet them. Ask for the order. Refund within 30 days.', '["shop/find","shop/old","shop/unwanted"]', '{}', NULL, NULL, '{"id": "disabled", "slug": "disabled", "origin": "yours", "created_at": "2027-01-02T19:46:36.392086+00:00", "updated_at": "2027-01-02T19:46:36.392086+00:00", "installed_by": null, "owner_user_id": null, "seeder_tool_rows": null}', NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('unchanged', '2027-01-02 19:46:39.178468+00', 26, 'acme', 2, 'updated', '2bbcb4bf49f80b7f25f240857d930326fb3a4d80a8d05e027ece5f1eb1bd0c75', 'New title', 'Summary.', 'Greet tehm. Ask for the order. Refund within 14 days.
', '["shop/find","shop/new","shop/unwanted"]', '{}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('undone', '2027-01-02 19:46:39.178468+00', 27, 'acme', 2, 'updated', '2bbcb4bf49f80b7f25f240857d930326fb3a4d80a8d05e027ece5f1eb1bd0c75', 'New title', 'Summary.', 'Greet tehm. Ask for the order. Refund within 14 days.
', '["shop/find","shop/new","shop/unwanted"]', '{}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('once', '2027-01-02 19:46:39.178468+00', 28, 'acme', 3, 'merged', '2bbcb4bf49f80b7f25f240857d930326fb3a4d80a8d05e027ece5f1eb1bd0c75', 'New title', 'Summary.', 'Greet them. Ask for the order. Refund within 14 days.
', '["shop/find","shop/new","shop/theirs"]', '{}', '{"given":["far"]}', NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('twice', '2027-01-02 19:46:39.178468+00', 29, 'acme', 3, 'merged', '2bbcb4bf49f80b7f25f240857d930326fb3a4d80a8d05e027ece5f1eb1bd0c75', 'New title', 'Summary.', 'Greet them. Ask for the order. Refund within 14 days.
', '["shop/find","shop/new","shop/unwanted"]', '{}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('unseen', '2027-01-02 19:46:39.178468+00', 30, 'acme', 3, 'merged', '2bbcb4bf49f80b7f25f240857d930326fb3a4d80a8d05e027ece5f1eb1bd0c75', 'New title', 'Summary.', 'Greet them. Ask for the order. Refund within 14 days.
', '["shop/find","shop/new","shop/unwanted"]', '{}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('clash', '2027-01-02 19:46:39.178468+00', 31, 'acme', 3, 'updated', '2bbcb4bf49f80b7f25f240857d930326fb3a4d80a8d05e027ece5f1eb1bd0c75', 'New title', 'Summary.', 'Greet tehm. Ask for the order. Refund within 60 days.', '["shop/find","shop/new","shop/unwanted"]', '{}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('displaced', '2027-01-02 19:46:39.178468+00', 32, 'acme', 3, 'merged', '2bbcb4bf49f80b7f25f240857d930326fb3a4d80a8d05e027ece5f1eb1bd0c75', 'New title', 'Summary.', 'Greet them. Ask for the order. Refund within 14 days.
', '["shop/find","shop/new","shop/unwanted"]', '{}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('channel/room', '2027-01-02 19:46:39.178468+00', 33, 'acme', 3, 'updated', '2bbcb4bf49f80b7f25f240857d930326fb3a4d80a8d05e027ece5f1eb1bd0c75', NULL, '', '', '[]', '{}', '{"name":"Room","description":"Talk.","allowed_groups":["finance","legal"],"agents":["bot","far"]}', NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('agent/new', '2027-01-02 19:46:39.178468+00', 34, 'acme', 1, 'created', '2bbcb4bf49f80b7f25f240857d930326fb3a4d80a8d05e027ece5f1eb1bd0c75', NULL, '', '', '[]', '{}', '{"name":"New","type":"remote_ag_ui","title":"Title","role_description":"Helps.","avatar_seed":"new","systemPrompt":null,"endpoint":"7c4eb9604c3a5166b15a220e55ebcf30","remoteAgentId":null}', NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('undone', '2027-01-02 19:46:39.853006+00', 35, 'acme', 3, 'edited', NULL, 'New title', 'Summary.', 'Greet tehm. Ask for the order. Refund within 30 days.', '["shop/find","shop/new","shop/unwanted"]', '{}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('twice', '2027-01-02 19:46:39.853006+00', 36, 'acme', 4, 'edited', NULL, 'New title', 'Summary.', 'Welcome them. Ask for the order. Refund within 14 days.', '["shop/find","shop/new","shop/unwanted"]', '{}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('undone', '2027-01-02 19:46:40.469146+00', 37, 'acme', 3, 'disabled', NULL, 'New title', 'Summary.', 'Greet tehm. Ask for the order. Refund within 30 days.', '["shop/find","shop/new","shop/unwanted"]', '{}', NULL, NULL, '{"id": "undone", "slug": "undone", "origin": "yours", "created_at": "2027-01-02T19:46:36.392086+00:00", "updated_at": "2027-01-02T19:46:39.178468+00:00", "installed_by": null, "owner_user_id": null, "seeder_tool_rows": null}', NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('erased', '2027-01-02 19:46:41.185467+00', 38, 'acme', 3, 'erased', NULL, 'New title', 'Summary.', 'Greet them. Ask for the order. Refund within 14 days.
', '["shop/find","shop/new","shop/unwanted"]', '{}', '{"status":"live"}', NULL, NULL, NULL);

INSERT INTO public.seeder_migrations (number, applied_at) VALUES (1, '2027-01-02 19:46:36.392086+00');
INSERT INTO public.seeder_migrations (number, applied_at) VALUES (2, '2027-01-02 19:46:36.392086+00');
INSERT INTO public.seeder_migrations (number, applied_at) VALUES (3, '2027-01-02 19:46:36.392086+00');
INSERT INTO public.seeder_migrations (number, applied_at) VALUES (4, '2027-01-02 19:46:36.392086+00');
INSERT INTO public.seeder_migrations (number, applied_at) VALUES (5, '2027-01-02 19:46:36.392086+00');
INSERT INTO public.seeder_migrations (number, applied_at) VALUES (6, '2027-01-02 19:46:36.392086+00');
INSERT INTO public.seeder_migrations (number, applied_at) VALUES (7, '2027-01-02 19:46:36.392086+00');

INSERT INTO public.seeder_runs (at, id, tenant, checksum, outcome, counts, seeder_version, format, release, revision, reason, role, host) OVERRIDING SYSTEM VALUE VALUES ('2027-01-02 19:46:36.392086+00', 1, 'acme', '3617f5ce5ad909f07dea15701bf6252f47a2e6c1c29b8d22bbd591553a14c61a', 'seeded', '{"tenant_create":1,"skill_create":10,"agent_create":2,"grant_create":4,"channel_create":1}', '0.5.0', 5, NULL, NULL, NULL, 'postgres', 'web-1');
INSERT INTO public.seeder_runs (at, id, tenant, checksum, outcome, counts, seeder_version, format, release, revision, reason, role, host) OVERRIDING SYSTEM VALUE VALUES ('2027-01-02 19:46:37.280076+00', 2, 'acme', '3617f5ce5ad909f07dea15701bf6252f47a2e6c1c29b8d22bbd591553a14c61a', 'seeded', '{"skill_adopt":1}', '0.5.0', 5, NULL, NULL, NULL, 'postgres', 'web-1');
INSERT INTO public.seeder_runs (at, id, tenant, checksum, outcome, counts, seeder_version, format, release, revision, reason, role, host) OVERRIDING SYSTEM VALUE VALUES ('2027-01-02 19:46:38.147206+00', 3, 'acme', '3617f5ce5ad909f07dea15701bf6252f47a2e6c1c29b8d22bbd591553a14c61a', 'repaired', '{"skill_reclaim":1}', '0.5.0', 5, NULL, NULL, NULL, 'postgres', 'web-1');
INSERT INTO public.seeder_runs (at, id, tenant, checksum, outcome, counts, seeder_version, format, release, revision, reason, role, host) OVERRIDING SYSTEM VALUE VALUES ('2027-01-02 19:46:38.772726+00', 4, 'acme', '3617f5ce5ad909f07dea15701bf6252f47a2e6c1c29b8d22bbd591553a14c61a', 'disabled', '{"skill_disable":1}', '0.5.0', 5, NULL, NULL, NULL, 'postgres', 'web-1');
INSERT INTO public.seeder_runs (at, id, tenant, checksum, outcome, counts, seeder_version, format, release, revision, reason, role, host) OVERRIDING SYSTEM VALUE VALUES ('2027-01-02 19:46:39.178468+00', 5, 'acme', '2bbcb4bf49f80b7f25f240857d930326fb3a4d80a8d05e027ece5f1eb1bd0c75', 'seeded', '{"skill_update":8,"agent_create":1,"grant_create":1,"channel_update":1}', '0.5.0', 5, NULL, NULL, NULL, 'postgres', 'web-1');
INSERT INTO public.seeder_runs (at, id, tenant, checksum, outcome, counts, seeder_version, format, release, revision, reason, role, host) OVERRIDING SYSTEM VALUE VALUES ('2027-01-02 19:46:40.469146+00', 6, 'acme', '2bbcb4bf49f80b7f25f240857d930326fb3a4d80a8d05e027ece5f1eb1bd0c75', 'disabled', '{"skill_disable":1}', '0.5.0', 5, NULL, NULL, NULL, 'postgres', 'web-1');

INSERT INTO public.seeder_skills (slug, tenant, status, holds_slug, row_created, renamed_to, extras, state, saved_grants, entry_digest, row_fingerprint, unconverted) VALUES ('once', 'acme', 'live', true, '1798919196.392', NULL, '{}', '{"saved_at":"1798919199.178468","package":{"title":"New title","summary":"Summary.","instructions":"Greet tehm. Ask for the order. Refund within 14 days.\n","tools":["shop/find","shop/new","shop/unwanted"],"extras":{},"grants":["bot","far"]},"previous":{"title":"Old title","instructions":"Greet tehm. Ask for the order. Refund within 30 days.\n"},"origin":"yours","once_had":{"instructions":["22dcb72de9f1f21b329a9c72b2012041","3bc32c89a644c71346901d3a14ccd38f","89504d1bd5389325fa2d5bc4ec7c5636"],"tools":["232b46082248cf7f849c3f4bb64142dc","a0391c443f19728dba76b2d5db0296bb","d59c74d249cc475d074987f621f2e83f"],"title":["c016bd879279a673586035401e48297d"]},"version":3,"listing":"shipped","declared_in":{"path":"skills.yaml","layers":[],"included":false},"row":{"instructions":"Greet them. Ask for the order. Refund within 14 days.\n","tools":["shop/find","shop/new","shop/theirs"]},"edited":{"instructions":{"value":"Greet them. Ask for the order. Refund within 14 days.\n","ancestor":"Greet tehm. Ask for the order. Refund within 14 days.\n","is_ancestor_known":true,"undone":null},"tools":{"value":["shop/find","shop/new","shop/theirs"],"ancestor":["shop/find","shop/new","shop/unwanted"],"is_ancestor_known":true,"undone":null}}}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_skills (slug, tenant, status, holds_slug, row_created, renamed_to, extras, state, saved_grants, entry_digest, row_fingerprint, unconverted) VALUES ('undone', 'acme', 'disabled', true, '1798919196.392', NULL, '{}', '{"package":{"title":"New title","summary":"Summary.","instructions":"Greet tehm. Ask for the order. Refund within 14 days.\n","tools":["shop/find","shop/new","shop/unwanted"],"extras":{},"grants":[]},"previous":{"title":"Old title","instructions":"Greet tehm. Ask for the order. Refund within 30 days.\n"},"origin":"yours","once_had":{"title":["c016bd879279a673586035401e48297d"],"instructions":["3bc32c89a644c71346901d3a14ccd38f"],"tools":["a0391c443f19728dba76b2d5db0296bb"]},"version":3,"listing":"shipped","declared_in":{"path":"skills.yaml","layers":[],"included":false},"row":{"instructions":"Greet tehm. Ask for the order. Refund within 30 days."},"edited":{"instructions":{"value":"Greet tehm. Ask for the order. Refund within 30 days.","ancestor":"Greet tehm. Ask for the order. Refund within 14 days.\n","is_ancestor_known":true,"undone":"Greet tehm. Ask for the order. Refund within 30 days.\n"}}}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_skills (slug, tenant, status, holds_slug, row_created, renamed_to, extras, state, saved_grants, entry_digest, row_fingerprint, unconverted) VALUES ('erased', 'acme', 'live', true, '1798919196.392', NULL, '{}', '{"saved_at":"1798919199.178468","package":{"title":"New title","summary":"Summary.","instructions":"Greet tehm. Ask for the order. Refund within 14 days.\n","tools":["shop/find","shop/new","shop/unwanted"],"extras":{},"grants":[]},"origin":"yours","once_had":{"instructions":["22dcb72de9f1f21b329a9c72b2012041"]},"version":3,"listing":"shipped","declared_in":{"path":"skills.yaml","layers":[],"included":false},"row":{"instructions":"Greet them. Ask for the order. Refund within 14 days.\n"},"edited":{"instructions":{"value":"Greet them. Ask for the order. Refund within 14 days.\n","ancestor":"Greet tehm. Ask for the order. Refund within 14 days.\n","is_ancestor_known":true,"undone":null}}}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_skills (slug, tenant, status, holds_slug, row_created, renamed_to, extras, state, saved_grants, entry_digest, row_fingerprint, unconverted) VALUES ('dropped', 'acme', 'live', true, '1798919196.392', NULL, '{}', '{"package":{"title":"Old title","summary":"Summary.","instructions":"Greet tehm. Ask for the order. Refund within 30 days.\n","tools":["shop/find","shop/old","shop/unwanted"],"extras":{},"grants":[]},"origin":"yours","once_had":{"instructions":["89504d1bd5389325fa2d5bc4ec7c5636"]},"version":2,"listing":"dropped","declared_in":{"path":"skills.yaml","layers":[],"included":false},"row":{"instructions":"Greet them. Ask for the order. Refund within 30 days."},"edited":{"instructions":{"value":"Greet them. Ask for the order. Refund within 30 days.","ancestor":"Greet tehm. Ask for the order. Refund within 30 days.\n","is_ancestor_known":true,"undone":null}}}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_skills (slug, tenant, status, holds_slug, row_created, renamed_to, extras, state, saved_grants, entry_digest, row_fingerprint, unconverted) VALUES ('unseen', 'acme', 'live', true, '1798919196.392', NULL, '{}', '{"saved_at":"1798919199.178468","package":{"title":"New title","summary":"Summary.","instructions":"Greet tehm. Ask for the order. Refund within 14 days.\n","tools":["shop/find","shop/new","shop/unwanted"],"extras":{},"grants":[]},"previous":{"title":"Old title","instructions":"Greet tehm. Ask for the order. Refund within 30 days.\n"},"origin":"yours","once_had":{"instructions":["22dcb72de9f1f21b329a9c72b2012041","3bc32c89a644c71346901d3a14ccd38f","89504d1bd5389325fa2d5bc4ec7c5636"],"title":["c016bd879279a673586035401e48297d"],"tools":["a0391c443f19728dba76b2d5db0296bb"]},"version":3,"listing":"shipped","declared_in":{"path":"skills.yaml","layers":[],"included":false},"row":{"instructions":"Greet them. Ask for the order. Refund within 14 days.\n"},"edited":{"instructions":{"value":"Greet them. Ask for the order. Refund within 14 days.\n","ancestor":"Greet tehm. Ask for the order. Refund within 14 days.\n","is_ancestor_known":true,"undone":null}}}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_skills (slug, tenant, status, holds_slug, row_created, renamed_to, extras, state, saved_grants, entry_digest, row_fingerprint, unconverted) VALUES ('clash', 'acme', 'live', true, '1798919196.392', NULL, '{}', '{"saved_at":"1798919199.178468","package":{"title":"New title","summary":"Summary.","instructions":"Greet tehm. Ask for the order. Refund within 14 days.\n","tools":["shop/find","shop/new","shop/unwanted"],"extras":{},"grants":[]},"previous":{"title":"Old title","instructions":"Greet tehm. Ask for the order. Refund within 30 days.\n"},"origin":"yours","once_had":{"instructions":["33f623d30a821cf581390267f6aca0de","3bc32c89a644c71346901d3a14ccd38f"],"title":["c016bd879279a673586035401e48297d"],"tools":["a0391c443f19728dba76b2d5db0296bb"]},"version":3,"listing":"shipped","declared_in":{"path":"skills.yaml","layers":[],"included":false},"row":{"instructions":"Greet tehm. Ask for the order. Refund within 60 days."},"edited":{"instructions":{"value":"Greet tehm. Ask for the order. Refund within 60 days.","ancestor":"Greet tehm. Ask for the order. Refund within 30 days.\n","is_ancestor_known":true,"undone":null}}}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_skills (slug, tenant, status, holds_slug, row_created, renamed_to, extras, state, saved_grants, entry_digest, row_fingerprint, unconverted) VALUES ('displaced', 'acme', 'live', true, '1798919196.392', NULL, '{}', '{"saved_at":"1798919199.178468","package":{"title":"New title","summary":"Summary.","instructions":"Greet tehm. Ask for the order. Refund within 14 days.\n","tools":["shop/find","shop/new","shop/unwanted"],"extras":{},"grants":["bot","far"]},"previous":{"title":"Old title","instructions":"Greet tehm. Ask for the order. Refund within 30 days.\n"},"once_had":{"instructions":["22dcb72de9f1f21b329a9c72b2012041","3bc32c89a644c71346901d3a14ccd38f","89504d1bd5389325fa2d5bc4ec7c5636"],"title":["c016bd879279a673586035401e48297d"],"tools":["a0391c443f19728dba76b2d5db0296bb"]},"version":3,"listing":"shipped","declared_in":{"path":"skills.yaml","layers":[],"included":false},"row":{"instructions":"Greet them. Ask for the order. Refund within 14 days.\n"},"edited":{"instructions":{"value":"Greet them. Ask for the order. Refund within 14 days.\n","ancestor":"Greet tehm. Ask for the order. Refund within 14 days.\n","is_ancestor_known":true,"undone":null}}}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_skills (slug, tenant, status, holds_slug, row_created, renamed_to, extras, state, saved_grants, entry_digest, row_fingerprint, unconverted) VALUES ('unchanged', 'acme', 'live', true, '1798919196.392', NULL, '{}', '{"saved_at":"1798919199.178468","package":{"title":"New title","summary":"Summary.","instructions":"Greet tehm. Ask for the order. Refund within 14 days.\n","tools":["shop/find","shop/new","shop/unwanted"],"extras":{},"grants":[]},"previous":{"title":"Old title","instructions":"Greet tehm. Ask for the order. Refund within 30 days.\n"},"once_had":{"title":["c016bd879279a673586035401e48297d"],"instructions":["3bc32c89a644c71346901d3a14ccd38f"],"tools":["a0391c443f19728dba76b2d5db0296bb"]},"version":2,"listing":"shipped","declared_in":{"path":"skills.yaml","layers":[],"included":false}}', NULL, 'd5464e9808dbc2541254a1f6f895b9f2', -7524394630109164277, NULL);
INSERT INTO public.seeder_skills (slug, tenant, status, holds_slug, row_created, renamed_to, extras, state, saved_grants, entry_digest, row_fingerprint, unconverted) VALUES ('twice', 'acme', 'live', true, '1798919196.392', NULL, '{}', '{"saved_at":"1798919199.178468","package":{"title":"New title","summary":"Summary.","instructions":"Greet tehm. Ask for the order. Refund within 14 days.\n","tools":["shop/find","shop/new","shop/unwanted"],"extras":{},"grants":["bot"]},"previous":{"title":"Old title","instructions":"Greet tehm. Ask for the order. Refund within 30 days.\n"},"origin":"yours","once_had":{"instructions":["1a00e62b5a5aaceb87feb70f1b20fd80","22dcb72de9f1f21b329a9c72b2012041","3bc32c89a644c71346901d3a14ccd38f","89504d1bd5389325fa2d5bc4ec7c5636"],"title":["c016bd879279a673586035401e48297d"],"tools":["a0391c443f19728dba76b2d5db0296bb"]},"version":4,"listing":"shipped","declared_in":{"path":"skills.yaml","layers":[],"included":false},"row":{"instructions":"Welcome them. Ask for the order. Refund within 14 days."},"edited":{"instructions":{"value":"Welcome them. Ask for the order. Refund within 14 days.","ancestor":"Greet tehm. Ask for the order. Refund within 14 days.\n","is_ancestor_known":true,"undone":null}}}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_skills (slug, tenant, status, holds_slug, row_created, renamed_to, extras, state, saved_grants, entry_digest, row_fingerprint, unconverted) VALUES ('disabled', 'acme', 'disabled', true, '1798919196.392', NULL, '{}', '{"package":{"title":"New title","summary":"Summary.","instructions":"Greet tehm. Ask for the order. Refund within 14 days.\n","tools":["shop/find","shop/new","shop/unwanted"],"extras":{},"grants":[]},"previous":{"title":"Old title","instructions":"Greet tehm. Ask for the order. Refund within 30 days.\n"},"origin":"yours","once_had":{"instructions":["22dcb72de9f1f21b329a9c72b2012041","3bc32c89a644c71346901d3a14ccd38f","89504d1bd5389325fa2d5bc4ec7c5636"],"title":["c016bd879279a673586035401e48297d"],"tools":["a0391c443f19728dba76b2d5db0296bb"]},"version":2,"listing":"shipped","declared_in":{"path":"skills.yaml","layers":[],"included":false},"row":{"title":"Old title","instructions":"Greet them. Ask for the order. Refund within 30 days.","tools":["shop/find","shop/old","shop/unwanted"]},"edited":{"instructions":{"value":"Greet them. Ask for the order. Refund within 14 days.\n","ancestor":"Greet tehm. Ask for the order. Refund within 14 days.\n","is_ancestor_known":true,"undone":null}}}', NULL, NULL, NULL, NULL);

INSERT INTO public.seeder_tenants (tenant, moved_to, checksum, seeder_version, release, package_xmin, state, fingerprint, watched_tenants, watched_slugs, watched_agents, watched_channels, referenced, notices, unconverted) VALUES ('acme', NULL, '2bbcb4bf49f80b7f25f240857d930326fb3a4d80a8d05e027ece5f1eb1bd0c75', '0.5.0', NULL, '1145', '{"patched":[],"skills_only":false,"skipped":[],"left_out":[],"missing":[]}', NULL, '{acme}', '{clash,disabled,displaced,dropped,erased,once,twice,unchanged,undone,unseen}', '{bot,far,fleet,new,policy,policy-dry-run,policy-translate}', '{room}', '{}', '[]', NULL);

INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('clash', 'shop/find', NULL, '2027-01-02 19:46:36.392086+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('clash', 'shop/unwanted', NULL, '2027-01-02 19:46:36.392086+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('displaced', 'shop/find', NULL, '2027-01-02 19:46:36.392086+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('displaced', 'shop/unwanted', NULL, '2027-01-02 19:46:36.392086+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('dropped', 'shop/find', NULL, '2027-01-02 19:46:36.392086+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('dropped', 'shop/old', NULL, '2027-01-02 19:46:36.392086+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('dropped', 'shop/unwanted', NULL, '2027-01-02 19:46:36.392086+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('erased', 'shop/find', NULL, '2027-01-02 19:46:36.392086+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('erased', 'shop/unwanted', NULL, '2027-01-02 19:46:36.392086+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('once', 'shop/find', NULL, '2027-01-02 19:46:36.392086+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('twice', 'shop/find', NULL, '2027-01-02 19:46:36.392086+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('twice', 'shop/unwanted', NULL, '2027-01-02 19:46:36.392086+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('unchanged', 'shop/find', NULL, '2027-01-02 19:46:36.392086+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('unchanged', 'shop/unwanted', NULL, '2027-01-02 19:46:36.392086+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('unseen', 'shop/find', NULL, '2027-01-02 19:46:36.392086+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('unseen', 'shop/unwanted', NULL, '2027-01-02 19:46:36.392086+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('once', 'shop/theirs', NULL, '2027-01-02 19:46:36.392086+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('clash', 'shop/new', NULL, '2027-01-02 19:46:39.178468+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('displaced', 'shop/new', NULL, '2027-01-02 19:46:39.178468+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('erased', 'shop/new', NULL, '2027-01-02 19:46:39.178468+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('once', 'shop/new', NULL, '2027-01-02 19:46:39.178468+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('twice', 'shop/new', NULL, '2027-01-02 19:46:39.178468+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('unchanged', 'shop/new', NULL, '2027-01-02 19:46:39.178468+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('unseen', 'shop/new', NULL, '2027-01-02 19:46:39.178468+00');

INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at) VALUES ('dropped', 'dropped', NULL, 'Old title', 'Summary.', 'Greet them. Ask for the order. Refund within 30 days.', 'yours', NULL, '2027-01-02 19:46:36.392086+00', '2027-01-02 19:46:36.392086+00');
INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at) VALUES ('erased', 'erased', NULL, 'New title', 'Summary.', 'Greet them. Ask for the order. Refund within 14 days.
', 'yours', NULL, '2027-01-02 19:46:36.392086+00', '2027-01-02 19:46:39.178468+00');
INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at) VALUES ('once', 'once', NULL, 'New title', 'Summary.', 'Greet them. Ask for the order. Refund within 14 days.
', 'yours', NULL, '2027-01-02 19:46:36.392086+00', '2027-01-02 19:46:39.178468+00');
INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at) VALUES ('clash', 'clash', NULL, 'New title', 'Summary.', 'Greet tehm. Ask for the order. Refund within 60 days.', 'yours', NULL, '2027-01-02 19:46:36.392086+00', '2027-01-02 19:46:39.178468+00');
INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at) VALUES ('displaced', 'displaced', NULL, 'New title', 'Summary.', 'Greet them. Ask for the order. Refund within 14 days.
', 'catalogue', NULL, '2027-01-02 19:46:36.392086+00', '2027-01-02 19:46:39.178468+00');
INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at) VALUES ('unchanged', 'unchanged', NULL, 'New title', 'Summary.', 'Greet tehm. Ask for the order. Refund within 14 days.
', 'catalogue', NULL, '2027-01-02 19:46:36.392086+00', '2027-01-02 19:46:39.178468+00');
INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at) VALUES ('twice', 'twice', NULL, 'New title', 'Summary.', 'Welcome them. Ask for the order. Refund within 14 days.', 'yours', NULL, '2027-01-02 19:46:36.392086+00', '2027-01-02 19:46:39.178468+00');
INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at) VALUES ('unseen', 'unseen', NULL, 'New title', 'Summary.', 'Welcome them. Ask for the order. Refund within 14 days.', 'yours', NULL, '2027-01-02 19:46:36.392086+00', '2027-01-02 19:46:39.178468+00');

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

