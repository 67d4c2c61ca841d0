-- A dump that make-dump took with tenant-seeder, version 0.2.0. Never edit it.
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
    row_created text NOT NULL,
    memory json,
    state json,
    saved_members json DEFAULT '[]'::json NOT NULL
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
    reason text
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
    shipped boolean NOT NULL,
    source text NOT NULL,
    row_created text,
    version integer NOT NULL,
    version_digest text NOT NULL,
    shipped_digest text NOT NULL,
    extras json NOT NULL,
    saved_grants json,
    home text DEFAULT ''::text NOT NULL,
    tools json,
    settled text DEFAULT ''::text NOT NULL,
    renamed_to text,
    memory json,
    state json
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
    skills_only boolean DEFAULT false NOT NULL,
    patch_files json DEFAULT '[]'::json NOT NULL,
    state_checksum text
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
INSERT INTO public.agent_profiles (agent_id, title, role_description, avatar_seed, visibility, owner_user_id, callback_token_hash, deleted_at, created_at, updated_at, isolated) VALUES ('bot', 'Title', 'Helps.', 'bot', 'public', NULL, NULL, NULL, '2027-01-02 15:04:25.232127+00', '2027-01-02 15:04:25.232127+00', false);
INSERT INTO public.agent_profiles (agent_id, title, role_description, avatar_seed, visibility, owner_user_id, callback_token_hash, deleted_at, created_at, updated_at, isolated) VALUES ('far', 'Title', 'Helps.', 'far', 'public', NULL, NULL, NULL, '2027-01-02 15:04:25.232127+00', '2027-01-02 15:04:35.832901+00', false);
INSERT INTO public.agent_profiles (agent_id, title, role_description, avatar_seed, visibility, owner_user_id, callback_token_hash, deleted_at, created_at, updated_at, isolated) VALUES ('new', 'Title', 'Helps.', 'new', 'public', NULL, NULL, '2027-01-02 15:04:35.832901+00', '2027-01-02 15:04:27.15606+00', '2027-01-02 15:04:35.832901+00', false);
INSERT INTO public.agents (id, name, type, configuration, override, package_id, created_at, updated_at) VALUES ('bot', 'Bot', 'built_in', '{"systemPrompt": "Help."}', NULL, '92e11f7c-1f31-40b5-8325-c8843cbf693f', '2027-01-02 15:04:25.232127+00', '2027-01-02 15:04:25.232127+00');
INSERT INTO public.agents (id, name, type, configuration, override, package_id, created_at, updated_at) VALUES ('far', 'Far', 'remote_ag_ui', '{"endpoint": "http://far.example"}', NULL, '92e11f7c-1f31-40b5-8325-c8843cbf693f', '2027-01-02 15:04:25.232127+00', '2027-01-02 15:04:25.232127+00');
INSERT INTO public.agents (id, name, type, configuration, override, package_id, created_at, updated_at) VALUES ('new', 'New', 'remote_ag_ui', '{"endpoint": "http://new.example"}', NULL, '92e11f7c-1f31-40b5-8325-c8843cbf693f', '2027-01-02 15:04:27.15606+00', '2027-01-02 15:04:27.15606+00');
INSERT INTO public.channel_agents (channel_id, agent_id, created_at) VALUES ('room', 'far', '2027-01-02 15:04:25.232127+00');
INSERT INTO public.channel_agents (channel_id, agent_id, created_at) VALUES ('room', 'bot', '2027-01-02 15:04:35.832901+00');
INSERT INTO public.channels (id, name, description, allowed_groups, suggested_prompts, override, package_id, last_message, last_message_agent_id, created_at, updated_at, deleted_at) VALUES ('room', 'Room', 'Talk.', '{contractors,finance}', '{}', NULL, '92e11f7c-1f31-40b5-8325-c8843cbf693f', NULL, NULL, '2027-01-02 15:04:25.232127+00', '2027-01-02 15:04:35.832901+00', NULL);
INSERT INTO public.deployment_packages (id, tenant_id, source_path, checksum, loaded_at) VALUES ('92e11f7c-1f31-40b5-8325-c8843cbf693f', 'acme', '/package', '0b7a71f254f4e7ca18c7d2c83b32a758c5a6eee89cb3cb05e62e2802cbaea541', '2027-01-02 15:04:35.832901+00');
INSERT INTO public.plugin_grants (kind, ref, agent_id, granted_by, created_at, updated_at, granted_as) VALUES ('skill', 'once', 'bot', 'tenant-package', '2027-01-02 15:04:25.232127+00', '2027-01-02 15:04:25.232127+00', NULL);
INSERT INTO public.plugin_grants (kind, ref, agent_id, granted_by, created_at, updated_at, granted_as) VALUES ('skill', 'twice', 'bot', 'tenant-package', '2027-01-02 15:04:25.232127+00', '2027-01-02 15:04:25.232127+00', NULL);
INSERT INTO public.plugin_grants (kind, ref, agent_id, granted_by, created_at, updated_at, granted_as) VALUES ('skill', 'displaced', 'far', 'tenant-package', '2027-01-02 15:04:25.232127+00', '2027-01-02 15:04:25.232127+00', NULL);
INSERT INTO public.plugin_grants (kind, ref, agent_id, granted_by, created_at, updated_at, granted_as) VALUES ('skill', 'displaced', 'bot', 'tenant-package', '2027-01-02 15:04:35.832901+00', '2027-01-02 15:04:35.832901+00', NULL);
INSERT INTO public.seeder_claims (kind, id, tenant, row_created, memory, state, saved_members) VALUES ('agent', 'bot', 'acme', '1798902265.232', '{"standing":"shipped","home":"","version":1,"version_digest":"8f58f6b7a0480f407526d520d988167a","base":{"name":"Bot","type":"built_in","title":"Title","role_description":"Helps.","avatar_seed":"bot","systemPrompt":"Help.","endpoint":null,"remoteAgentId":null},"edits":{"kept":{},"waiting":{},"once_given":{},"package":"","foreign":{}},"withdrawn":{},"hidden_by":"","named":["displaced","once","twice"],"held":["displaced","once","twice"],"revoked":[],"added":[]}', '{"base":{"name":"Bot","type":"built_in","title":"Title","role_description":"Helps.","avatar_seed":"bot","systemPrompt":"Help.","endpoint":null,"remoteAgentId":null},"is_shipped":true,"version":1,"home":""}', '[]');
INSERT INTO public.seeder_claims (kind, id, tenant, row_created, memory, state, saved_members) VALUES ('agent', 'far', 'acme', '1798902265.232', '{"standing":"shipped","home":"","version":1,"version_digest":"13bd4ca0ea10d372c5a41c129bb3817c","base":{"name":"Far","type":"remote_ag_ui","title":"Title","role_description":"Helps.","avatar_seed":"far","systemPrompt":null,"endpoint":"a96077065c2d64b27869781ac5387711","remoteAgentId":null},"edits":{"kept":{},"waiting":{},"once_given":{},"package":"","foreign":{}},"withdrawn":{},"hidden_by":"","named":["displaced"],"held":["displaced"],"revoked":[],"added":[]}', '{"base":{"name":"Far","type":"remote_ag_ui","title":"Title","role_description":"Helps.","avatar_seed":"far","systemPrompt":null,"endpoint":"a96077065c2d64b27869781ac5387711","remoteAgentId":null},"is_shipped":true,"version":1,"home":""}', '[]');
INSERT INTO public.seeder_claims (kind, id, tenant, row_created, memory, state, saved_members) VALUES ('agent', 'new', 'acme', '1798902267.156', '{"standing":"left_out","home":"","version":0,"version_digest":"","base":null,"edits":{"kept":{},"waiting":{},"once_given":{},"package":"701927fc8d954f7604780cc64b0bd9d8c75cd70ef41b73a4f027e67f11b4d661","foreign":{}},"withdrawn":{},"hidden_by":"run","named":[],"held":[],"revoked":[],"added":[]}', '{"base":{"name":"New","type":"remote_ag_ui","title":"Title","role_description":"Helps.","avatar_seed":"new","systemPrompt":null,"endpoint":"7c4eb9604c3a5166b15a220e55ebcf30","remoteAgentId":null},"is_shipped":true,"version":1,"home":""}', '[]');
INSERT INTO public.seeder_claims (kind, id, tenant, row_created, memory, state, saved_members) VALUES ('channel', 'room', 'acme', '1798902265.232', '{"standing":"shipped","home":"","version":2,"version_digest":"d4ea4046447a015846ca72afaf6a962b","base":{"name":"Room","description":"Talk.","allowed_groups":["contractors","finance"]},"edits":{"kept":{},"waiting":{},"once_given":{"allowed_groups":["3a6ccb6d3cf4c2f8b656c6ae5a271b5b"]},"package":"","foreign":{}},"withdrawn":{},"hidden_by":"","named":["bot","far"],"held":["bot","far"],"revoked":[],"added":[]}', '{"base":{"name":"Room","description":"Talk.","allowed_groups":["contractors","finance","legal"],"agents":["bot","far"]},"removed":{"allowed_groups":["contractors"]},"earlier":{"allowed_groups":["contractors","finance"]},"is_shipped":true,"version":3,"last":{"allowed_groups":["finance","legal"]},"home":""}', '[]');
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (1, 'agent/bot', 'acme', 1, 'created', 'ac90bd35b148f6a5abd252f5f8176323dd2223611f65c3adde6611ea2ea9e820', NULL, '', '', '[]', '{}', NULL, NULL, '2027-01-02 15:04:25.232127+00', '{"name":"Bot","type":"built_in","title":"Title","role_description":"Helps.","avatar_seed":"bot","systemPrompt":"Help.","endpoint":null,"remoteAgentId":null}', NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (2, 'agent/far', 'acme', 1, 'created', 'ac90bd35b148f6a5abd252f5f8176323dd2223611f65c3adde6611ea2ea9e820', NULL, '', '', '[]', '{}', NULL, NULL, '2027-01-02 15:04:25.232127+00', '{"name":"Far","type":"remote_ag_ui","title":"Title","role_description":"Helps.","avatar_seed":"far","systemPrompt":null,"endpoint":"a96077065c2d64b27869781ac5387711","remoteAgentId":null}', NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (3, 'channel/room', 'acme', 1, 'created', 'ac90bd35b148f6a5abd252f5f8176323dd2223611f65c3adde6611ea2ea9e820', NULL, '', '', '[]', '{}', NULL, NULL, '2027-01-02 15:04:25.232127+00', '{"name":"Room","description":"Talk.","allowed_groups":["contractors","finance"],"agents":["bot","far"]}', NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (4, 'clash', 'acme', 1, 'created', 'ac90bd35b148f6a5abd252f5f8176323dd2223611f65c3adde6611ea2ea9e820', 'Old title', 'Summary.', 'Greet tehm. Ask for the order. Refund within 30 days.
', '["shop/find","shop/old","shop/unwanted"]', '{}', NULL, NULL, '2027-01-02 15:04:25.232127+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (5, 'disabled', 'acme', 1, 'created', 'ac90bd35b148f6a5abd252f5f8176323dd2223611f65c3adde6611ea2ea9e820', 'Old title', 'Summary.', 'Greet tehm. Ask for the order. Refund within 30 days.
', '["shop/find","shop/old","shop/unwanted"]', '{}', NULL, NULL, '2027-01-02 15:04:25.232127+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (6, 'displaced', 'acme', 1, 'created', 'ac90bd35b148f6a5abd252f5f8176323dd2223611f65c3adde6611ea2ea9e820', 'Old title', 'Summary.', 'Greet tehm. Ask for the order. Refund within 30 days.
', '["shop/find","shop/old","shop/unwanted"]', '{}', NULL, NULL, '2027-01-02 15:04:25.232127+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (7, 'dropped', 'acme', 1, 'created', 'ac90bd35b148f6a5abd252f5f8176323dd2223611f65c3adde6611ea2ea9e820', 'Old title', 'Summary.', 'Greet tehm. Ask for the order. Refund within 30 days.
', '["shop/find","shop/old","shop/unwanted"]', '{}', NULL, NULL, '2027-01-02 15:04:25.232127+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (10, 'twice', 'acme', 1, 'created', 'ac90bd35b148f6a5abd252f5f8176323dd2223611f65c3adde6611ea2ea9e820', 'Old title', 'Summary.', 'Greet tehm. Ask for the order. Refund within 30 days.
', '["shop/find","shop/old","shop/unwanted"]', '{}', NULL, NULL, '2027-01-02 15:04:25.232127+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (11, 'unchanged', 'acme', 1, 'created', 'ac90bd35b148f6a5abd252f5f8176323dd2223611f65c3adde6611ea2ea9e820', 'Old title', 'Summary.', 'Greet tehm. Ask for the order. Refund within 30 days.
', '["shop/find","shop/old","shop/unwanted"]', '{}', NULL, NULL, '2027-01-02 15:04:25.232127+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (12, 'undone', 'acme', 1, 'created', 'ac90bd35b148f6a5abd252f5f8176323dd2223611f65c3adde6611ea2ea9e820', 'Old title', 'Summary.', 'Greet tehm. Ask for the order. Refund within 30 days.
', '["shop/find","shop/old","shop/unwanted"]', '{}', NULL, NULL, '2027-01-02 15:04:25.232127+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (13, 'unseen', 'acme', 1, 'created', 'ac90bd35b148f6a5abd252f5f8176323dd2223611f65c3adde6611ea2ea9e820', 'Old title', 'Summary.', 'Greet tehm. Ask for the order. Refund within 30 days.
', '["shop/find","shop/old","shop/unwanted"]', '{}', NULL, NULL, '2027-01-02 15:04:25.232127+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (14, 'once', 'acme', 1, 'adopted', NULL, 'Old title', 'Summary.', 'Greet tehm. Ask for the order. Refund within 30 days.
', '["shop/find","shop/old","shop/unwanted"]', '{}', NULL, NULL, '2027-01-02 15:04:25.74363+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (15, 'channel/room', 'acme', 2, 'edited', NULL, NULL, '', '', '[]', '{}', NULL, NULL, '2027-01-02 15:04:26.454594+00', '{"name":"Room","description":"Talk.","allowed_groups":["finance"],"agents":["bot","far"]}', NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (16, 'clash', 'acme', 2, 'edited', NULL, 'Old title', 'Summary.', 'Greet tehm. Ask for the order. Refund within 60 days.', '["shop/find","shop/old","shop/unwanted"]', '{}', NULL, NULL, '2027-01-02 15:04:26.454594+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (17, 'disabled', 'acme', 2, 'edited', NULL, 'Old title', 'Summary.', 'Greet them. Ask for the order. Refund within 30 days.', '["shop/find","shop/old","shop/unwanted"]', '{}', NULL, NULL, '2027-01-02 15:04:26.454594+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (18, 'displaced', 'acme', 2, 'edited', NULL, 'Old title', 'Summary.', 'Greet them. Ask for the order. Refund within 30 days.
', '["shop/find","shop/old","shop/unwanted"]', '{}', NULL, NULL, '2027-01-02 15:04:26.454594+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (19, 'dropped', 'acme', 2, 'edited', NULL, 'Old title', 'Summary.', 'Greet them. Ask for the order. Refund within 30 days.', '["shop/find","shop/old","shop/unwanted"]', '{}', NULL, NULL, '2027-01-02 15:04:26.454594+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (21, 'twice', 'acme', 2, 'edited', NULL, 'Old title', 'Summary.', 'Greet them. Ask for the order. Refund within 30 days.', '["shop/find","shop/old","shop/unwanted"]', '{}', NULL, NULL, '2027-01-02 15:04:26.454594+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (22, 'unchanged', 'acme', 2, 'edited', NULL, 'Old title', 'Summary.', 'Greet tehm. Ask for the order. Refund within 30 days.', '["shop/find","shop/old","shop/unwanted"]', '{}', NULL, NULL, '2027-01-02 15:04:26.454594+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (23, 'unseen', 'acme', 2, 'edited', NULL, 'Old title', 'Summary.', 'Greet them. Ask for the order. Refund within 30 days.', '["shop/find","shop/old","shop/unwanted"]', '{}', NULL, NULL, '2027-01-02 15:04:26.454594+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (24, 'once', 'acme', 2, 'edited', NULL, 'Old title', 'Summary.', 'Greet them. Ask for the order. Refund within 30 days.', '["shop/find","shop/old","shop/theirs"]', '{}', NULL, NULL, '2027-01-02 15:04:26.454594+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (25, 'disabled', 'acme', 2, 'disabled', NULL, 'Old title', 'Summary.', 'Greet them. Ask for the order. Refund within 30 days.', '["shop/find","shop/old","shop/unwanted"]', '{}', NULL, '{"id": "disabled", "slug": "disabled", "origin": "yours", "created_at": "2027-01-02T15:04:25.232127+00:00", "updated_at": "2027-01-02T15:04:25.232127+00:00", "installed_by": null, "owner_user_id": null, "seeder_tool_rows": null}', '2027-01-02 15:04:26.786332+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (26, 'channel/room', 'acme', 3, 'updated', '701927fc8d954f7604780cc64b0bd9d8c75cd70ef41b73a4f027e67f11b4d661', NULL, '', '', '[]', '{}', NULL, NULL, '2027-01-02 15:04:27.15606+00', '{"name":"Room","description":"Talk.","allowed_groups":["finance","legal"],"agents":["bot","far"]}', NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (27, 'undone', 'acme', 2, 'updated', '701927fc8d954f7604780cc64b0bd9d8c75cd70ef41b73a4f027e67f11b4d661', 'New title', 'Summary.', 'Greet tehm. Ask for the order. Refund within 14 days.
', '["shop/find","shop/new","shop/unwanted"]', '{}', NULL, NULL, '2027-01-02 15:04:27.15606+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (28, 'displaced', 'acme', 3, 'updated', '701927fc8d954f7604780cc64b0bd9d8c75cd70ef41b73a4f027e67f11b4d661', 'New title', 'Summary.', 'Greet tehm. Ask for the order. Refund within 14 days.
', '["shop/find","shop/new","shop/unwanted"]', '{}', NULL, NULL, '2027-01-02 15:04:27.15606+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (29, 'agent/new', 'acme', 1, 'created', '701927fc8d954f7604780cc64b0bd9d8c75cd70ef41b73a4f027e67f11b4d661', NULL, '', '', '[]', '{}', NULL, NULL, '2027-01-02 15:04:27.15606+00', '{"name":"New","type":"remote_ag_ui","title":"Title","role_description":"Helps.","avatar_seed":"new","systemPrompt":null,"endpoint":"7c4eb9604c3a5166b15a220e55ebcf30","remoteAgentId":null}', NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (30, 'undone', 'acme', 3, 'edited', NULL, 'New title', 'Summary.', 'Greet tehm. Ask for the order. Refund within 30 days.', '["shop/find","shop/new","shop/unwanted"]', '{}', NULL, NULL, '2027-01-02 15:04:27.665654+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (31, 'twice', 'acme', 3, 'edited', NULL, 'Old title', 'Summary.', 'Welcome them. Ask for the order. Refund within 30 days.', '["shop/find","shop/old","shop/unwanted"]', '{}', NULL, NULL, '2027-01-02 15:04:27.665654+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (32, 'undone', 'acme', 3, 'disabled', NULL, 'New title', 'Summary.', 'Greet tehm. Ask for the order. Refund within 30 days.', '["shop/find","shop/new","shop/unwanted"]', '{}', NULL, '{"id": "undone", "slug": "undone", "origin": "yours", "created_at": "2027-01-02T15:04:25.232127+00:00", "updated_at": "2027-01-02T15:04:27.15606+00:00", "installed_by": null, "owner_user_id": null, "seeder_tool_rows": null}', '2027-01-02 15:04:28.030941+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (33, 'erased', 'acme', 2, 'erased', NULL, 'Old title', 'Summary.', 'Greet them. Ask for the order. Refund within 30 days.', '["shop/find","shop/old","shop/unwanted"]', '{}', NULL, NULL, '2027-01-02 15:04:28.38427+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (34, 'agent/bot', 'acme', 1, 'adopted', NULL, NULL, NULL, NULL, '[]', '{}', NULL, NULL, '2027-01-02 15:04:35.832901+00', '{"name":"Bot","type":"built_in","title":"Title","role_description":"Helps.","avatar_seed":"bot","systemPrompt":"Help.","endpoint":null,"remoteAgentId":null}', NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (35, 'agent/far', 'acme', 1, 'adopted', NULL, NULL, NULL, NULL, '[]', '{}', NULL, NULL, '2027-01-02 15:04:35.832901+00', '{"name":"Far","type":"remote_ag_ui","title":"Title","role_description":"Helps.","avatar_seed":"far","systemPrompt":null,"endpoint":"a96077065c2d64b27869781ac5387711","remoteAgentId":null}', NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (36, 'channel/room', 'acme', 1, 'adopted', NULL, NULL, NULL, NULL, '[]', '{}', NULL, NULL, '2027-01-02 15:04:35.832901+00', '{"name":"Room","description":"Talk.","allowed_groups":["finance","legal"],"agents":["far"]}', NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (37, 'channel/room', 'acme', 2, 'updated', '0b7a71f254f4e7ca18c7d2c83b32a758c5a6eee89cb3cb05e62e2802cbaea541', NULL, NULL, NULL, '[]', '{}', NULL, NULL, '2027-01-02 15:04:35.832901+00', '{"name":"Room","description":"Talk.","allowed_groups":["contractors","finance"],"agents":["bot","far"]}', NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (38, 'unseen', 'acme', 3, 'edited', NULL, 'Old title', 'Summary.', 'Welcome them. Ask for the order. Refund within 30 days.', '["shop/find","shop/old","shop/unwanted"]', '{}', NULL, NULL, '2027-01-02 15:04:35.832901+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (39, 'displaced', 'acme', 4, 'updated', '0b7a71f254f4e7ca18c7d2c83b32a758c5a6eee89cb3cb05e62e2802cbaea541', 'Old title', 'Summary.', 'Greet tehm. Ask for the order. Refund within 30 days.
', '["shop/find","shop/old","shop/unwanted"]', '{}', NULL, NULL, '2027-01-02 15:04:35.832901+00', NULL, NULL);
INSERT INTO public.seeder_migrations (number, applied_at) VALUES (1, '2027-01-02 15:04:25.232127+00');
INSERT INTO public.seeder_migrations (number, applied_at) VALUES (2, '2027-01-02 15:04:25.232127+00');
INSERT INTO public.seeder_migrations (number, applied_at) VALUES (3, '2027-01-02 15:04:25.232127+00');
INSERT INTO public.seeder_migrations (number, applied_at) VALUES (4, '2027-01-02 15:04:25.232127+00');
INSERT INTO public.seeder_migrations (number, applied_at) VALUES (5, '2027-01-02 15:04:25.232127+00');
INSERT INTO public.seeder_runs (id, tenant, checksum, outcome, counts, seeder_version, at, release, revision, role, host, reason) OVERRIDING SYSTEM VALUE VALUES (1, 'acme', 'ac90bd35b148f6a5abd252f5f8176323dd2223611f65c3adde6611ea2ea9e820', 'seeded', '{"tenant_create":1,"skill_create":10,"agent_create":2,"grant_create":4,"channel_create":1}', '0.3.0', '2027-01-02 15:04:25.232127+00', NULL, NULL, 'postgres', 'web-1', NULL);
INSERT INTO public.seeder_runs (id, tenant, checksum, outcome, counts, seeder_version, at, release, revision, role, host, reason) OVERRIDING SYSTEM VALUE VALUES (2, 'acme', 'ac90bd35b148f6a5abd252f5f8176323dd2223611f65c3adde6611ea2ea9e820', 'seeded', '{"skill_adopt":1}', '0.3.0', '2027-01-02 15:04:25.74363+00', NULL, NULL, 'postgres', 'web-1', NULL);
INSERT INTO public.seeder_runs (id, tenant, checksum, outcome, counts, seeder_version, at, release, revision, role, host, reason) OVERRIDING SYSTEM VALUE VALUES (3, 'acme', 'ac90bd35b148f6a5abd252f5f8176323dd2223611f65c3adde6611ea2ea9e820', 'disabled', '{"skill_disable":1}', '0.3.0', '2027-01-02 15:04:26.786332+00', NULL, NULL, 'postgres', 'web-1', NULL);
INSERT INTO public.seeder_runs (id, tenant, checksum, outcome, counts, seeder_version, at, release, revision, role, host, reason) OVERRIDING SYSTEM VALUE VALUES (4, 'acme', '701927fc8d954f7604780cc64b0bd9d8c75cd70ef41b73a4f027e67f11b4d661', 'seeded', '{"skill_update":2,"agent_create":1,"channel_update":1}', '0.3.0', '2027-01-02 15:04:27.15606+00', NULL, NULL, 'postgres', 'web-1', NULL);
INSERT INTO public.seeder_runs (id, tenant, checksum, outcome, counts, seeder_version, at, release, revision, role, host, reason) OVERRIDING SYSTEM VALUE VALUES (5, 'acme', '701927fc8d954f7604780cc64b0bd9d8c75cd70ef41b73a4f027e67f11b4d661', 'disabled', '{"skill_disable":1}', '0.3.0', '2027-01-02 15:04:28.030941+00', NULL, NULL, 'postgres', 'web-1', NULL);
INSERT INTO public.seeder_runs (id, tenant, checksum, outcome, counts, seeder_version, at, release, revision, role, host, reason) OVERRIDING SYSTEM VALUE VALUES (6, 'acme', '0b7a71f254f4e7ca18c7d2c83b32a758c5a6eee89cb3cb05e62e2802cbaea541', 'seeded', '{"skill_update":1,"agent_restore":1,"agent_hide":1,"grant_create":1,"channel_update":1}', '0.2.0', '2027-01-02 15:04:35.832901+00', NULL, NULL, 'postgres', 'web-1', NULL);
INSERT INTO public.seeder_skills (slug, tenant, status, shipped, source, row_created, version, version_digest, shipped_digest, extras, saved_grants, home, tools, settled, renamed_to, memory, state) VALUES ('clash', 'acme', 'live', true, 'skills.yaml', '1798902265.232', 2, '9eea0c81580ceb43f5c951adf3bdbb43', 'bcdffaf75646e712be79eeb8ec461ae6', '{}', NULL, '', '["shop/find","shop/new","shop/unwanted"]', '', NULL, '{"edits":{"kept":{},"waiting":{},"once_given":{},"package":"701927fc8d954f7604780cc64b0bd9d8c75cd70ef41b73a4f027e67f11b4d661","foreign":{}},"base_text":["New title","Summary.","Greet tehm. Ask for the order. Refund within 14 days.\n"],"pending":{"title":"Old title","summary":"Summary.","instructions":"Greet tehm. Ask for the order. Refund within 30 days.\n","tools":["shop/find","shop/old","shop/unwanted"],"extras":{},"source":"skills.yaml","home":""}}', '{"base":{"title":"New title","summary":"Summary.","instructions":"Greet tehm. Ask for the order. Refund within 14 days.\n","tools":["shop/find","shop/new","shop/unwanted"],"extras":{},"grants":[]},"edits":{"instructions":{"813bd4ec3e058c610fae6c7e1df10dd3":"Greet tehm. Ask for the order. Refund within 60 days."}},"earlier":{"title":["c016bd879279a673586035401e48297d"],"instructions":["813bd4ec3e058c610fae6c7e1df10dd3"]},"administrators_text":{"title":"Old title","summary":"Summary.","instructions":"Greet tehm. Ask for the order. Refund within 60 days.","tools":["shop/find","shop/old","shop/unwanted"],"origin":"yours"},"is_shipped":true,"version":2,"last":{"title":"Old title","instructions":"Greet tehm. Ask for the order. Refund within 60 days.","tools":["shop/find","shop/old","shop/unwanted"]}}');
INSERT INTO public.seeder_skills (slug, tenant, status, shipped, source, row_created, version, version_digest, shipped_digest, extras, saved_grants, home, tools, settled, renamed_to, memory, state) VALUES ('disabled', 'acme', 'disabled', true, 'skills.yaml', '1798902265.232', 2, '407894d5a04fa12ca4861244e5cab1d1', 'bcdffaf75646e712be79eeb8ec461ae6', '{}', NULL, '', '["shop/find","shop/new","shop/unwanted"]', '', NULL, '{"edits":{"kept":{},"waiting":{},"once_given":{},"package":"701927fc8d954f7604780cc64b0bd9d8c75cd70ef41b73a4f027e67f11b4d661","foreign":{}},"base_text":["New title","Summary.","Greet tehm. Ask for the order. Refund within 14 days.\n"],"pending":{"title":"Old title","summary":"Summary.","instructions":"Greet tehm. Ask for the order. Refund within 30 days.\n","tools":["shop/find","shop/old","shop/unwanted"],"extras":{},"source":"skills.yaml","home":""}}', '{"base":{"title":"New title","summary":"Summary.","instructions":"Greet tehm. Ask for the order. Refund within 14 days.\n","tools":["shop/find","shop/new","shop/unwanted"],"extras":{},"grants":[]},"edits":{"instructions":{"813bd4ec3e058c610fae6c7e1df10dd3":"Greet them. Ask for the order. Refund within 30 days."}},"earlier":{"title":["c016bd879279a673586035401e48297d"],"instructions":["813bd4ec3e058c610fae6c7e1df10dd3"]},"administrators_text":{"title":"Old title","summary":"Summary.","instructions":"Greet them. Ask for the order. Refund within 30 days.","tools":["shop/find","shop/old","shop/unwanted"],"origin":"yours"},"is_shipped":true,"is_live":false,"is_disabled":true,"version":2,"last":{"title":"Old title","instructions":"Greet them. Ask for the order. Refund within 30 days.","tools":["shop/find","shop/old","shop/unwanted"]}}');
INSERT INTO public.seeder_skills (slug, tenant, status, shipped, source, row_created, version, version_digest, shipped_digest, extras, saved_grants, home, tools, settled, renamed_to, memory, state) VALUES ('displaced', 'acme', 'live', true, 'skills.yaml', '1798902265.232', 4, '104b9bf9b98e810f3be5983fe4a82457', 'f1b7c168a15ca5d78cd7fb74f5bc3d7f', '{}', NULL, '', '["shop/find","shop/old","shop/unwanted"]', 'c8058d01d52a3aa0ccc948891db84b1e', NULL, '{"edits":{"kept":{},"waiting":{},"once_given":{"title":["941555c531904a75d4cc56d8e0868650"],"instructions":["2acb25775efd3f7adaa64b0eaeb9e098"]},"package":"","foreign":{}}}', '{"base":{"title":"New title","summary":"Summary.","instructions":"Greet tehm. Ask for the order. Refund within 14 days.\n","tools":["shop/find","shop/new","shop/unwanted"],"extras":{},"grants":["bot","far"]},"edits":{"instructions":{"813bd4ec3e058c610fae6c7e1df10dd3":"Greet them. Ask for the order. Refund within 30 days.\n"}},"earlier":{"title":["c016bd879279a673586035401e48297d"],"instructions":["813bd4ec3e058c610fae6c7e1df10dd3"]},"is_shipped":true,"version":3}');
INSERT INTO public.seeder_skills (slug, tenant, status, shipped, source, row_created, version, version_digest, shipped_digest, extras, saved_grants, home, tools, settled, renamed_to, memory, state) VALUES ('dropped', 'acme', 'live', true, 'skills.yaml', '1798902265.232', 2, '407894d5a04fa12ca4861244e5cab1d1', 'f1b7c168a15ca5d78cd7fb74f5bc3d7f', '{}', NULL, '', '["shop/find","shop/old","shop/unwanted"]', '', NULL, '{"edits":{"kept":{},"waiting":{},"once_given":{},"package":"701927fc8d954f7604780cc64b0bd9d8c75cd70ef41b73a4f027e67f11b4d661","foreign":{}},"base_text":["Old title","Summary.","Greet tehm. Ask for the order. Refund within 30 days.\n"],"pending":{"title":"Old title","summary":"Summary.","instructions":"Greet tehm. Ask for the order. Refund within 30 days.\n","tools":["shop/find","shop/old","shop/unwanted"],"extras":{},"source":"skills.yaml","home":""}}', '{"base":{"title":"Old title","summary":"Summary.","instructions":"Greet tehm. Ask for the order. Refund within 30 days.\n","tools":["shop/find","shop/old","shop/unwanted"],"extras":{},"grants":[]},"edits":{"instructions":{"813bd4ec3e058c610fae6c7e1df10dd3":"Greet them. Ask for the order. Refund within 30 days."}},"administrators_text":{"title":"Old title","summary":"Summary.","instructions":"Greet them. Ask for the order. Refund within 30 days.","tools":["shop/find","shop/old","shop/unwanted"],"origin":"yours"},"version":2,"last":{"instructions":"Greet them. Ask for the order. Refund within 30 days."}}');
INSERT INTO public.seeder_skills (slug, tenant, status, shipped, source, row_created, version, version_digest, shipped_digest, extras, saved_grants, home, tools, settled, renamed_to, memory, state) VALUES ('erased', 'acme', 'live', true, 'skills.yaml', '1798902265.232', 2, '407894d5a04fa12ca4861244e5cab1d1', 'bcdffaf75646e712be79eeb8ec461ae6', '{}', NULL, '', '["shop/find","shop/new","shop/unwanted"]', '', NULL, '{"edits":{"kept":{},"waiting":{},"once_given":{},"package":"701927fc8d954f7604780cc64b0bd9d8c75cd70ef41b73a4f027e67f11b4d661","foreign":{}},"base_text":["New title","Summary.","Greet tehm. Ask for the order. Refund within 14 days.\n"],"pending":{"title":"Old title","summary":"Summary.","instructions":"Greet tehm. Ask for the order. Refund within 30 days.\n","tools":["shop/find","shop/old","shop/unwanted"],"extras":{},"source":"skills.yaml","home":""}}', '{"base":{"title":"New title","summary":"Summary.","instructions":"Greet tehm. Ask for the order. Refund within 14 days.\n","tools":["shop/find","shop/new","shop/unwanted"],"extras":{},"grants":[]},"edits":{"instructions":{"813bd4ec3e058c610fae6c7e1df10dd3":"Greet them. Ask for the order. Refund within 30 days."}},"administrators_text":{"title":"Old title","summary":"Summary.","instructions":"Greet them. Ask for the order. Refund within 30 days.","tools":["shop/find","shop/old","shop/unwanted"],"origin":"yours"},"is_shipped":true,"version":2,"last":{"title":"Old title","instructions":"Greet them. Ask for the order. Refund within 30 days.","tools":["shop/find","shop/old","shop/unwanted"]}}');
INSERT INTO public.seeder_skills (slug, tenant, status, shipped, source, row_created, version, version_digest, shipped_digest, extras, saved_grants, home, tools, settled, renamed_to, memory, state) VALUES ('once', 'acme', 'live', true, 'skills.yaml', '1798902265.232', 2, '39a3e70f8c0b68b009c2f9308aa3a7ee', 'bcdffaf75646e712be79eeb8ec461ae6', '{}', NULL, '', '["shop/find","shop/new","shop/unwanted"]', '', NULL, '{"edits":{"kept":{},"waiting":{},"once_given":{},"package":"701927fc8d954f7604780cc64b0bd9d8c75cd70ef41b73a4f027e67f11b4d661","foreign":{}},"base_text":["New title","Summary.","Greet tehm. Ask for the order. Refund within 14 days.\n"],"pending":{"title":"Old title","summary":"Summary.","instructions":"Greet tehm. Ask for the order. Refund within 30 days.\n","tools":["shop/find","shop/old","shop/unwanted"],"extras":{},"source":"skills.yaml","home":""}}', '{"base":{"title":"New title","summary":"Summary.","instructions":"Greet tehm. Ask for the order. Refund within 14 days.\n","tools":["shop/find","shop/new","shop/unwanted"],"extras":{},"grants":["bot","far"]},"edits":{"instructions":{"813bd4ec3e058c610fae6c7e1df10dd3":"Greet them. Ask for the order. Refund within 30 days."},"tools":{"a0391c443f19728dba76b2d5db0296bb":["shop/find","shop/old","shop/theirs"]}},"earlier":{"grants":["bot"],"title":["c016bd879279a673586035401e48297d"],"instructions":["813bd4ec3e058c610fae6c7e1df10dd3"]},"administrators_text":{"title":"Old title","summary":"Summary.","instructions":"Greet them. Ask for the order. Refund within 30 days.","tools":["shop/find","shop/old","shop/theirs"],"origin":"yours"},"is_shipped":true,"version":2,"last":{"title":"Old title","instructions":"Greet them. Ask for the order. Refund within 30 days.","tools":["shop/find","shop/old","shop/theirs"],"grants":["bot"]}}');
INSERT INTO public.seeder_skills (slug, tenant, status, shipped, source, row_created, version, version_digest, shipped_digest, extras, saved_grants, home, tools, settled, renamed_to, memory, state) VALUES ('twice', 'acme', 'live', true, 'skills.yaml', '1798902265.232', 3, 'ff2fce5d085c039c41537815ec0b3150', 'bcdffaf75646e712be79eeb8ec461ae6', '{}', NULL, '', '["shop/find","shop/new","shop/unwanted"]', '', NULL, '{"edits":{"kept":{},"waiting":{},"once_given":{},"package":"701927fc8d954f7604780cc64b0bd9d8c75cd70ef41b73a4f027e67f11b4d661","foreign":{}},"base_text":["New title","Summary.","Greet tehm. Ask for the order. Refund within 14 days.\n"],"pending":{"title":"Old title","summary":"Summary.","instructions":"Greet tehm. Ask for the order. Refund within 30 days.\n","tools":["shop/find","shop/old","shop/unwanted"],"extras":{},"source":"skills.yaml","home":""}}', '{"base":{"title":"New title","summary":"Summary.","instructions":"Greet tehm. Ask for the order. Refund within 14 days.\n","tools":["shop/find","shop/new","shop/unwanted"],"extras":{},"grants":["bot"]},"edits":{"instructions":{"813bd4ec3e058c610fae6c7e1df10dd3":"Greet them. Ask for the order. Refund within 30 days.","2acb25775efd3f7adaa64b0eaeb9e098":"Welcome them. Ask for the order. Refund within 30 days."}},"earlier":{"grants":["bot"],"title":["c016bd879279a673586035401e48297d"],"instructions":["813bd4ec3e058c610fae6c7e1df10dd3"]},"administrators_text":{"title":"Old title","summary":"Summary.","instructions":"Welcome them. Ask for the order. Refund within 30 days.","tools":["shop/find","shop/old","shop/unwanted"],"origin":"yours"},"is_shipped":true,"version":3,"last":{"title":"Old title","instructions":"Welcome them. Ask for the order. Refund within 30 days.","tools":["shop/find","shop/old","shop/unwanted"]}}');
INSERT INTO public.seeder_skills (slug, tenant, status, shipped, source, row_created, version, version_digest, shipped_digest, extras, saved_grants, home, tools, settled, renamed_to, memory, state) VALUES ('unchanged', 'acme', 'live', true, 'skills.yaml', '1798902265.232', 2, '843c77fccf6764e94c5226ed61e7ca22', 'bcdffaf75646e712be79eeb8ec461ae6', '{}', NULL, '', '["shop/find","shop/new","shop/unwanted"]', '', NULL, '{"edits":{"kept":{},"waiting":{},"once_given":{},"package":"701927fc8d954f7604780cc64b0bd9d8c75cd70ef41b73a4f027e67f11b4d661","foreign":{}},"base_text":["New title","Summary.","Greet tehm. Ask for the order. Refund within 14 days.\n"],"pending":{"title":"Old title","summary":"Summary.","instructions":"Greet tehm. Ask for the order. Refund within 30 days.\n","tools":["shop/find","shop/old","shop/unwanted"],"extras":{},"source":"skills.yaml","home":""}}', '{"base":{"title":"New title","summary":"Summary.","instructions":"Greet tehm. Ask for the order. Refund within 14 days.\n","tools":["shop/find","shop/new","shop/unwanted"],"extras":{},"grants":[]},"edits":{"instructions":{"813bd4ec3e058c610fae6c7e1df10dd3":"Greet tehm. Ask for the order. Refund within 30 days."}},"earlier":{"title":["c016bd879279a673586035401e48297d"],"instructions":["813bd4ec3e058c610fae6c7e1df10dd3"]},"administrators_text":{"title":"Old title","summary":"Summary.","instructions":"Greet tehm. Ask for the order. Refund within 30 days.","tools":["shop/find","shop/old","shop/unwanted"],"origin":"yours"},"is_shipped":true,"version":2,"last":{"title":"Old title","instructions":"Greet tehm. Ask for the order. Refund within 30 days.","tools":["shop/find","shop/old","shop/unwanted"]}}');
INSERT INTO public.seeder_skills (slug, tenant, status, shipped, source, row_created, version, version_digest, shipped_digest, extras, saved_grants, home, tools, settled, renamed_to, memory, state) VALUES ('undone', 'acme', 'disabled', true, 'skills.yaml', '1798902265.232', 3, '81504791fbe74f23d10c5bcf65965993', 'bcdffaf75646e712be79eeb8ec461ae6', '{}', NULL, '', '["shop/find","shop/new","shop/unwanted"]', '', NULL, '{"edits":{"kept":{},"waiting":{},"once_given":{},"package":"701927fc8d954f7604780cc64b0bd9d8c75cd70ef41b73a4f027e67f11b4d661","foreign":{}},"base_text":["New title","Summary.","Greet tehm. Ask for the order. Refund within 14 days.\n"],"pending":{"title":"Old title","summary":"Summary.","instructions":"Greet tehm. Ask for the order. Refund within 30 days.\n","tools":["shop/find","shop/old","shop/unwanted"],"extras":{},"source":"skills.yaml","home":""}}', '{"base":{"title":"New title","summary":"Summary.","instructions":"Greet tehm. Ask for the order. Refund within 14 days.\n","tools":["shop/find","shop/new","shop/unwanted"],"extras":{},"grants":[]},"edits":{"instructions":{"2acb25775efd3f7adaa64b0eaeb9e098":"Greet tehm. Ask for the order. Refund within 30 days."}},"earlier":{"title":["c016bd879279a673586035401e48297d"],"instructions":["813bd4ec3e058c610fae6c7e1df10dd3"]},"administrators_text":{"title":"New title","summary":"Summary.","instructions":"Greet tehm. Ask for the order. Refund within 30 days.","tools":["shop/find","shop/new","shop/unwanted"],"origin":"yours"},"is_shipped":true,"is_live":false,"is_disabled":true,"version":3,"last":{"instructions":"Greet tehm. Ask for the order. Refund within 30 days."}}');
INSERT INTO public.seeder_skills (slug, tenant, status, shipped, source, row_created, version, version_digest, shipped_digest, extras, saved_grants, home, tools, settled, renamed_to, memory, state) VALUES ('unseen', 'acme', 'live', true, 'skills.yaml', '1798902265.232', 3, 'ff2fce5d085c039c41537815ec0b3150', 'bcdffaf75646e712be79eeb8ec461ae6', '{}', NULL, '', '["shop/find","shop/new","shop/unwanted"]', '', NULL, '{"edits":{"kept":{},"waiting":{},"once_given":{},"package":"701927fc8d954f7604780cc64b0bd9d8c75cd70ef41b73a4f027e67f11b4d661","foreign":{}},"base_text":["New title","Summary.","Greet tehm. Ask for the order. Refund within 14 days.\n"],"pending":{"title":"Old title","summary":"Summary.","instructions":"Greet tehm. Ask for the order. Refund within 30 days.\n","tools":["shop/find","shop/old","shop/unwanted"],"extras":{},"source":"skills.yaml","home":""}}', '{"base":{"title":"New title","summary":"Summary.","instructions":"Greet tehm. Ask for the order. Refund within 14 days.\n","tools":["shop/find","shop/new","shop/unwanted"],"extras":{},"grants":[]},"edits":{"instructions":{"813bd4ec3e058c610fae6c7e1df10dd3":"Greet them. Ask for the order. Refund within 30 days."}},"earlier":{"title":["c016bd879279a673586035401e48297d"],"instructions":["813bd4ec3e058c610fae6c7e1df10dd3"]},"administrators_text":{"title":"Old title","summary":"Summary.","instructions":"Greet them. Ask for the order. Refund within 30 days.","tools":["shop/find","shop/old","shop/unwanted"],"origin":"yours"},"is_shipped":true,"version":2,"last":{"title":"Old title","instructions":"Greet them. Ask for the order. Refund within 30 days.","tools":["shop/find","shop/old","shop/unwanted"]}}');
INSERT INTO public.seeder_tenants (tenant, checksum, fingerprint, watched_tenants, watched_slugs, watched_agents, watched_channels, notices, referenced, moved_to, release, skills_only, patch_files, state_checksum) VALUES ('acme', '0b7a71f254f4e7ca18c7d2c83b32a758c5a6eee89cb3cb05e62e2802cbaea541', -31872848643925074094, '{acme}', '{clash,disabled,displaced,dropped,erased,once,twice,unchanged,undone,unseen}', '{bot,far,fleet,new,policy,policy-dry-run,policy-translate}', '{room}', '[["agent","new","left_out","its endpoint is blank"],["skill","clash","skipped","an administrator has taken it over, so it lacks the package''s new instructions"],["skill","disabled","disabled","it stays out until ''seeder enable''"],["skill","dropped","skipped","an administrator has taken it over"],["skill","erased","skipped","an administrator has taken it over, so it lacks the package''s new instructions"],["skill","once","skipped","an administrator has taken it over, so it lacks the package''s new instructions and tools"],["skill","twice","skipped","an administrator has taken it over, so it lacks the package''s new instructions"],["skill","unchanged","skipped","an administrator has taken it over, so it lacks the package''s new instructions"],["skill","undone","disabled","it stays out until ''seeder enable''"],["skill","unseen","skipped","an administrator has taken it over, so it lacks the package''s new instructions"]]', '{}', NULL, NULL, false, '[]', '701927fc8d954f7604780cc64b0bd9d8c75cd70ef41b73a4f027e67f11b4d661');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('clash', 'shop/find', NULL, '2027-01-02 15:04:25.232127+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('clash', 'shop/old', NULL, '2027-01-02 15:04:25.232127+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('clash', 'shop/unwanted', NULL, '2027-01-02 15:04:25.232127+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('displaced', 'shop/find', NULL, '2027-01-02 15:04:25.232127+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('displaced', 'shop/unwanted', NULL, '2027-01-02 15:04:25.232127+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('dropped', 'shop/find', NULL, '2027-01-02 15:04:25.232127+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('dropped', 'shop/old', NULL, '2027-01-02 15:04:25.232127+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('dropped', 'shop/unwanted', NULL, '2027-01-02 15:04:25.232127+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('erased', 'shop/find', NULL, '2027-01-02 15:04:25.232127+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('erased', 'shop/old', NULL, '2027-01-02 15:04:25.232127+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('erased', 'shop/unwanted', NULL, '2027-01-02 15:04:25.232127+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('once', 'shop/find', NULL, '2027-01-02 15:04:25.232127+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('once', 'shop/old', NULL, '2027-01-02 15:04:25.232127+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('twice', 'shop/find', NULL, '2027-01-02 15:04:25.232127+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('twice', 'shop/old', NULL, '2027-01-02 15:04:25.232127+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('twice', 'shop/unwanted', NULL, '2027-01-02 15:04:25.232127+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('unchanged', 'shop/find', NULL, '2027-01-02 15:04:25.232127+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('unchanged', 'shop/old', NULL, '2027-01-02 15:04:25.232127+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('unchanged', 'shop/unwanted', NULL, '2027-01-02 15:04:25.232127+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('unseen', 'shop/find', NULL, '2027-01-02 15:04:25.232127+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('unseen', 'shop/old', NULL, '2027-01-02 15:04:25.232127+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('unseen', 'shop/unwanted', NULL, '2027-01-02 15:04:25.232127+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('once', 'shop/theirs', NULL, '2027-01-02 15:04:25.232127+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('displaced', 'shop/old', NULL, '2027-01-02 15:04:35.832901+00');
INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at) VALUES ('dropped', 'dropped', NULL, 'Old title', 'Summary.', 'Greet them. Ask for the order. Refund within 30 days.', 'yours', NULL, '2027-01-02 15:04:25.232127+00', '2027-01-02 15:04:25.232127+00');
INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at) VALUES ('erased', 'erased', NULL, 'Old title', 'Summary.', 'Greet them. Ask for the order. Refund within 30 days.', 'yours', NULL, '2027-01-02 15:04:25.232127+00', '2027-01-02 15:04:25.232127+00');
INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at) VALUES ('once', 'once', NULL, 'Old title', 'Summary.', 'Greet them. Ask for the order. Refund within 30 days.', 'yours', NULL, '2027-01-02 15:04:25.232127+00', '2027-01-02 15:04:25.232127+00');
INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at) VALUES ('clash', 'clash', NULL, 'Old title', 'Summary.', 'Greet tehm. Ask for the order. Refund within 60 days.', 'yours', NULL, '2027-01-02 15:04:25.232127+00', '2027-01-02 15:04:25.232127+00');
INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at) VALUES ('unchanged', 'unchanged', NULL, 'Old title', 'Summary.', 'Greet tehm. Ask for the order. Refund within 30 days.', 'yours', NULL, '2027-01-02 15:04:25.232127+00', '2027-01-02 15:04:25.232127+00');
INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at) VALUES ('twice', 'twice', NULL, 'Old title', 'Summary.', 'Welcome them. Ask for the order. Refund within 30 days.', 'yours', NULL, '2027-01-02 15:04:25.232127+00', '2027-01-02 15:04:25.232127+00');
INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at) VALUES ('unseen', 'unseen', NULL, 'Old title', 'Summary.', 'Welcome them. Ask for the order. Refund within 30 days.', 'yours', NULL, '2027-01-02 15:04:25.232127+00', '2027-01-02 15:04:25.232127+00');
INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at) VALUES ('displaced', 'displaced', NULL, 'Old title', 'Summary.', 'Greet tehm. Ask for the order. Refund within 30 days.
', 'catalogue', NULL, '2027-01-02 15:04:25.232127+00', '2027-01-02 15:04:35.832901+00');
INSERT INTO public.users (id) VALUES ('person');
INSERT INTO public.users (id) VALUES ('admin');
SELECT pg_catalog.setval('public.seeder_history_id_seq', 39, true);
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
