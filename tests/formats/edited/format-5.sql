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

INSERT INTO public.agent_profiles (agent_id, title, role_description, avatar_seed, visibility, owner_user_id, callback_token_hash, deleted_at, created_at, updated_at, isolated) VALUES ('bot', 'Title', 'Helps.', 'bot', 'public', NULL, NULL, NULL, '2027-01-02 19:46:32.874322+00', '2027-01-02 19:46:32.874322+00', false);
INSERT INTO public.agent_profiles (agent_id, title, role_description, avatar_seed, visibility, owner_user_id, callback_token_hash, deleted_at, created_at, updated_at, isolated) VALUES ('other', 'Title', 'Helps.', 'other', 'public', NULL, NULL, NULL, '2027-01-02 19:46:32.874322+00', '2027-01-02 19:46:32.874322+00', false);
INSERT INTO public.agent_profiles (agent_id, title, role_description, avatar_seed, visibility, owner_user_id, callback_token_hash, deleted_at, created_at, updated_at, isolated) VALUES ('mine', '', '', '', 'private', 'person', NULL, NULL, '2027-01-02 19:46:33.25284+00', '2027-01-02 19:46:33.25284+00', false);
INSERT INTO public.agent_profiles (agent_id, title, role_description, avatar_seed, visibility, owner_user_id, callback_token_hash, deleted_at, created_at, updated_at, isolated) VALUES ('far', 'Title', 'Helps.', 'far', 'public', NULL, NULL, '2027-01-02 19:46:34.85769+00', '2027-01-02 19:46:32.874322+00', '2027-01-02 19:46:34.85769+00', false);

INSERT INTO public.agents (id, name, type, configuration, override, package_id, created_at, updated_at) VALUES ('far', 'Far', 'remote_ag_ui', '{"endpoint": "http://far.example"}', NULL, '3c0e23a0-7c75-43be-96cc-bb886d15b17f', '2027-01-02 19:46:32.874322+00', '2027-01-02 19:46:32.874322+00');
INSERT INTO public.agents (id, name, type, configuration, override, package_id, created_at, updated_at) VALUES ('other', 'Other', 'built_in', '{"systemPrompt": "Help."}', NULL, '3c0e23a0-7c75-43be-96cc-bb886d15b17f', '2027-01-02 19:46:32.874322+00', '2027-01-02 19:46:32.874322+00');
INSERT INTO public.agents (id, name, type, configuration, override, package_id, created_at, updated_at) VALUES ('mine', 'Own', 'built_in', '{}', NULL, NULL, '2027-01-02 19:46:33.248151+00', '2027-01-02 19:46:33.248151+00');
INSERT INTO public.agents (id, name, type, configuration, override, package_id, created_at, updated_at) VALUES ('bot', 'Edited', 'built_in', '{"systemPrompt": "Edited."}', NULL, '3c0e23a0-7c75-43be-96cc-bb886d15b17f', '2027-01-02 19:46:32.874322+00', '2027-01-02 19:46:32.874322+00');

INSERT INTO public.channel_agents (channel_id, agent_id, created_at) VALUES ('room', 'bot', '2027-01-02 19:46:32.874322+00');
INSERT INTO public.channel_agents (channel_id, agent_id, created_at) VALUES ('room', 'mine', '2027-01-02 19:46:32.874322+00');

INSERT INTO public.channels (id, name, description, allowed_groups, suggested_prompts, override, package_id, last_message, last_message_agent_id, created_at, updated_at, deleted_at) VALUES ('room', 'Room', 'Edited.', '{finance,auditors}', '{}', NULL, '3c0e23a0-7c75-43be-96cc-bb886d15b17f', NULL, NULL, '2027-01-02 19:46:32.874322+00', '2027-01-02 19:46:32.874322+00', NULL);

INSERT INTO public.deployment_packages (id, tenant_id, source_path, checksum, loaded_at) VALUES ('3c0e23a0-7c75-43be-96cc-bb886d15b17f', 'acme', '/package', '8119078189c711ce1329d7e4f03a02dad15f679ef40891690da57281ac1b67f0', '2027-01-02 19:46:34.85769+00');

INSERT INTO public.plugin_grants (kind, ref, agent_id, granted_by, created_at, updated_at, granted_as) VALUES ('skill', 'admins', 'bot', 'tenant-package', '2027-01-02 19:46:32.874322+00', '2027-01-02 19:46:32.874322+00', NULL);
INSERT INTO public.plugin_grants (kind, ref, agent_id, granted_by, created_at, updated_at, granted_as) VALUES ('skill', 'edited', 'bot', 'tenant-package', '2027-01-02 19:46:32.874322+00', '2027-01-02 19:46:32.874322+00', NULL);
INSERT INTO public.plugin_grants (kind, ref, agent_id, granted_by, created_at, updated_at, granted_as) VALUES ('skill', 'renamed', 'mine', 'person', '2027-01-02 19:46:33.260559+00', '2027-01-02 19:46:33.260559+00', 'owner');

INSERT INTO public.seeder_blobs (sha256, content) VALUES ('70ab618f3f62506ec91bcc0009dd6fcbf94a49b596dcc99e00e86bc523e3afdc', '\x4e6f746573206f662076312e0a');
INSERT INTO public.seeder_blobs (sha256, content) VALUES ('62e0ceac4e4601b5d7dae2a6edf19bb6048334e13f78daf129796c4367fb62eb', '\x4e6f746573206f662076322e0a');

INSERT INTO public.seeder_claims (kind, id, tenant, row_created, state, saved_members, unconverted) VALUES ('agent', 'other', 'acme', '1798919192.874', '{"saved_at":"1798919192.874322","package":{"name":"Other","type":"built_in","title":"Title","role_description":"Helps.","avatar_seed":"other","systemPrompt":"Help.","endpoint":null,"remoteAgentId":null},"version":1,"listing":"shipped","declared_in":{"path":"agents.yaml","layers":[],"included":false}}', '[]', NULL);
INSERT INTO public.seeder_claims (kind, id, tenant, row_created, state, saved_members, unconverted) VALUES ('agent', 'bot', 'acme', '1798919192.874', '{"saved_at":"1798919192.874322","package":{"name":"Bot","type":"built_in","title":"Title","role_description":"Helps.","avatar_seed":"bot","systemPrompt":"Prompt of v2.","endpoint":null,"remoteAgentId":null},"previous":{"systemPrompt":"Prompt of v1."},"once_had":{"name":["e4f832eb4d483ea19ee04a85c9ae74ec"],"systemPrompt":["7860df37dc15a6bbb419b9795a9823cd","cdd39d95d8157c39a9dc553c2d7f162b"]},"version":2,"listing":"shipped","declared_in":{"path":"agents.yaml","layers":[],"included":false},"row":{"name":"Edited","systemPrompt":"Edited."},"edited":{"name":{"value":"Edited","ancestor":"Bot","is_ancestor_known":true,"undone":null},"systemPrompt":{"value":"Edited.","ancestor":"Prompt of v1.","is_ancestor_known":true,"undone":null}}}', '[]', NULL);
INSERT INTO public.seeder_claims (kind, id, tenant, row_created, state, saved_members, unconverted) VALUES ('agent', 'far', 'acme', '1798919192.874', '{"saved_at":"1798919194.857690","package":{"name":"Far","type":"remote_ag_ui","title":"Title","role_description":"Helps.","avatar_seed":"far","systemPrompt":null,"endpoint":"a96077065c2d64b27869781ac5387711","remoteAgentId":null},"hidden_by":"package","version":1,"listing":"dropped","declared_in":{"path":"agents.yaml","layers":[],"included":false}}', '[]', NULL);
INSERT INTO public.seeder_claims (kind, id, tenant, row_created, state, saved_members, unconverted) VALUES ('channel', 'room', 'acme', '1798919192.874', '{"package":{"name":"Room","description":"Description of v2.","allowed_groups":["contractors","finance"],"agents":["bot","other"]},"previous":{"description":"Description of v1."},"added":{"allowed_groups":["auditors"],"agents":["mine"]},"removed":{"allowed_groups":["contractors"],"agents":["other"]},"once_had":{"description":["7860df37dc15a6bbb419b9795a9823cd","a0f53789fe2047c5dc2b901b8799497d"]},"version":2,"listing":"shipped","declared_in":{"path":"","layers":[],"included":false},"row":{"description":"Edited.","allowed_groups":["finance","auditors"],"agents":["bot","mine"]},"edited":{"description":{"value":"Edited.","ancestor":"Description of v1.","is_ancestor_known":true,"undone":null}}}', '[]', NULL);

INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('admins', '2027-01-02 19:46:32.874322+00', 1, 'acme', 1, 'created', '608a459dc40142a9c75dc44fa1d577b78fb37e817d21ca49578d100d3233ee68', 'Title', 'Summary.', 'Do admins.', '[]', '{}', '{"given":["bot"]}', NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('revoked', '2027-01-02 19:46:32.874322+00', 3, 'acme', 1, 'created', '608a459dc40142a9c75dc44fa1d577b78fb37e817d21ca49578d100d3233ee68', 'Title', 'Summary.', 'Do revoked.', '[]', '{}', '{"given":["bot"]}', NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('bundled', '2027-01-02 19:46:32.874322+00', 4, 'acme', 1, 'created', '608a459dc40142a9c75dc44fa1d577b78fb37e817d21ca49578d100d3233ee68', 'Bundled', 'Has a file.', 'Read notes.md.', '[]', '{"files":{"notes.md":"70ab618f3f62506ec91bcc0009dd6fcbf94a49b596dcc99e00e86bc523e3afdc"}}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('disabled', '2027-01-02 19:46:32.874322+00', 5, 'acme', 1, 'created', '608a459dc40142a9c75dc44fa1d577b78fb37e817d21ca49578d100d3233ee68', 'Title', 'Summary.', 'Do disabled.', '[]', '{}', '{"given":["bot","other"]}', NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('agent/far', '2027-01-02 19:46:32.874322+00', 6, 'acme', 1, 'created', '608a459dc40142a9c75dc44fa1d577b78fb37e817d21ca49578d100d3233ee68', NULL, '', '', '[]', '{}', '{"name":"Far","type":"remote_ag_ui","title":"Title","role_description":"Helps.","avatar_seed":"far","systemPrompt":null,"endpoint":"a96077065c2d64b27869781ac5387711","remoteAgentId":null}', NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('agent/other', '2027-01-02 19:46:32.874322+00', 7, 'acme', 1, 'created', '608a459dc40142a9c75dc44fa1d577b78fb37e817d21ca49578d100d3233ee68', NULL, '', '', '[]', '{}', '{"name":"Other","type":"built_in","title":"Title","role_description":"Helps.","avatar_seed":"other","systemPrompt":"Help.","endpoint":null,"remoteAgentId":null}', NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('agent/bot', '2027-01-02 19:46:32.874322+00', 8, 'acme', 1, 'created', '608a459dc40142a9c75dc44fa1d577b78fb37e817d21ca49578d100d3233ee68', NULL, '', '', '[]', '{}', '{"name":"Bot","type":"built_in","title":"Title","role_description":"Helps.","avatar_seed":"bot","systemPrompt":"Prompt of v1.","endpoint":null,"remoteAgentId":null}', NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('displaced', '2027-01-02 19:46:32.874322+00', 9, 'acme', 1, 'created', '608a459dc40142a9c75dc44fa1d577b78fb37e817d21ca49578d100d3233ee68', 'Title', 'Summary.', 'Text of v1.', '[]', '{}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('channel/room', '2027-01-02 19:46:32.874322+00', 10, 'acme', 1, 'created', '608a459dc40142a9c75dc44fa1d577b78fb37e817d21ca49578d100d3233ee68', NULL, '', '', '[]', '{}', '{"name":"Room","description":"Description of v1.","allowed_groups":["contractors","finance"],"agents":["bot","other"]}', NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('edited', '2027-01-02 19:46:32.874322+00', 11, 'acme', 1, 'created', '608a459dc40142a9c75dc44fa1d577b78fb37e817d21ca49578d100d3233ee68', 'Title', 'Summary.', 'Do edited.', '[]', '{}', '{"given":["bot","other"]}', NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('retired', '2027-01-02 19:46:32.874322+00', 12, 'acme', 1, 'created', '608a459dc40142a9c75dc44fa1d577b78fb37e817d21ca49578d100d3233ee68', 'Title', 'Summary.', 'Do retired.', '[]', '{}', '{"given":["bot"]}', NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('unseen', '2027-01-02 19:46:32.874322+00', 13, 'acme', 1, 'created', '608a459dc40142a9c75dc44fa1d577b78fb37e817d21ca49578d100d3233ee68', 'Title', 'Summary.', 'Do unseen.', '[]', '{}', '{"given":["bot"]}', NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('admins', '2027-01-02 19:46:33.753476+00', 14, 'acme', 2, 'edited', NULL, 'Title', 'Summary.', 'Theirs.', '[]', '{}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('disabled', '2027-01-02 19:46:33.753476+00', 15, 'acme', 1, 'granted', NULL, NULL, '', '', '[]', '{}', '{"given":["mine"],"granted_by":"person","made_at":"1798919193.260559"}', NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('disabled', '2027-01-02 19:46:33.753476+00', 16, 'acme', 1, 'revoked', NULL, NULL, '', '', '[]', '{}', '{"taken":["other"]}', NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('disabled', '2027-01-02 19:46:33.753476+00', 17, 'acme', 2, 'edited', NULL, 'Title', 'Summary.', 'Edited.', '[]', '{}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('displaced', '2027-01-02 19:46:33.753476+00', 18, 'acme', 2, 'edited', NULL, 'Title', 'Summary.', 'Edited.', '[]', '{}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('edited', '2027-01-02 19:46:33.753476+00', 19, 'acme', 1, 'revoked', NULL, NULL, '', '', '[]', '{}', '{"taken":["other"]}', NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('edited', '2027-01-02 19:46:33.753476+00', 20, 'acme', 2, 'edited', NULL, 'Title', 'Summary.', 'Edited.', '[]', '{}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('retired', '2027-01-02 19:46:33.753476+00', 24, 'acme', 1, 'granted', NULL, NULL, '', '', '[]', '{}', '{"given":["mine"],"granted_by":"person","made_at":"1798919193.260559"}', NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('retired', '2027-01-02 19:46:33.753476+00', 25, 'acme', 1, 'revoked', NULL, NULL, '', '', '[]', '{}', '{"taken":["bot"]}', NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('retired', '2027-01-02 19:46:33.753476+00', 26, 'acme', 2, 'edited', NULL, 'Title', 'Summary.', 'Edited.', '[]', '{}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('revoked', '2027-01-02 19:46:33.753476+00', 27, 'acme', 1, 'revoked', NULL, NULL, '', '', '[]', '{}', '{"taken":["bot"]}', NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('agent/bot', '2027-01-02 19:46:33.753476+00', 28, 'acme', 2, 'edited', NULL, NULL, '', '', '[]', '{}', '{"name":"Edited","type":"built_in","title":"Title","role_description":"Helps.","avatar_seed":"bot","systemPrompt":"Edited.","endpoint":null,"remoteAgentId":null}', NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('channel/room', '2027-01-02 19:46:33.753476+00', 29, 'acme', 2, 'edited', NULL, NULL, '', '', '[]', '{}', '{"name":"Room","description":"Edited.","allowed_groups":["finance","auditors"],"agents":["bot","mine"]}', NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('disabled', '2027-01-02 19:46:34.332217+00', 30, 'acme', 2, 'disabled', NULL, 'Title', 'Summary.', 'Edited.', '[]', '{}', '{"taken":["bot","mine"]}', '[{"kind":"skill","ref":"disabled","agent_id":"bot","granted_by":"tenant-package","created_at":"2027-01-02T19:46:32.874322+00:00","updated_at":"2027-01-02T19:46:32.874322+00:00","granted_as":null},{"kind":"skill","ref":"disabled","agent_id":"mine","granted_by":"person","created_at":"2027-01-02T19:46:33.260559+00:00","updated_at":"2027-01-02T19:46:33.260559+00:00","granted_as":"owner"}]', '{"id": "disabled", "slug": "disabled", "origin": "catalogue", "created_at": "2027-01-02T19:46:32.874322+00:00", "updated_at": "2027-01-02T19:46:32.874322+00:00", "installed_by": "person", "owner_user_id": null, "seeder_tool_rows": null}', NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('renamed', '2027-01-02 19:46:32.874322+00', 2, 'acme', 1, 'created', '608a459dc40142a9c75dc44fa1d577b78fb37e817d21ca49578d100d3233ee68', 'Title', 'Summary.', 'Do renamed.', '[]', '{}', '{"given":["bot"]}', NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('renamed', '2027-01-02 19:46:33.753476+00', 21, 'acme', 1, 'granted', NULL, NULL, '', '', '[]', '{}', '{"given":["mine"],"granted_by":"person","made_at":"1798919193.260559"}', NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('renamed', '2027-01-02 19:46:33.753476+00', 22, 'acme', 1, 'revoked', NULL, NULL, '', '', '[]', '{}', '{"taken":["bot"]}', NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('renamed', '2027-01-02 19:46:33.753476+00', 23, 'acme', 2, 'edited', NULL, 'Title', 'Summary.', 'Edited.', '[]', '{}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('retired', '2027-01-02 19:46:34.85769+00', 31, 'acme', 2, 'retired', '8119078189c711ce1329d7e4f03a02dad15f679ef40891690da57281ac1b67f0', 'Title', 'Summary.', 'Edited.', '[]', '{}', '{"taken":["mine"]}', '[{"kind":"skill","ref":"retired","agent_id":"mine","granted_by":"person","created_at":"2027-01-02T19:46:33.260559+00:00","updated_at":"2027-01-02T19:46:33.260559+00:00","granted_as":"owner"}]', '{"id": "retired", "slug": "retired", "origin": "catalogue", "created_at": "2027-01-02T19:46:32.874322+00:00", "updated_at": "2027-01-02T19:46:32.874322+00:00", "installed_by": "person", "owner_user_id": null, "seeder_tool_rows": null}', NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('bundled', '2027-01-02 19:46:34.85769+00', 32, 'acme', 2, 'updated', '8119078189c711ce1329d7e4f03a02dad15f679ef40891690da57281ac1b67f0', 'Bundled', 'Has a file.', 'Read notes.md.', '[]', '{"files":{"notes.md":"62e0ceac4e4601b5d7dae2a6edf19bb6048334e13f78daf129796c4367fb62eb"}}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('renamed', '2027-01-02 19:46:34.85769+00', 33, 'acme', 2, 'renamed', '8119078189c711ce1329d7e4f03a02dad15f679ef40891690da57281ac1b67f0', NULL, '', '', '[]', '{}', '{"former_slug":"old-slug"}', NULL, NULL, NULL);

INSERT INTO public.seeder_migrations (number, applied_at) VALUES (1, '2027-01-02 19:46:32.874322+00');
INSERT INTO public.seeder_migrations (number, applied_at) VALUES (2, '2027-01-02 19:46:32.874322+00');
INSERT INTO public.seeder_migrations (number, applied_at) VALUES (3, '2027-01-02 19:46:32.874322+00');
INSERT INTO public.seeder_migrations (number, applied_at) VALUES (4, '2027-01-02 19:46:32.874322+00');
INSERT INTO public.seeder_migrations (number, applied_at) VALUES (5, '2027-01-02 19:46:32.874322+00');
INSERT INTO public.seeder_migrations (number, applied_at) VALUES (6, '2027-01-02 19:46:32.874322+00');
INSERT INTO public.seeder_migrations (number, applied_at) VALUES (7, '2027-01-02 19:46:32.874322+00');

INSERT INTO public.seeder_runs (at, id, tenant, checksum, outcome, counts, seeder_version, format, release, revision, reason, role, host) OVERRIDING SYSTEM VALUE VALUES ('2027-01-02 19:46:32.874322+00', 1, 'acme', '608a459dc40142a9c75dc44fa1d577b78fb37e817d21ca49578d100d3233ee68', 'seeded', '{"tenant_create":1,"skill_create":9,"agent_create":3,"grant_create":9,"channel_create":1}', '0.5.0', 5, 1, NULL, NULL, 'postgres', 'web-1');
INSERT INTO public.seeder_runs (at, id, tenant, checksum, outcome, counts, seeder_version, format, release, revision, reason, role, host) OVERRIDING SYSTEM VALUE VALUES ('2027-01-02 19:46:34.332217+00', 2, 'acme', '608a459dc40142a9c75dc44fa1d577b78fb37e817d21ca49578d100d3233ee68', 'disabled', '{"skill_disable":1,"grant_withdraw":2}', '0.5.0', 5, NULL, NULL, 'refunds twice', 'postgres', 'web-1');
INSERT INTO public.seeder_runs (at, id, tenant, checksum, outcome, counts, seeder_version, format, release, revision, reason, role, host) OVERRIDING SYSTEM VALUE VALUES ('2027-01-02 19:46:34.85769+00', 3, 'acme', '8119078189c711ce1329d7e4f03a02dad15f679ef40891690da57281ac1b67f0', 'seeded', '{"skill_update":1,"skill_rename":1,"skill_retire":1,"agent_hide":1,"grant_withdraw":1}', '0.5.0', 5, 2, '4f2a9c1', NULL, 'postgres', 'web-1');

INSERT INTO public.seeder_skills (slug, tenant, status, holds_slug, row_created, renamed_to, extras, state, saved_grants, entry_digest, row_fingerprint, unconverted) VALUES ('unseen', 'acme', 'live', true, '1798919192.874', NULL, '{}', '{"package":{"title":"Title","summary":"Summary.","instructions":"Do unseen.","tools":[],"extras":{},"grants":["bot"]},"version":1,"listing":"shipped","declared_in":{"path":"skills.yaml","layers":[],"included":false}}', NULL, 'f6340621b1738f5987e75d06471487d9', -13682597042564715158, NULL);
INSERT INTO public.seeder_skills (slug, tenant, status, holds_slug, row_created, renamed_to, extras, state, saved_grants, entry_digest, row_fingerprint, unconverted) VALUES ('revoked', 'acme', 'live', true, '1798919192.874', NULL, '{}', '{"package":{"title":"Title","summary":"Summary.","instructions":"Do revoked.","tools":[],"extras":{},"grants":["bot"]},"removed":{"grants":["bot"]},"version":1,"listing":"shipped","declared_in":{"path":"skills.yaml","layers":[],"included":false},"row":{"grants":[]}}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_skills (slug, tenant, status, holds_slug, row_created, renamed_to, extras, state, saved_grants, entry_digest, row_fingerprint, unconverted) VALUES ('bundled', 'acme', 'live', true, '1798919192.874', NULL, '{"files":{"notes.md":"62e0ceac4e4601b5d7dae2a6edf19bb6048334e13f78daf129796c4367fb62eb"}}', '{"package":{"title":"Bundled","summary":"Has a file.","instructions":"Read notes.md.","tools":[],"extras":{"files":{"notes.md":"62e0ceac4e4601b5d7dae2a6edf19bb6048334e13f78daf129796c4367fb62eb"}},"grants":[]},"version":2,"listing":"shipped","declared_in":{"path":"skills/bundled/","layers":[],"included":false}}', NULL, '0ab55a530c2f22572b6931326c535d39', 315352483468221508, NULL);
INSERT INTO public.seeder_skills (slug, tenant, status, holds_slug, row_created, renamed_to, extras, state, saved_grants, entry_digest, row_fingerprint, unconverted) VALUES ('admins', 'acme', 'live', true, '1798919192.874', NULL, '{}', '{"package":{"title":"Title","summary":"Summary.","instructions":"Do admins.","tools":[],"extras":{},"grants":["bot"]},"origin":"yours","once_had":{"instructions":["a2b310f34e0d93f11c5fc210522e2b1c"]},"version":2,"listing":"shipped","declared_in":{"path":"skills.yaml","layers":[],"included":false},"row":{"instructions":"Theirs."},"edited":{"instructions":{"value":"Theirs.","ancestor":"Do admins.","is_ancestor_known":true,"undone":null}}}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_skills (slug, tenant, status, holds_slug, row_created, renamed_to, extras, state, saved_grants, entry_digest, row_fingerprint, unconverted) VALUES ('disabled', 'acme', 'disabled', true, '1798919192.874', NULL, '{}', '{"package":{"title":"Title","summary":"Summary.","instructions":"Do disabled.","tools":[],"extras":{},"grants":["bot","other"]},"removed":{"grants":["other"]},"once_had":{"instructions":["7860df37dc15a6bbb419b9795a9823cd"]},"version":2,"listing":"shipped","declared_in":{"path":"skills.yaml","layers":[],"included":false},"row":{"instructions":"Edited.","grants":[]},"edited":{"instructions":{"value":"Edited.","ancestor":"Do disabled.","is_ancestor_known":true,"undone":null}}}', '[{"kind":"skill","ref":"disabled","agent_id":"bot","granted_by":"tenant-package","created_at":"2027-01-02T19:46:32.874322+00:00","updated_at":"2027-01-02T19:46:32.874322+00:00","granted_as":null,"seeder_agent_created":"1798919192.874"},{"kind":"skill","ref":"disabled","agent_id":"mine","granted_by":"person","created_at":"2027-01-02T19:46:33.260559+00:00","updated_at":"2027-01-02T19:46:33.260559+00:00","granted_as":"owner","seeder_agent_created":"1798919193.248"}]', NULL, NULL, NULL);
INSERT INTO public.seeder_skills (slug, tenant, status, holds_slug, row_created, renamed_to, extras, state, saved_grants, entry_digest, row_fingerprint, unconverted) VALUES ('displaced', 'acme', 'live', true, '1798919192.874', NULL, '{}', '{"package":{"title":"Title","summary":"Summary.","instructions":"Text of v2.","tools":[],"extras":{},"grants":[]},"previous":{"instructions":"Text of v1."},"once_had":{"instructions":["7860df37dc15a6bbb419b9795a9823cd","dccc40f0981c6e52ea9e73932bad3c6d"]},"version":2,"listing":"shipped","declared_in":{"path":"skills.yaml","layers":[],"included":false},"row":{"instructions":"Edited."},"edited":{"instructions":{"value":"Edited.","ancestor":"Text of v1.","is_ancestor_known":true,"undone":null}}}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_skills (slug, tenant, status, holds_slug, row_created, renamed_to, extras, state, saved_grants, entry_digest, row_fingerprint, unconverted) VALUES ('edited', 'acme', 'live', true, '1798919192.874', NULL, '{}', '{"package":{"title":"Title","summary":"Summary.","instructions":"Do edited.","tools":[],"extras":{},"grants":["bot"]},"removed":{"grants":["other"]},"once_had":{"instructions":["7860df37dc15a6bbb419b9795a9823cd"]},"version":2,"listing":"shipped","declared_in":{"path":"skills.yaml","layers":[],"included":false},"row":{"instructions":"Edited."},"edited":{"instructions":{"value":"Edited.","ancestor":"Do edited.","is_ancestor_known":true,"undone":null}}}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_skills (slug, tenant, status, holds_slug, row_created, renamed_to, extras, state, saved_grants, entry_digest, row_fingerprint, unconverted) VALUES ('renamed', 'acme', 'live', true, '1798919192.874', NULL, '{}', '{"package":{"title":"Title","summary":"Summary.","instructions":"Do renamed.","tools":[],"extras":{},"grants":["bot"]},"removed":{"grants":["bot"]},"once_had":{"instructions":["7860df37dc15a6bbb419b9795a9823cd"]},"version":2,"listing":"shipped","declared_in":{"path":"skills.yaml","layers":[],"included":false},"row":{"instructions":"Edited.","grants":["mine"]},"edited":{"instructions":{"value":"Edited.","ancestor":"Do renamed.","is_ancestor_known":true,"undone":null}}}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_skills (slug, tenant, status, holds_slug, row_created, renamed_to, extras, state, saved_grants, entry_digest, row_fingerprint, unconverted) VALUES ('old-slug', 'acme', 'retired', false, '1798919192.874', 'renamed', '{}', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_skills (slug, tenant, status, holds_slug, row_created, renamed_to, extras, state, saved_grants, entry_digest, row_fingerprint, unconverted) VALUES ('retired', 'acme', 'retired', false, '1798919192.874', NULL, '{}', '{"package":{"title":"Title","summary":"Summary.","instructions":"Do retired.","tools":[],"extras":{},"grants":[]},"removed":{"grants":["bot"]},"once_had":{"instructions":["7860df37dc15a6bbb419b9795a9823cd"]},"version":2,"listing":"dropped","declared_in":{"path":"skills.yaml","layers":[],"included":false},"row":{"instructions":"Edited."},"edited":{"instructions":{"value":"Edited.","ancestor":"Do retired.","is_ancestor_known":true,"undone":null}}}', '[{"kind":"skill","ref":"retired","agent_id":"mine","granted_by":"person","created_at":"2027-01-02T19:46:33.260559+00:00","updated_at":"2027-01-02T19:46:33.260559+00:00","granted_as":"owner","seeder_agent_created":"1798919193.248"}]', NULL, NULL, NULL);

INSERT INTO public.seeder_tenants (tenant, moved_to, checksum, seeder_version, release, package_xmin, state, fingerprint, watched_tenants, watched_slugs, watched_agents, watched_channels, referenced, notices, unconverted) VALUES ('acme', NULL, '8119078189c711ce1329d7e4f03a02dad15f679ef40891690da57281ac1b67f0', '0.5.0', 2, '1107', '{"patched":[],"skills_only":false,"skipped":[],"left_out":[{"id":"far","switched_off":false,"reason":"its endpoint is blank"}],"missing":[]}', -54222135963672498141, '{acme}', '{admins,bundled,disabled,displaced,edited,old-slug,renamed,retired,revoked,unseen}', '{bot,far,fleet,other,policy,policy-dry-run,policy-translate}', '{room}', '{}', '[["agent","bot","conflict","a person and the package have both changed its systemPrompt; `seeder resolve --agent bot --tenant acme` ends the conflict"],["agent","bot","edited","the application''s edit to its name stays"],["agent","far","left_out","its endpoint is blank"],["channel","room","conflict","a person and the package have both changed its description; `seeder resolve --channel room --tenant acme` ends the conflict"],["channel","room","edited","the application''s edit to its allowed_groups stays"],["channel","room","revoked","a person has removed other, and that stays so"],["grant","bot/renamed","revoked","a person has revoked it"],["grant","bot/revoked","revoked","a person has revoked it"],["skill","admins","edited","the application''s edit to its instructions stays"],["skill","disabled","disabled","it stays out until ''seeder enable''"],["skill","displaced","conflict","a person and the package have both changed its instructions; `seeder resolve displaced --tenant acme` ends the conflict"],["skill","edited","edited","the application''s edit to its instructions stays"],["skill","renamed","edited","the application''s edit to its instructions stays"]]', NULL);

INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at) VALUES ('bundled', 'bundled', NULL, 'Bundled', 'Has a file.', 'Read notes.md.', 'catalogue', NULL, '2027-01-02 19:46:32.874322+00', '2027-01-02 19:46:32.874322+00');
INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at) VALUES ('revoked', 'revoked', NULL, 'Title', 'Summary.', 'Do revoked.', 'catalogue', NULL, '2027-01-02 19:46:32.874322+00', '2027-01-02 19:46:32.874322+00');
INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at) VALUES ('displaced', 'displaced', NULL, 'Title', 'Summary.', 'Edited.', 'catalogue', 'person', '2027-01-02 19:46:32.874322+00', '2027-01-02 19:46:32.874322+00');
INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at) VALUES ('edited', 'edited', NULL, 'Title', 'Summary.', 'Edited.', 'catalogue', 'person', '2027-01-02 19:46:32.874322+00', '2027-01-02 19:46:32.874322+00');
INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at) VALUES ('admins', 'admins', NULL, 'Title', 'Summary.', 'Theirs.', 'yours', NULL, '2027-01-02 19:46:32.874322+00', '2027-01-02 19:46:32.874322+00');
INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at) VALUES ('renamed', 'renamed', NULL, 'Title', 'Summary.', 'Edited.', 'catalogue', 'person', '2027-01-02 19:46:32.874322+00', '2027-01-02 19:46:32.874322+00');
INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at) VALUES ('unseen', 'unseen', NULL, 'Title', 'Summary.', 'Edited.', 'catalogue', NULL, '2027-01-02 19:46:32.874322+00', '2027-01-02 19:46:32.874322+00');

INSERT INTO public.users (id) VALUES ('person');
INSERT INTO public.users (id) VALUES ('admin');

SELECT pg_catalog.setval('public.seeder_history_id_seq', 33, true);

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

