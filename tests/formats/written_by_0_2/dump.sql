-- pg_dump of a database that version 0.2.0 wrote (migrations 001 to 004). Never edit it.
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
    memory json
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
    memory json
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
    patch_files json DEFAULT '[]'::json NOT NULL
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
INSERT INTO public.agent_profiles (agent_id, title, role_description, avatar_seed, visibility, owner_user_id, callback_token_hash, deleted_at, created_at, updated_at, isolated) VALUES ('mine', '', '', '', 'private', 'person', NULL, NULL, '2027-01-01 08:34:24.04093+00', '2027-01-01 08:34:24.04093+00', false);
INSERT INTO public.agent_profiles (agent_id, title, role_description, avatar_seed, visibility, owner_user_id, callback_token_hash, deleted_at, created_at, updated_at, isolated) VALUES ('bot', '', 'Helps.', 'bot', 'public', NULL, NULL, NULL, '2027-01-01 08:34:24.085019+00', '2027-01-01 08:34:24.085019+00', false);
INSERT INTO public.agents (id, name, type, configuration, override, package_id, created_at, updated_at) VALUES ('mine', 'Own', 'built_in', '{}', NULL, NULL, '2027-01-01 08:34:24.03969+00', '2027-01-01 08:34:24.03969+00');
INSERT INTO public.agents (id, name, type, configuration, override, package_id, created_at, updated_at) VALUES ('bot', 'Edited', 'built_in', '{"systemPrompt": "Help."}', NULL, '72f533c2-c162-4ab6-8f30-8fc26e298700', '2027-01-01 08:34:24.085019+00', '2027-01-01 08:34:24.085019+00');
INSERT INTO public.channel_agents (channel_id, agent_id, created_at) VALUES ('room', 'bot', '2027-01-01 08:34:24.085019+00');
INSERT INTO public.channel_agents (channel_id, agent_id, created_at) VALUES ('room', 'mine', '2027-01-01 08:34:24.120624+00');
INSERT INTO public.channels (id, name, description, allowed_groups, suggested_prompts, override, package_id, last_message, last_message_agent_id, created_at, updated_at, deleted_at) VALUES ('room', 'Room', 'Talk.', '{all}', '{}', NULL, '72f533c2-c162-4ab6-8f30-8fc26e298700', NULL, NULL, '2027-01-01 08:34:24.085019+00', '2027-01-01 08:34:24.085019+00', NULL);
INSERT INTO public.deployment_packages (id, tenant_id, source_path, checksum, loaded_at) VALUES ('72f533c2-c162-4ab6-8f30-8fc26e298700', 'acme', '/package', 'a0d144afdfec23d43a3a438ca1122cf952b126683dbedb7c231fbaace0f5c434', '2027-01-01 08:34:24.15972+00');
INSERT INTO public.plugin_grants (kind, ref, agent_id, granted_by, created_at, updated_at, granted_as) VALUES ('skill', 'admins', 'bot', 'tenant-package', '2027-01-01 08:34:24.085019+00', '2027-01-01 08:34:24.085019+00', NULL);
INSERT INTO public.plugin_grants (kind, ref, agent_id, granted_by, created_at, updated_at, granted_as) VALUES ('skill', 'renamed', 'bot', 'tenant-package', '2027-01-01 08:34:24.085019+00', '2027-01-01 08:34:24.085019+00', NULL);
INSERT INTO public.seeder_claims (kind, id, tenant, row_created, memory) VALUES ('agent', 'bot', 'acme', '1798792464.085', '{"standing":"shipped","home":"","version":2,"version_digest":"f5c73e50f3fe7d1087d27c7caf5cd6d8","base":{"name":"Bot","type":"built_in","title":"","role_description":"Helps.","avatar_seed":"bot","systemPrompt":"Help.","endpoint":null,"remoteAgentId":null},"edits":{"kept":{"name":"e4f832eb4d483ea19ee04a85c9ae74ec"},"waiting":{},"once_given":{},"package":""},"withdrawn":{},"hidden_by":"","named":["admins","disabled","edited","renamed"],"held":["admins","disabled","renamed"],"revoked":["edited"],"added":[]}');
INSERT INTO public.seeder_claims (kind, id, tenant, row_created, memory) VALUES ('channel', 'room', 'acme', '1798792464.085', '{"standing":"shipped","home":"","version":2,"version_digest":"b1509d84375971391feccebb083dac2b","base":{"name":"Room","description":"Talk.","allowed_groups":["all"]},"edits":{"kept":{},"waiting":{},"once_given":{},"package":""},"withdrawn":{},"hidden_by":"","named":["bot"],"held":["bot"],"revoked":[],"added":["mine"]}');
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (1, 'agent/bot', 'acme', 1, 'created', 'f9ef684a3a7527622d18c293707d9ea4817c376bcaa048bf8b65cc8ec8e2d252', NULL, NULL, NULL, '[]', '{}', NULL, NULL, '2027-01-01 08:34:24.085019+00', '{"name":"Bot","type":"built_in","title":"","role_description":"Helps.","avatar_seed":"bot","systemPrompt":"Help.","endpoint":null,"remoteAgentId":null}', NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (2, 'channel/room', 'acme', 1, 'created', 'f9ef684a3a7527622d18c293707d9ea4817c376bcaa048bf8b65cc8ec8e2d252', NULL, NULL, NULL, '[]', '{}', NULL, NULL, '2027-01-01 08:34:24.085019+00', '{"name":"Room","description":"Talk.","allowed_groups":["all"],"agents":["bot"]}', NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (3, 'admins', 'acme', 1, 'created', 'f9ef684a3a7527622d18c293707d9ea4817c376bcaa048bf8b65cc8ec8e2d252', 'Title admins', 'About admins.', 'Shipped.', '[]', '{}', NULL, NULL, '2027-01-01 08:34:24.085019+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (4, 'disabled', 'acme', 1, 'created', 'f9ef684a3a7527622d18c293707d9ea4817c376bcaa048bf8b65cc8ec8e2d252', 'Title disabled', 'About disabled.', 'Shipped.', '[]', '{}', NULL, NULL, '2027-01-01 08:34:24.085019+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (5, 'edited', 'acme', 1, 'created', 'f9ef684a3a7527622d18c293707d9ea4817c376bcaa048bf8b65cc8ec8e2d252', 'Title edited', 'About edited.', 'Shipped.', '[]', '{}', NULL, NULL, '2027-01-01 08:34:24.085019+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (7, 'retired', 'acme', 1, 'created', 'f9ef684a3a7527622d18c293707d9ea4817c376bcaa048bf8b65cc8ec8e2d252', 'Title retired', 'About retired.', 'Shipped.', '[]', '{}', NULL, NULL, '2027-01-01 08:34:24.085019+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (8, 'disabled', 'acme', 1, 'disabled', NULL, 'Title disabled', 'About disabled.', 'Shipped.', '[]', '{}', '[{"kind":"skill","ref":"disabled","agent_id":"bot","granted_by":"tenant-package","created_at":"2027-01-01T08:34:24.085019+00:00","updated_at":"2027-01-01T08:34:24.085019+00:00","granted_as":null}]', '{"id": "disabled", "slug": "disabled", "origin": "catalogue", "created_at": "2027-01-01T08:34:24.085019+00:00", "updated_at": "2027-01-01T08:34:24.085019+00:00", "installed_by": null, "owner_user_id": null, "seeder_tool_rows": null}', '2027-01-01 08:34:24.124739+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (6, 'renamed', 'acme', 1, 'created', 'f9ef684a3a7527622d18c293707d9ea4817c376bcaa048bf8b65cc8ec8e2d252', 'Title old-slug', 'About old-slug.', 'Shipped.', '[]', '{}', NULL, NULL, '2027-01-01 08:34:24.085019+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (9, 'renamed', 'acme', 1, 'renamed', 'a0d144afdfec23d43a3a438ca1122cf952b126683dbedb7c231fbaace0f5c434', NULL, NULL, NULL, '[]', '{}', NULL, NULL, '2027-01-01 08:34:24.15972+00', '{"former_slug":"old-slug"}', NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (10, 'agent/bot', 'acme', 2, 'edited', NULL, NULL, NULL, NULL, '[]', '{}', NULL, NULL, '2027-01-01 08:34:24.15972+00', '{"name":"Edited","type":"built_in","title":"","role_description":"Helps.","avatar_seed":"bot","systemPrompt":"Help.","endpoint":null,"remoteAgentId":null}', NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (11, 'channel/room', 'acme', 2, 'edited', NULL, NULL, NULL, NULL, '[]', '{}', NULL, NULL, '2027-01-01 08:34:24.15972+00', '{"name":"Room","description":"Talk.","allowed_groups":["all"],"agents":["bot","mine"]}', NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (12, 'edited', 'acme', 2, 'edited', NULL, 'Title edited', 'About edited.', 'Edited.', '[]', '{}', NULL, NULL, '2027-01-01 08:34:24.15972+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (13, 'retired', 'acme', 2, 'edited', NULL, 'Title retired', 'About retired.', 'Edited.', '[]', '{}', NULL, NULL, '2027-01-01 08:34:24.15972+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (14, 'admins', 'acme', 2, 'edited', NULL, 'Title admins', 'About admins.', 'Theirs.', '[]', '{}', NULL, NULL, '2027-01-01 08:34:24.15972+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (15, 'retired', 'acme', 2, 'retired', 'a0d144afdfec23d43a3a438ca1122cf952b126683dbedb7c231fbaace0f5c434', 'Title retired', 'About retired.', 'Edited.', '[]', '{}', '[{"kind":"skill","ref":"retired","agent_id":"mine","granted_by":"person","created_at":"2027-01-01T08:34:24.119063+00:00","updated_at":"2027-01-01T08:34:24.119063+00:00","granted_as":null}]', '{"id": "retired", "slug": "retired", "origin": "catalogue", "created_at": "2027-01-01T08:34:24.085019+00:00", "updated_at": "2027-01-01T08:34:24.085019+00:00", "installed_by": null, "owner_user_id": null, "seeder_tool_rows": null}', '2027-01-01 08:34:24.15972+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (16, 'edited', 'acme', 3, 'updated', 'a0d144afdfec23d43a3a438ca1122cf952b126683dbedb7c231fbaace0f5c434', 'New', 'About edited.', 'Edited.', '[]', '{}', NULL, NULL, '2027-01-01 08:34:24.15972+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (17, 'renamed', 'acme', 2, 'updated', 'a0d144afdfec23d43a3a438ca1122cf952b126683dbedb7c231fbaace0f5c434', 'Title renamed', 'About renamed.', 'Shipped.', '[]', '{}', NULL, NULL, '2027-01-01 08:34:24.15972+00', NULL, NULL);
INSERT INTO public.seeder_migrations (number, applied_at) VALUES (1, '2027-01-01 08:34:24.085019+00');
INSERT INTO public.seeder_migrations (number, applied_at) VALUES (2, '2027-01-01 08:34:24.085019+00');
INSERT INTO public.seeder_migrations (number, applied_at) VALUES (3, '2027-01-01 08:34:24.085019+00');
INSERT INTO public.seeder_migrations (number, applied_at) VALUES (4, '2027-01-01 08:34:24.085019+00');
INSERT INTO public.seeder_runs (id, tenant, checksum, outcome, counts, seeder_version, at, release, revision, role, host, reason) OVERRIDING SYSTEM VALUE VALUES (1, 'acme', 'f9ef684a3a7527622d18c293707d9ea4817c376bcaa048bf8b65cc8ec8e2d252', 'seeded', '{"tenant_create":1,"skill_create":5,"agent_create":1,"grant_create":4,"channel_create":1}', '0.2.0', '2027-01-01 08:34:24.085019+00', 1, NULL, 'postgres', 'web-1', NULL);
INSERT INTO public.seeder_runs (id, tenant, checksum, outcome, counts, seeder_version, at, release, revision, role, host, reason) OVERRIDING SYSTEM VALUE VALUES (2, 'acme', 'f9ef684a3a7527622d18c293707d9ea4817c376bcaa048bf8b65cc8ec8e2d252', 'disabled', '{"skill_disable":1,"grant_withdraw":1}', '0.2.0', '2027-01-01 08:34:24.124739+00', NULL, NULL, 'postgres', 'web-1', NULL);
INSERT INTO public.seeder_runs (id, tenant, checksum, outcome, counts, seeder_version, at, release, revision, role, host, reason) OVERRIDING SYSTEM VALUE VALUES (3, 'acme', 'a0d144afdfec23d43a3a438ca1122cf952b126683dbedb7c231fbaace0f5c434', 'seeded', '{"skill_update":2,"skill_rename":1,"skill_retire":1,"grant_withdraw":1}', '0.2.0', '2027-01-01 08:34:24.15972+00', 2, '4f2a9c1', 'postgres', 'web-1', NULL);
INSERT INTO public.seeder_skills (slug, tenant, status, shipped, source, row_created, version, version_digest, shipped_digest, extras, saved_grants, home, tools, settled, renamed_to, memory) VALUES ('admins', 'acme', 'live', true, 'skills.yaml', '1798792464.085', 2, 'fa3e041e0fd100e5db82c1a53b5a8d9d', 'f51b17c1861f424a8d04710db4a89a9d', '{}', NULL, '', '[]', '', NULL, '{"edits":{"kept":{},"waiting":{},"once_given":{},"package":"f9ef684a3a7527622d18c293707d9ea4817c376bcaa048bf8b65cc8ec8e2d252"},"base_text":["Title admins","About admins.","Shipped."],"pending":{"title":"New","summary":"About admins.","instructions":"Shipped.","tools":[],"extras":{},"source":"skills.yaml","home":""}}');
INSERT INTO public.seeder_skills (slug, tenant, status, shipped, source, row_created, version, version_digest, shipped_digest, extras, saved_grants, home, tools, settled, renamed_to, memory) VALUES ('edited', 'acme', 'live', true, 'skills.yaml', '1798792464.085', 3, 'c9c2d7ec59b551391ee046202a52e8da', 'df3919b513002236518ebdf2cd0815a1', '{}', NULL, '', '[]', '', NULL, '{"edits":{"kept":{"instructions":"7860df37dc15a6bbb419b9795a9823cd"},"waiting":{},"once_given":{"title":["96f3f872ff834456cc07ebe03332dd0b"]},"package":""},"base_text":["New","About edited.","Shipped."]}');
INSERT INTO public.seeder_skills (slug, tenant, status, shipped, source, row_created, version, version_digest, shipped_digest, extras, saved_grants, home, tools, settled, renamed_to, memory) VALUES ('renamed', 'acme', 'live', true, 'skills.yaml', '1798792464.085', 2, '621ea645f02a2e98eeb5ed4bd160583a', '70d445cfbe360fdaabb90fb6e6ebc776', '{}', NULL, '', '[]', '31003438ddc5ec1153fa3876660d53c8', NULL, '{"edits":{"kept":{},"waiting":{},"once_given":{"title":["c37c1d210c71f988aa078280a58587c9"],"summary":["689a09209eff4b1e9b6e8aa6912ba3bb"]},"package":""}}');
INSERT INTO public.seeder_skills (slug, tenant, status, shipped, source, row_created, version, version_digest, shipped_digest, extras, saved_grants, home, tools, settled, renamed_to, memory) VALUES ('disabled', 'acme', 'disabled', true, 'skills.yaml', '1798792464.085', 1, '3e15a4b6108a3e1507aa9d2cc0ac3275', '2821f27fffcad93263da13e5534d2a7e', '{}', '[{"kind":"skill","ref":"disabled","agent_id":"bot","granted_by":"tenant-package","created_at":"2027-01-01T08:34:24.085019+00:00","updated_at":"2027-01-01T08:34:24.085019+00:00","granted_as":null,"seeder_agent_created":"1798792464.085"}]', '', '[]', '', NULL, '{"edits":{"kept":{},"waiting":{},"once_given":{},"package":"f9ef684a3a7527622d18c293707d9ea4817c376bcaa048bf8b65cc8ec8e2d252"},"pending":{"title":"Title disabled","summary":"About disabled.","instructions":"Shipped.","tools":[],"extras":{},"source":"skills.yaml","home":""}}');
INSERT INTO public.seeder_skills (slug, tenant, status, shipped, source, row_created, version, version_digest, shipped_digest, extras, saved_grants, home, tools, settled, renamed_to, memory) VALUES ('retired', 'acme', 'retired', false, 'skills.yaml', '1798792464.085', 2, '210635bd1ca84dc46b995c8638355b70', '0933783f2e263796058e3776f403513d', '{}', '[{"kind":"skill","ref":"retired","agent_id":"mine","granted_by":"person","created_at":"2027-01-01T08:34:24.119063+00:00","updated_at":"2027-01-01T08:34:24.119063+00:00","granted_as":null,"seeder_agent_created":"1798792464.040"}]', '', '[]', '', NULL, '{"edits":{"kept":{},"waiting":{},"once_given":{},"package":"f9ef684a3a7527622d18c293707d9ea4817c376bcaa048bf8b65cc8ec8e2d252"}}');
INSERT INTO public.seeder_skills (slug, tenant, status, shipped, source, row_created, version, version_digest, shipped_digest, extras, saved_grants, home, tools, settled, renamed_to, memory) VALUES ('old-slug', 'acme', 'retired', false, 'skills.yaml', '1798792464.085', 0, '', '4d26a295a0292c94ef962169c0c9148d', '{}', NULL, '', NULL, '', 'renamed', NULL);
INSERT INTO public.seeder_tenants (tenant, checksum, fingerprint, watched_tenants, watched_slugs, watched_agents, watched_channels, notices, referenced, moved_to, release, skills_only, patch_files) VALUES ('acme', 'a0d144afdfec23d43a3a438ca1122cf952b126683dbedb7c231fbaace0f5c434', 757096437545215123, '{acme}', '{admins,disabled,edited,old-slug,renamed,retired}', '{bot,fleet,policy,policy-dry-run,policy-translate}', '{room}', '[["agent","bot","edited","the application''s edit to its name stays"],["grant","bot/edited","revoked","a person has revoked it"],["skill","admins","skipped","an administrator has taken it over, so it lacks the package''s new title"],["skill","disabled","disabled","it stays out until ''seeder enable''"],["skill","edited","edited","the application''s edit to its instructions stays"]]', '{}', NULL, 2, false, '[]');
INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at) VALUES ('admins', 'admins', NULL, 'Title admins', 'About admins.', 'Theirs.', 'yours', NULL, '2027-01-01 08:34:24.085019+00', '2027-01-01 08:34:24.085019+00');
INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at) VALUES ('edited', 'edited', NULL, 'New', 'About edited.', 'Edited.', 'catalogue', NULL, '2027-01-01 08:34:24.085019+00', '2027-01-01 08:34:24.15972+00');
INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at) VALUES ('renamed', 'renamed', NULL, 'Title renamed', 'About renamed.', 'Shipped.', 'catalogue', NULL, '2027-01-01 08:34:24.085019+00', '2027-01-01 08:34:24.15972+00');
INSERT INTO public.users (id) VALUES ('person');
INSERT INTO public.users (id) VALUES ('admin');
SELECT pg_catalog.setval('public.seeder_history_id_seq', 17, true);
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
    ADD CONSTRAINT seeder_history_pkey PRIMARY KEY (slug, id);
ALTER TABLE ONLY public.seeder_migrations
    ADD CONSTRAINT seeder_migrations_pkey PRIMARY KEY (number);
ALTER TABLE ONLY public.seeder_push_agents
    ADD CONSTRAINT seeder_push_agents_pkey PRIMARY KEY (tenant, remote_id);
ALTER TABLE ONLY public.seeder_push_copies
    ADD CONSTRAINT seeder_push_copies_pkey PRIMARY KEY (mark);
ALTER TABLE ONLY public.seeder_push_lease
    ADD CONSTRAINT seeder_push_lease_pkey PRIMARY KEY (single);
ALTER TABLE ONLY public.seeder_runs
    ADD CONSTRAINT seeder_runs_pkey PRIMARY KEY (id);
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
