-- A dump that make-dump took with tenant-seeder, version 0.3.0. Never edit it.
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
INSERT INTO public.agent_profiles (agent_id, title, role_description, avatar_seed, visibility, owner_user_id, callback_token_hash, deleted_at, created_at, updated_at, isolated) VALUES ('bot', 'Title', 'Helps.', 'bot', 'public', NULL, NULL, NULL, '2027-01-02 09:57:37.447582+00', '2027-01-02 09:57:37.447582+00', false);
INSERT INTO public.agent_profiles (agent_id, title, role_description, avatar_seed, visibility, owner_user_id, callback_token_hash, deleted_at, created_at, updated_at, isolated) VALUES ('other', 'Title', 'Helps.', 'other', 'public', NULL, NULL, NULL, '2027-01-02 09:57:37.447582+00', '2027-01-02 09:57:37.447582+00', false);
INSERT INTO public.agent_profiles (agent_id, title, role_description, avatar_seed, visibility, owner_user_id, callback_token_hash, deleted_at, created_at, updated_at, isolated) VALUES ('mine', '', '', '', 'private', 'person', NULL, NULL, '2027-01-02 09:57:37.608979+00', '2027-01-02 09:57:37.608979+00', false);
INSERT INTO public.agent_profiles (agent_id, title, role_description, avatar_seed, visibility, owner_user_id, callback_token_hash, deleted_at, created_at, updated_at, isolated) VALUES ('far', 'Title', 'Helps.', 'far', 'public', NULL, NULL, '2027-01-02 09:57:38.577127+00', '2027-01-02 09:57:37.447582+00', '2027-01-02 09:57:38.577127+00', false);
INSERT INTO public.agents (id, name, type, configuration, override, package_id, created_at, updated_at) VALUES ('far', 'Far', 'remote_ag_ui', '{"endpoint": "http://far.example"}', NULL, 'b94715b3-e386-4180-af6f-e9ec00e12410', '2027-01-02 09:57:37.447582+00', '2027-01-02 09:57:37.447582+00');
INSERT INTO public.agents (id, name, type, configuration, override, package_id, created_at, updated_at) VALUES ('other', 'Other', 'built_in', '{"systemPrompt": "Help."}', NULL, 'b94715b3-e386-4180-af6f-e9ec00e12410', '2027-01-02 09:57:37.447582+00', '2027-01-02 09:57:37.447582+00');
INSERT INTO public.agents (id, name, type, configuration, override, package_id, created_at, updated_at) VALUES ('mine', 'Own', 'built_in', '{}', NULL, NULL, '2027-01-02 09:57:37.608069+00', '2027-01-02 09:57:37.608069+00');
INSERT INTO public.agents (id, name, type, configuration, override, package_id, created_at, updated_at) VALUES ('bot', 'Edited', 'built_in', '{"systemPrompt": "Prompt of v2."}', NULL, 'b94715b3-e386-4180-af6f-e9ec00e12410', '2027-01-02 09:57:37.447582+00', '2027-01-02 09:57:38.577127+00');
INSERT INTO public.channel_agents (channel_id, agent_id, created_at) VALUES ('room', 'bot', '2027-01-02 09:57:37.447582+00');
INSERT INTO public.channel_agents (channel_id, agent_id, created_at) VALUES ('room', 'mine', '2027-01-02 09:57:37.447582+00');
INSERT INTO public.channels (id, name, description, allowed_groups, suggested_prompts, override, package_id, last_message, last_message_agent_id, created_at, updated_at, deleted_at) VALUES ('room', 'Room', 'Description of v2.', '{finance,auditors}', '{}', NULL, 'b94715b3-e386-4180-af6f-e9ec00e12410', NULL, NULL, '2027-01-02 09:57:37.447582+00', '2027-01-02 09:57:38.577127+00', NULL);
INSERT INTO public.deployment_packages (id, tenant_id, source_path, checksum, loaded_at) VALUES ('b94715b3-e386-4180-af6f-e9ec00e12410', 'acme', '/package', 'b838763f84bdfa095b48b1124b39f569d6ef6c0f9babceb6145abf5005992f8e', '2027-01-02 09:57:38.577127+00');
INSERT INTO public.plugin_grants (kind, ref, agent_id, granted_by, created_at, updated_at, granted_as) VALUES ('skill', 'admins', 'bot', 'tenant-package', '2027-01-02 09:57:37.447582+00', '2027-01-02 09:57:37.447582+00', NULL);
INSERT INTO public.plugin_grants (kind, ref, agent_id, granted_by, created_at, updated_at, granted_as) VALUES ('skill', 'edited', 'bot', 'tenant-package', '2027-01-02 09:57:37.447582+00', '2027-01-02 09:57:37.447582+00', NULL);
INSERT INTO public.plugin_grants (kind, ref, agent_id, granted_by, created_at, updated_at, granted_as) VALUES ('skill', 'renamed', 'mine', 'person', '2027-01-02 09:57:37.610464+00', '2027-01-02 09:57:37.610464+00', 'owner');
INSERT INTO public.seeder_blobs (sha256, content) VALUES ('70ab618f3f62506ec91bcc0009dd6fcbf94a49b596dcc99e00e86bc523e3afdc', '\x4e6f746573206f662076312e0a');
INSERT INTO public.seeder_blobs (sha256, content) VALUES ('62e0ceac4e4601b5d7dae2a6edf19bb6048334e13f78daf129796c4367fb62eb', '\x4e6f746573206f662076322e0a');
INSERT INTO public.seeder_claims (kind, id, tenant, row_created, memory, state, saved_members) VALUES ('agent', 'other', 'acme', '1798883857.448', NULL, '{"base":{"name":"Other","type":"built_in","title":"Title","role_description":"Helps.","avatar_seed":"other","systemPrompt":"Help.","endpoint":null,"remoteAgentId":null},"is_shipped":true,"version":1,"home":""}', '[]');
INSERT INTO public.seeder_claims (kind, id, tenant, row_created, memory, state, saved_members) VALUES ('agent', 'far', 'acme', '1798883857.448', NULL, '{"base":{"name":"Far","type":"remote_ag_ui","title":"Title","role_description":"Helps.","avatar_seed":"far","systemPrompt":null,"endpoint":"a96077065c2d64b27869781ac5387711","remoteAgentId":null},"hidden_by":"package","version":1,"home":""}', '[]');
INSERT INTO public.seeder_claims (kind, id, tenant, row_created, memory, state, saved_members) VALUES ('agent', 'bot', 'acme', '1798883857.448', NULL, '{"base":{"name":"Bot","type":"built_in","title":"Title","role_description":"Helps.","avatar_seed":"bot","systemPrompt":"Prompt of v2.","endpoint":null,"remoteAgentId":null},"edits":{"name":{"c2d6aa3b466d18c8f2adbe206688b6d3":"Edited"},"systemPrompt":{"cdd39d95d8157c39a9dc553c2d7f162b":"Edited."}},"earlier":{"systemPrompt":["cdd39d95d8157c39a9dc553c2d7f162b"]},"is_shipped":true,"version":3,"last":{"name":"Edited"},"home":""}', '[]');
INSERT INTO public.seeder_claims (kind, id, tenant, row_created, memory, state, saved_members) VALUES ('channel', 'room', 'acme', '1798883857.448', NULL, '{"base":{"name":"Room","description":"Description of v2.","allowed_groups":["contractors","finance"],"agents":["bot","other"]},"edits":{"description":{"a0f53789fe2047c5dc2b901b8799497d":"Edited."}},"added":{"allowed_groups":["auditors"],"agents":["mine"]},"removed":{"allowed_groups":["contractors"],"agents":["other"]},"earlier":{"description":["a0f53789fe2047c5dc2b901b8799497d"]},"is_shipped":true,"version":3,"last":{"allowed_groups":["finance","auditors"],"agents":["bot","mine"]},"home":""}', '[]');
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (1, 'agent/bot', 'acme', 1, 'created', 'faa732908c3813650bfff7bec0eb28b97d5b3cded36e49d3f5180c9a51c61636', NULL, '', '', '[]', '{}', NULL, NULL, '2027-01-02 09:57:37.447582+00', '{"name":"Bot","type":"built_in","title":"Title","role_description":"Helps.","avatar_seed":"bot","systemPrompt":"Prompt of v1.","endpoint":null,"remoteAgentId":null}', NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (2, 'agent/far', 'acme', 1, 'created', 'faa732908c3813650bfff7bec0eb28b97d5b3cded36e49d3f5180c9a51c61636', NULL, '', '', '[]', '{}', NULL, NULL, '2027-01-02 09:57:37.447582+00', '{"name":"Far","type":"remote_ag_ui","title":"Title","role_description":"Helps.","avatar_seed":"far","systemPrompt":null,"endpoint":"a96077065c2d64b27869781ac5387711","remoteAgentId":null}', NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (3, 'agent/other', 'acme', 1, 'created', 'faa732908c3813650bfff7bec0eb28b97d5b3cded36e49d3f5180c9a51c61636', NULL, '', '', '[]', '{}', NULL, NULL, '2027-01-02 09:57:37.447582+00', '{"name":"Other","type":"built_in","title":"Title","role_description":"Helps.","avatar_seed":"other","systemPrompt":"Help.","endpoint":null,"remoteAgentId":null}', NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (4, 'channel/room', 'acme', 1, 'created', 'faa732908c3813650bfff7bec0eb28b97d5b3cded36e49d3f5180c9a51c61636', NULL, '', '', '[]', '{}', NULL, NULL, '2027-01-02 09:57:37.447582+00', '{"name":"Room","description":"Description of v1.","allowed_groups":["contractors","finance"],"agents":["bot","other"]}', NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (5, 'admins', 'acme', 1, 'created', 'faa732908c3813650bfff7bec0eb28b97d5b3cded36e49d3f5180c9a51c61636', 'Title', 'Summary.', 'Do admins.', '[]', '{}', NULL, NULL, '2027-01-02 09:57:37.447582+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (6, 'bundled', 'acme', 1, 'created', 'faa732908c3813650bfff7bec0eb28b97d5b3cded36e49d3f5180c9a51c61636', 'Bundled', 'Has a file.', 'Read notes.md.', '[]', '{"files":{"notes.md":"70ab618f3f62506ec91bcc0009dd6fcbf94a49b596dcc99e00e86bc523e3afdc"}}', NULL, NULL, '2027-01-02 09:57:37.447582+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (7, 'disabled', 'acme', 1, 'created', 'faa732908c3813650bfff7bec0eb28b97d5b3cded36e49d3f5180c9a51c61636', 'Title', 'Summary.', 'Do disabled.', '[]', '{}', NULL, NULL, '2027-01-02 09:57:37.447582+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (8, 'displaced', 'acme', 1, 'created', 'faa732908c3813650bfff7bec0eb28b97d5b3cded36e49d3f5180c9a51c61636', 'Title', 'Summary.', 'Text of v1.', '[]', '{}', NULL, NULL, '2027-01-02 09:57:37.447582+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (9, 'edited', 'acme', 1, 'created', 'faa732908c3813650bfff7bec0eb28b97d5b3cded36e49d3f5180c9a51c61636', 'Title', 'Summary.', 'Do edited.', '[]', '{}', NULL, NULL, '2027-01-02 09:57:37.447582+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (11, 'retired', 'acme', 1, 'created', 'faa732908c3813650bfff7bec0eb28b97d5b3cded36e49d3f5180c9a51c61636', 'Title', 'Summary.', 'Do retired.', '[]', '{}', NULL, NULL, '2027-01-02 09:57:37.447582+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (12, 'revoked', 'acme', 1, 'created', 'faa732908c3813650bfff7bec0eb28b97d5b3cded36e49d3f5180c9a51c61636', 'Title', 'Summary.', 'Do revoked.', '[]', '{}', NULL, NULL, '2027-01-02 09:57:37.447582+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (13, 'unseen', 'acme', 1, 'created', 'faa732908c3813650bfff7bec0eb28b97d5b3cded36e49d3f5180c9a51c61636', 'Title', 'Summary.', 'Do unseen.', '[]', '{}', NULL, NULL, '2027-01-02 09:57:37.447582+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (14, 'agent/bot', 'acme', 2, 'edited', NULL, NULL, '', '', '[]', '{}', NULL, NULL, '2027-01-02 09:57:37.892147+00', '{"name":"Edited","type":"built_in","title":"Title","role_description":"Helps.","avatar_seed":"bot","systemPrompt":"Edited.","endpoint":null,"remoteAgentId":null}', NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (15, 'channel/room', 'acme', 2, 'edited', NULL, NULL, '', '', '[]', '{}', NULL, NULL, '2027-01-02 09:57:37.892147+00', '{"name":"Room","description":"Edited.","allowed_groups":["finance","auditors"],"agents":["bot","mine"]}', NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (16, 'admins', 'acme', 2, 'edited', NULL, 'Title', 'Summary.', 'Theirs.', '[]', '{}', NULL, NULL, '2027-01-02 09:57:37.892147+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (17, 'disabled', 'acme', 2, 'edited', NULL, 'Title', 'Summary.', 'Edited.', '[]', '{}', NULL, NULL, '2027-01-02 09:57:37.892147+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (18, 'displaced', 'acme', 2, 'edited', NULL, 'Title', 'Summary.', 'Edited.', '[]', '{}', NULL, NULL, '2027-01-02 09:57:37.892147+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (19, 'edited', 'acme', 2, 'edited', NULL, 'Title', 'Summary.', 'Edited.', '[]', '{}', NULL, NULL, '2027-01-02 09:57:37.892147+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (21, 'retired', 'acme', 2, 'edited', NULL, 'Title', 'Summary.', 'Edited.', '[]', '{}', NULL, NULL, '2027-01-02 09:57:37.892147+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (22, 'disabled', 'acme', 2, 'disabled', NULL, 'Title', 'Summary.', 'Edited.', '[]', '{}', '[{"kind":"skill","ref":"disabled","agent_id":"bot","granted_by":"tenant-package","created_at":"2027-01-02T09:57:37.447582+00:00","updated_at":"2027-01-02T09:57:37.447582+00:00","granted_as":null},{"kind":"skill","ref":"disabled","agent_id":"mine","granted_by":"person","created_at":"2027-01-02T09:57:37.610464+00:00","updated_at":"2027-01-02T09:57:37.610464+00:00","granted_as":"owner"}]', '{"id": "disabled", "slug": "disabled", "origin": "catalogue", "created_at": "2027-01-02T09:57:37.447582+00:00", "updated_at": "2027-01-02T09:57:37.447582+00:00", "installed_by": "person", "owner_user_id": null, "seeder_tool_rows": null}', '2027-01-02 09:57:38.255946+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (10, 'renamed', 'acme', 1, 'created', 'faa732908c3813650bfff7bec0eb28b97d5b3cded36e49d3f5180c9a51c61636', 'Title', 'Summary.', 'Do renamed.', '[]', '{}', NULL, NULL, '2027-01-02 09:57:37.447582+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (20, 'renamed', 'acme', 2, 'edited', NULL, 'Title', 'Summary.', 'Edited.', '[]', '{}', NULL, NULL, '2027-01-02 09:57:37.892147+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (23, 'retired', 'acme', 2, 'retired', 'b838763f84bdfa095b48b1124b39f569d6ef6c0f9babceb6145abf5005992f8e', 'Title', 'Summary.', 'Edited.', '[]', '{}', '[{"kind":"skill","ref":"retired","agent_id":"mine","granted_by":"person","created_at":"2027-01-02T09:57:37.610464+00:00","updated_at":"2027-01-02T09:57:37.610464+00:00","granted_as":"owner"}]', '{"id": "retired", "slug": "retired", "origin": "catalogue", "created_at": "2027-01-02T09:57:37.447582+00:00", "updated_at": "2027-01-02T09:57:37.447582+00:00", "installed_by": "person", "owner_user_id": null, "seeder_tool_rows": null}', '2027-01-02 09:57:38.577127+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (24, 'agent/bot', 'acme', 3, 'updated', 'b838763f84bdfa095b48b1124b39f569d6ef6c0f9babceb6145abf5005992f8e', NULL, '', '', '[]', '{}', NULL, NULL, '2027-01-02 09:57:38.577127+00', '{"name":"Edited","type":"built_in","title":"Title","role_description":"Helps.","avatar_seed":"bot","systemPrompt":"Prompt of v2.","endpoint":null,"remoteAgentId":null}', NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (25, 'channel/room', 'acme', 3, 'updated', 'b838763f84bdfa095b48b1124b39f569d6ef6c0f9babceb6145abf5005992f8e', NULL, '', '', '[]', '{}', NULL, NULL, '2027-01-02 09:57:38.577127+00', '{"name":"Room","description":"Description of v2.","allowed_groups":["finance","auditors"],"agents":["bot","mine"]}', NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (26, 'bundled', 'acme', 2, 'updated', 'b838763f84bdfa095b48b1124b39f569d6ef6c0f9babceb6145abf5005992f8e', 'Bundled', 'Has a file.', 'Read notes.md.', '[]', '{"files":{"notes.md":"62e0ceac4e4601b5d7dae2a6edf19bb6048334e13f78daf129796c4367fb62eb"}}', NULL, NULL, '2027-01-02 09:57:38.577127+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (27, 'displaced', 'acme', 3, 'updated', 'b838763f84bdfa095b48b1124b39f569d6ef6c0f9babceb6145abf5005992f8e', 'Title', 'Summary.', 'Text of v2.', '[]', '{}', NULL, NULL, '2027-01-02 09:57:38.577127+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (28, 'renamed', 'acme', 2, 'renamed', 'b838763f84bdfa095b48b1124b39f569d6ef6c0f9babceb6145abf5005992f8e', NULL, '', '', '[]', '{}', NULL, NULL, '2027-01-02 09:57:38.577127+00', '{"former_slug":"old-slug"}', NULL);
INSERT INTO public.seeder_migrations (number, applied_at) VALUES (1, '2027-01-02 09:57:37.447582+00');
INSERT INTO public.seeder_migrations (number, applied_at) VALUES (2, '2027-01-02 09:57:37.447582+00');
INSERT INTO public.seeder_migrations (number, applied_at) VALUES (3, '2027-01-02 09:57:37.447582+00');
INSERT INTO public.seeder_migrations (number, applied_at) VALUES (4, '2027-01-02 09:57:37.447582+00');
INSERT INTO public.seeder_migrations (number, applied_at) VALUES (5, '2027-01-02 09:57:37.447582+00');
INSERT INTO public.seeder_runs (id, tenant, checksum, outcome, counts, seeder_version, at, release, revision, role, host, reason) OVERRIDING SYSTEM VALUE VALUES (1, 'acme', 'faa732908c3813650bfff7bec0eb28b97d5b3cded36e49d3f5180c9a51c61636', 'seeded', '{"tenant_create":1,"skill_create":9,"agent_create":3,"grant_create":9,"channel_create":1}', '0.3.0', '2027-01-02 09:57:37.447582+00', 1, NULL, 'postgres', 'web-1', NULL);
INSERT INTO public.seeder_runs (id, tenant, checksum, outcome, counts, seeder_version, at, release, revision, role, host, reason) OVERRIDING SYSTEM VALUE VALUES (2, 'acme', 'faa732908c3813650bfff7bec0eb28b97d5b3cded36e49d3f5180c9a51c61636', 'disabled', '{"skill_disable":1,"grant_withdraw":2}', '0.3.0', '2027-01-02 09:57:38.255946+00', NULL, NULL, 'postgres', 'web-1', 'refunds twice');
INSERT INTO public.seeder_runs (id, tenant, checksum, outcome, counts, seeder_version, at, release, revision, role, host, reason) OVERRIDING SYSTEM VALUE VALUES (3, 'acme', 'b838763f84bdfa095b48b1124b39f569d6ef6c0f9babceb6145abf5005992f8e', 'seeded', '{"skill_update":2,"skill_rename":1,"skill_retire":1,"agent_update":1,"agent_hide":1,"grant_withdraw":1,"channel_update":1}', '0.3.0', '2027-01-02 09:57:38.577127+00', 2, '4f2a9c1', 'postgres', 'web-1', NULL);
INSERT INTO public.seeder_skills (slug, tenant, status, shipped, source, row_created, version, version_digest, shipped_digest, extras, saved_grants, home, tools, settled, renamed_to, memory, state) VALUES ('unseen', 'acme', 'live', true, 'skills.yaml', '1798883857.448', 1, 'af59e96ae072b8bac0a961a06d735a07', '4e66fb8ffcb06b084d7ab6ef81bfba0e', '{}', NULL, '', '[]', '', NULL, NULL, '{"base":{"title":"Title","summary":"Summary.","instructions":"Do unseen.","tools":[],"extras":{},"grants":["bot"]},"is_shipped":true,"version":1}');
INSERT INTO public.seeder_skills (slug, tenant, status, shipped, source, row_created, version, version_digest, shipped_digest, extras, saved_grants, home, tools, settled, renamed_to, memory, state) VALUES ('revoked', 'acme', 'live', true, 'skills.yaml', '1798883857.448', 1, '3466a67c8b06365ebf18f13a309431c1', '05aa7bfc5ca6724138725c7024d22109', '{}', NULL, '', '[]', '', NULL, NULL, '{"base":{"title":"Title","summary":"Summary.","instructions":"Do revoked.","tools":[],"extras":{},"grants":["bot"]},"removed":{"grants":["bot"]},"is_shipped":true,"version":1,"last":{"grants":[]}}');
INSERT INTO public.seeder_skills (slug, tenant, status, shipped, source, row_created, version, version_digest, shipped_digest, extras, saved_grants, home, tools, settled, renamed_to, memory, state) VALUES ('bundled', 'acme', 'live', true, 'skills/', '1798883857.448', 2, '52b9dbcd07a29060b7df22ad90bc3247', '21a08db0c75ada64af9b0a48f0f5e7f6', '{"files":{"notes.md":"62e0ceac4e4601b5d7dae2a6edf19bb6048334e13f78daf129796c4367fb62eb"}}', NULL, '', '[]', '', NULL, NULL, '{"base":{"title":"Bundled","summary":"Has a file.","instructions":"Read notes.md.","tools":[],"extras":{"files":{"notes.md":"62e0ceac4e4601b5d7dae2a6edf19bb6048334e13f78daf129796c4367fb62eb"}},"grants":[]},"is_shipped":true,"version":2}');
INSERT INTO public.seeder_skills (slug, tenant, status, shipped, source, row_created, version, version_digest, shipped_digest, extras, saved_grants, home, tools, settled, renamed_to, memory, state) VALUES ('admins', 'acme', 'live', true, 'skills.yaml', '1798883857.448', 2, '3285427660b3f261c548b60b5da76687', 'd65ac79f2ee10b80d0a4c925b8acb063', '{}', NULL, '', '[]', '', NULL, '{"base_text":["Title","Summary.","Do admins."]}', '{"base":{"title":"Title","summary":"Summary.","instructions":"Do admins.","tools":[],"extras":{},"grants":["bot"]},"edits":{"instructions":{"7d4d9263f9d4700896580d6f31eeeb20":"Theirs."}},"earlier":{"grants":["bot"]},"administrators_text":{"title":"Title","summary":"Summary.","instructions":"Theirs.","tools":[],"origin":"yours"},"is_shipped":true,"version":2,"last":{"instructions":"Theirs."}}');
INSERT INTO public.seeder_skills (slug, tenant, status, shipped, source, row_created, version, version_digest, shipped_digest, extras, saved_grants, home, tools, settled, renamed_to, memory, state) VALUES ('disabled', 'acme', 'disabled', true, 'skills.yaml', '1798883857.448', 2, '195f5aefcf9085e6d86d0cb71a3bffd0', '1122b8eb7701a020cd1cf40a297f647d', '{}', '[{"kind":"skill","ref":"disabled","agent_id":"bot","granted_by":"tenant-package","created_at":"2027-01-02T09:57:37.447582+00:00","updated_at":"2027-01-02T09:57:37.447582+00:00","granted_as":null,"seeder_agent_created":"1798883857.448"},{"kind":"skill","ref":"disabled","agent_id":"mine","granted_by":"person","created_at":"2027-01-02T09:57:37.610464+00:00","updated_at":"2027-01-02T09:57:37.610464+00:00","granted_as":"owner","seeder_agent_created":"1798883857.608"}]', '', '[]', '', NULL, '{"base_text":["Title","Summary.","Do disabled."]}', '{"base":{"title":"Title","summary":"Summary.","instructions":"Do disabled.","tools":[],"extras":{},"grants":["bot","other"]},"edits":{"instructions":{"304f245ba0b41023a56f5806dfb303e2":"Edited."}},"removed":{"grants":["other"]},"is_shipped":true,"is_live":false,"is_disabled":true,"version":2,"last":{"instructions":"Edited.","grants":[]}}');
INSERT INTO public.seeder_skills (slug, tenant, status, shipped, source, row_created, version, version_digest, shipped_digest, extras, saved_grants, home, tools, settled, renamed_to, memory, state) VALUES ('edited', 'acme', 'live', true, 'skills.yaml', '1798883857.448', 2, '195f5aefcf9085e6d86d0cb71a3bffd0', 'b01a35d8aeb1f47fe1a3d9c37248b0b7', '{}', NULL, '', '[]', '', NULL, '{"base_text":["Title","Summary.","Do edited."]}', '{"base":{"title":"Title","summary":"Summary.","instructions":"Do edited.","tools":[],"extras":{},"grants":["bot"]},"edits":{"instructions":{"629a5b8dfd4975619fe8d88cb7fe1972":"Edited."}},"removed":{"grants":["other"]},"is_shipped":true,"version":2,"last":{"instructions":"Edited."}}');
INSERT INTO public.seeder_skills (slug, tenant, status, shipped, source, row_created, version, version_digest, shipped_digest, extras, saved_grants, home, tools, settled, renamed_to, memory, state) VALUES ('renamed', 'acme', 'live', true, 'skills.yaml', '1798883857.448', 2, '195f5aefcf9085e6d86d0cb71a3bffd0', '1fb3a72b64dd6b130bb1a3d086656b20', '{}', NULL, '', '[]', '', NULL, '{"base_text":["Title","Summary.","Do renamed."]}', '{"base":{"title":"Title","summary":"Summary.","instructions":"Do renamed.","tools":[],"extras":{},"grants":["bot"]},"edits":{"instructions":{"dbbbb2080f5f2592c8af45cae7b9d074":"Edited."}},"removed":{"grants":["bot"]},"is_shipped":true,"version":2,"last":{"instructions":"Edited.","grants":["mine"]}}');
INSERT INTO public.seeder_skills (slug, tenant, status, shipped, source, row_created, version, version_digest, shipped_digest, extras, saved_grants, home, tools, settled, renamed_to, memory, state) VALUES ('displaced', 'acme', 'live', true, 'skills.yaml', '1798883857.448', 3, '9ec9862f317f3116c08422c942b7ec88', '60055a8f9566eb0ff5e10b6257eb885d', '{}', NULL, '', '[]', '', NULL, NULL, '{"base":{"title":"Title","summary":"Summary.","instructions":"Text of v2.","tools":[],"extras":{},"grants":[]},"edits":{"instructions":{"dccc40f0981c6e52ea9e73932bad3c6d":"Edited."}},"earlier":{"instructions":["dccc40f0981c6e52ea9e73932bad3c6d"]},"is_shipped":true,"version":3}');
INSERT INTO public.seeder_skills (slug, tenant, status, shipped, source, row_created, version, version_digest, shipped_digest, extras, saved_grants, home, tools, settled, renamed_to, memory, state) VALUES ('retired', 'acme', 'retired', false, 'skills.yaml', '1798883857.448', 2, '195f5aefcf9085e6d86d0cb71a3bffd0', 'a5417cff581860399ac7e2e7a4d63987', '{}', '[{"kind":"skill","ref":"retired","agent_id":"mine","granted_by":"person","created_at":"2027-01-02T09:57:37.610464+00:00","updated_at":"2027-01-02T09:57:37.610464+00:00","granted_as":"owner","seeder_agent_created":"1798883857.608"}]', '', '[]', '', NULL, '{"base_text":["Title","Summary.","Do retired."]}', '{"base":{"title":"Title","summary":"Summary.","instructions":"Do retired.","tools":[],"extras":{},"grants":[]},"edits":{"instructions":{"1b023eda51aa65eb5998b9ed9c98e87e":"Edited."}},"removed":{"grants":["bot"]},"is_live":false,"version":2,"last":{"instructions":"Edited."}}');
INSERT INTO public.seeder_skills (slug, tenant, status, shipped, source, row_created, version, version_digest, shipped_digest, extras, saved_grants, home, tools, settled, renamed_to, memory, state) VALUES ('old-slug', 'acme', 'retired', false, 'skills.yaml', '1798883857.448', 0, '', '1fb3a72b64dd6b130bb1a3d086656b20', '{}', NULL, '', NULL, '', 'renamed', NULL, NULL);
INSERT INTO public.seeder_tenants (tenant, checksum, fingerprint, watched_tenants, watched_slugs, watched_agents, watched_channels, notices, referenced, moved_to, release, skills_only, patch_files, state_checksum) VALUES ('acme', 'b838763f84bdfa095b48b1124b39f569d6ef6c0f9babceb6145abf5005992f8e', -8255336209951335921, '{acme}', '{admins,bundled,disabled,displaced,edited,old-slug,renamed,retired,revoked,unseen}', '{bot,far,fleet,other,policy,policy-dry-run,policy-translate}', '{room}', '[["agent","bot","edited","the application''s edit to its name stays"],["agent","far","left_out","its endpoint is blank"],["channel","room","edited","the application''s edit to its allowed_groups stays"],["channel","room","revoked","a person has removed other, and that stays so"],["grant","bot/renamed","revoked","a person has revoked it"],["grant","bot/revoked","revoked","a person has revoked it"],["skill","admins","skipped","an administrator has taken it over"],["skill","disabled","disabled","it stays out until ''seeder enable''"],["skill","edited","edited","the application''s edit to its instructions stays"],["skill","renamed","edited","the application''s edit to its instructions stays"]]', '{}', NULL, 2, false, '[]', 'b838763f84bdfa095b48b1124b39f569d6ef6c0f9babceb6145abf5005992f8e');
INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at) VALUES ('bundled', 'bundled', NULL, 'Bundled', 'Has a file.', 'Read notes.md.', 'catalogue', NULL, '2027-01-02 09:57:37.447582+00', '2027-01-02 09:57:37.447582+00');
INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at) VALUES ('revoked', 'revoked', NULL, 'Title', 'Summary.', 'Do revoked.', 'catalogue', NULL, '2027-01-02 09:57:37.447582+00', '2027-01-02 09:57:37.447582+00');
INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at) VALUES ('edited', 'edited', NULL, 'Title', 'Summary.', 'Edited.', 'catalogue', 'person', '2027-01-02 09:57:37.447582+00', '2027-01-02 09:57:37.447582+00');
INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at) VALUES ('admins', 'admins', NULL, 'Title', 'Summary.', 'Theirs.', 'yours', NULL, '2027-01-02 09:57:37.447582+00', '2027-01-02 09:57:37.447582+00');
INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at) VALUES ('renamed', 'renamed', NULL, 'Title', 'Summary.', 'Edited.', 'catalogue', 'person', '2027-01-02 09:57:37.447582+00', '2027-01-02 09:57:37.447582+00');
INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at) VALUES ('displaced', 'displaced', NULL, 'Title', 'Summary.', 'Text of v2.', 'catalogue', 'person', '2027-01-02 09:57:37.447582+00', '2027-01-02 09:57:38.577127+00');
INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at) VALUES ('unseen', 'unseen', NULL, 'Title', 'Summary.', 'Edited.', 'catalogue', NULL, '2027-01-02 09:57:37.447582+00', '2027-01-02 09:57:37.447582+00');
INSERT INTO public.users (id) VALUES ('person');
INSERT INTO public.users (id) VALUES ('admin');
SELECT pg_catalog.setval('public.seeder_history_id_seq', 28, true);
SELECT pg_catalog.setval('public.seeder_runs_id_seq', 3, true);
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
