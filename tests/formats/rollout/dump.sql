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
INSERT INTO public.agent_profiles (agent_id, title, role_description, avatar_seed, visibility, owner_user_id, callback_token_hash, deleted_at, created_at, updated_at, isolated) VALUES ('bot', 'Title', 'Helps.', 'bot', 'public', NULL, NULL, NULL, '2027-01-02 15:07:32.71654+00', '2027-01-02 15:07:32.71654+00', false);
INSERT INTO public.agent_profiles (agent_id, title, role_description, avatar_seed, visibility, owner_user_id, callback_token_hash, deleted_at, created_at, updated_at, isolated) VALUES ('far', 'Title', 'Helps.', 'far', 'public', NULL, NULL, '2027-01-02 15:07:33.111239+00', '2027-01-02 15:07:32.71654+00', '2027-01-02 15:07:33.111239+00', false);
INSERT INTO public.agents (id, name, type, configuration, override, package_id, created_at, updated_at) VALUES ('bot', 'Bot', 'built_in', '{"systemPrompt": "Help."}', NULL, 'dc29cd42-9d6b-43c1-8c3d-bdf283c35ec9', '2027-01-02 15:07:32.71654+00', '2027-01-02 15:07:32.71654+00');
INSERT INTO public.agents (id, name, type, configuration, override, package_id, created_at, updated_at) VALUES ('far', 'Far', 'remote_ag_ui', '{"endpoint": "http://far.example"}', NULL, 'dc29cd42-9d6b-43c1-8c3d-bdf283c35ec9', '2027-01-02 15:07:32.71654+00', '2027-01-02 15:07:32.71654+00');
INSERT INTO public.channel_agents (channel_id, agent_id, created_at) VALUES ('room', 'bot', '2027-01-02 15:07:32.71654+00');
INSERT INTO public.channels (id, name, description, allowed_groups, suggested_prompts, override, package_id, last_message, last_message_agent_id, created_at, updated_at, deleted_at) VALUES ('room', 'Room', 'For legal.', '{staff,legal}', '{}', NULL, 'dc29cd42-9d6b-43c1-8c3d-bdf283c35ec9', NULL, NULL, '2027-01-02 15:07:32.71654+00', '2027-01-02 15:07:33.111239+00', NULL);
INSERT INTO public.deployment_packages (id, tenant_id, source_path, checksum, loaded_at) VALUES ('dc29cd42-9d6b-43c1-8c3d-bdf283c35ec9', 'acme', '/package', 'f5d009b3ef789ba89e2adb4b33d1b6f11ca128a08aae804772c173447e796956', '2027-01-02 15:07:33.538142+00');
INSERT INTO public.seeder_claims (kind, id, tenant, row_created, memory, state, saved_members) VALUES ('agent', 'far', 'acme', '1798902452.717', '{"standing":"shipped","home":"","version":1,"version_digest":"13bd4ca0ea10d372c5a41c129bb3817c","base":{"name":"Far","type":"remote_ag_ui","title":"Title","role_description":"Helps.","avatar_seed":"far","systemPrompt":null,"endpoint":"a96077065c2d64b27869781ac5387711","remoteAgentId":null},"edits":{"kept":{},"waiting":{},"once_given":{},"package":"","foreign":{}},"withdrawn":{},"hidden_by":"","named":[],"held":[],"revoked":[],"added":[]}', '{"base":{"name":"Far","type":"remote_ag_ui","title":"Title","role_description":"Helps.","avatar_seed":"far","systemPrompt":null,"endpoint":"a96077065c2d64b27869781ac5387711","remoteAgentId":null},"hidden_by":"package","version":1,"home":""}', '[]');
INSERT INTO public.seeder_claims (kind, id, tenant, row_created, memory, state, saved_members) VALUES ('agent', 'bot', 'acme', '1798902452.717', '{"standing":"shipped","home":"","version":1,"version_digest":"8f58f6b7a0480f407526d520d988167a","base":{"name":"Bot","type":"built_in","title":"Title","role_description":"Helps.","avatar_seed":"bot","systemPrompt":"Help.","endpoint":null,"remoteAgentId":null},"edits":{"kept":{},"waiting":{},"once_given":{},"package":"","foreign":{}},"withdrawn":{},"hidden_by":"","named":["plain","second"],"held":["plain"],"revoked":["second"],"added":[]}', '{"base":{"name":"Bot","type":"built_in","title":"Title","role_description":"Helps.","avatar_seed":"bot","systemPrompt":"Help.","endpoint":null,"remoteAgentId":null},"is_shipped":true,"version":1,"home":""}', '[]');
INSERT INTO public.seeder_claims (kind, id, tenant, row_created, memory, state, saved_members) VALUES ('channel', 'room', 'acme', '1798902452.717', '{"standing":"shipped","home":"","version":2,"version_digest":"3fde216c0e86fa6b9e71e520ea79092d","base":{"name":"Room","description":"For contractors.","allowed_groups":["staff","contractors"]},"edits":{"kept":{"description":"bfb0e78098444b8c5e62635b7808f7c4","allowed_groups":"2945245b82d24663cabe24251a898187"},"waiting":{},"once_given":{},"package":"","foreign":{}},"withdrawn":{},"hidden_by":"","named":["bot"],"held":["bot"],"revoked":[],"added":[]}', '{"base":{"name":"Room","description":"For legal.","allowed_groups":["staff","legal"],"agents":["bot"]},"earlier":{"description":["9f875eb015e9b5c3a1a501f4d81ee7ed"],"allowed_groups":["contractors","staff"]},"is_shipped":true,"version":2,"home":""}', '[]');
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (1, 'agent/bot', 'acme', 1, 'created', '82bd6bba8d73203b0739b215c71c230ebe9dee68b1f71cc3f1de80eea1cd8aaa', NULL, NULL, NULL, '[]', '{}', NULL, NULL, '2027-01-02 15:07:32.71654+00', '{"name":"Bot","type":"built_in","title":"Title","role_description":"Helps.","avatar_seed":"bot","systemPrompt":"Help.","endpoint":null,"remoteAgentId":null}', NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (2, 'agent/far', 'acme', 1, 'created', '82bd6bba8d73203b0739b215c71c230ebe9dee68b1f71cc3f1de80eea1cd8aaa', NULL, NULL, NULL, '[]', '{}', NULL, NULL, '2027-01-02 15:07:32.71654+00', '{"name":"Far","type":"remote_ag_ui","title":"Title","role_description":"Helps.","avatar_seed":"far","systemPrompt":null,"endpoint":"a96077065c2d64b27869781ac5387711","remoteAgentId":null}', NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (3, 'channel/room', 'acme', 1, 'created', '82bd6bba8d73203b0739b215c71c230ebe9dee68b1f71cc3f1de80eea1cd8aaa', NULL, NULL, NULL, '[]', '{}', NULL, NULL, '2027-01-02 15:07:32.71654+00', '{"name":"Room","description":"For contractors.","allowed_groups":["staff","contractors"],"agents":["bot"]}', NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (5, 'inherited', 'acme', 1, 'created', '82bd6bba8d73203b0739b215c71c230ebe9dee68b1f71cc3f1de80eea1cd8aaa', 'Title', 'Summary.', 'Do inherited.', '[]', '{}', NULL, NULL, '2027-01-02 15:07:32.71654+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (6, 'plain', 'acme', 1, 'created', '82bd6bba8d73203b0739b215c71c230ebe9dee68b1f71cc3f1de80eea1cd8aaa', 'Title', 'Summary.', 'Do plain.', '[]', '{}', NULL, NULL, '2027-01-02 15:07:32.71654+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (8, 'channel/room', 'acme', 2, 'updated', 'e7651b77048fd1c134d4e58a5759c6c925e7ab450ccb7a2dd14a96cdee686939', NULL, '', '', '[]', '{}', NULL, NULL, '2027-01-02 15:07:33.111239+00', '{"name":"Room","description":"For legal.","allowed_groups":["staff","legal"],"agents":["bot"]}', NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (4, 'second', 'acme', 1, 'created', '82bd6bba8d73203b0739b215c71c230ebe9dee68b1f71cc3f1de80eea1cd8aaa', 'Title', 'Summary.', 'Do it.', '[]', '{}', NULL, NULL, '2027-01-02 15:07:32.71654+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (7, 'second', 'acme', 1, 'renamed', 'f5d009b3ef789ba89e2adb4b33d1b6f11ca128a08aae804772c173447e796956', NULL, NULL, NULL, '[]', '{}', NULL, NULL, '2027-01-02 15:07:32.914889+00', '{"former_slug":"first"}', NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (9, 'second', 'acme', 1, 'renamed', 'e7651b77048fd1c134d4e58a5759c6c925e7ab450ccb7a2dd14a96cdee686939', NULL, '', '', '[]', '{}', NULL, NULL, '2027-01-02 15:07:33.111239+00', '{"former_slug":"second"}', NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (10, 'second', 'acme', 2, 'edited', NULL, 'Title', 'Summary.', 'Edited.', '[]', '{}', NULL, NULL, '2027-01-02 15:07:33.377981+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (11, 'second', 'acme', 2, 'renamed', 'f5d009b3ef789ba89e2adb4b33d1b6f11ca128a08aae804772c173447e796956', NULL, NULL, NULL, '[]', '{}', NULL, NULL, '2027-01-02 15:07:33.538142+00', '{"former_slug":"third"}', NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (12, 'channel/room', 'acme', 2, 'edited', NULL, NULL, NULL, NULL, '[]', '{}', NULL, NULL, '2027-01-02 15:07:33.538142+00', '{"name":"Room","description":"For legal.","allowed_groups":["staff","legal"],"agents":["bot"]}', NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (13, 'plain', 'acme', 1, 'disabled', NULL, 'Title', 'Summary.', 'Do plain.', '[]', '{}', '[{"kind":"skill","ref":"plain","agent_id":"bot","granted_by":"tenant-package","created_at":"2027-01-02T15:07:32.71654+00:00","updated_at":"2027-01-02T15:07:32.71654+00:00","granted_as":null}]', '{"id": "plain", "slug": "plain", "origin": "catalogue", "created_at": "2027-01-02T15:07:32.71654+00:00", "updated_at": "2027-01-02T15:07:32.71654+00:00", "installed_by": null, "owner_user_id": null, "seeder_tool_rows": null}', '2027-01-02 15:07:33.686374+00', NULL, NULL);
INSERT INTO public.seeder_migrations (number, applied_at) VALUES (1, '2027-01-02 15:07:32.71654+00');
INSERT INTO public.seeder_migrations (number, applied_at) VALUES (2, '2027-01-02 15:07:32.71654+00');
INSERT INTO public.seeder_migrations (number, applied_at) VALUES (3, '2027-01-02 15:07:32.71654+00');
INSERT INTO public.seeder_migrations (number, applied_at) VALUES (4, '2027-01-02 15:07:32.71654+00');
INSERT INTO public.seeder_migrations (number, applied_at) VALUES (5, '2027-01-02 15:07:33.111239+00');
INSERT INTO public.seeder_runs (id, tenant, checksum, outcome, counts, seeder_version, at, release, revision, role, host, reason) OVERRIDING SYSTEM VALUE VALUES (1, 'acme', '82bd6bba8d73203b0739b215c71c230ebe9dee68b1f71cc3f1de80eea1cd8aaa', 'seeded', '{"tenant_create":1,"skill_create":3,"agent_create":2,"grant_create":2,"channel_create":1}', '0.2.0', '2027-01-02 15:07:32.71654+00', NULL, NULL, 'postgres', 'web-1', NULL);
INSERT INTO public.seeder_runs (id, tenant, checksum, outcome, counts, seeder_version, at, release, revision, role, host, reason) OVERRIDING SYSTEM VALUE VALUES (2, 'acme', 'f5d009b3ef789ba89e2adb4b33d1b6f11ca128a08aae804772c173447e796956', 'seeded', '{"skill_rename":1}', '0.2.0', '2027-01-02 15:07:32.914889+00', NULL, NULL, 'postgres', 'web-1', NULL);
INSERT INTO public.seeder_runs (id, tenant, checksum, outcome, counts, seeder_version, at, release, revision, role, host, reason) OVERRIDING SYSTEM VALUE VALUES (3, 'acme', 'e7651b77048fd1c134d4e58a5759c6c925e7ab450ccb7a2dd14a96cdee686939', 'seeded', '{"skill_rename":1,"agent_hide":1,"channel_update":1}', '0.3.0', '2027-01-02 15:07:33.111239+00', NULL, NULL, 'postgres', 'web-1', NULL);
INSERT INTO public.seeder_runs (id, tenant, checksum, outcome, counts, seeder_version, at, release, revision, role, host, reason) OVERRIDING SYSTEM VALUE VALUES (4, 'acme', 'f5d009b3ef789ba89e2adb4b33d1b6f11ca128a08aae804772c173447e796956', 'seeded', '{"skill_rename":1}', '0.2.0', '2027-01-02 15:07:33.538142+00', NULL, NULL, 'postgres', 'web-1', NULL);
INSERT INTO public.seeder_runs (id, tenant, checksum, outcome, counts, seeder_version, at, release, revision, role, host, reason) OVERRIDING SYSTEM VALUE VALUES (5, 'acme', 'f5d009b3ef789ba89e2adb4b33d1b6f11ca128a08aae804772c173447e796956', 'disabled', '{"skill_disable":1,"grant_withdraw":1}', '0.2.0', '2027-01-02 15:07:33.686374+00', NULL, NULL, 'postgres', 'web-1', NULL);
INSERT INTO public.seeder_skills (slug, tenant, status, shipped, source, row_created, version, version_digest, shipped_digest, extras, saved_grants, home, tools, settled, renamed_to, memory, state) VALUES ('first', 'acme', 'retired', false, 'skills.yaml', '1798902452.717', 0, '', 'fa1b806240f67222083b5b83b1bffb24', '{}', NULL, '', NULL, '', 'third', NULL, NULL);
INSERT INTO public.seeder_skills (slug, tenant, status, shipped, source, row_created, version, version_digest, shipped_digest, extras, saved_grants, home, tools, settled, renamed_to, memory, state) VALUES ('inherited', 'acme', 'live', true, 'skills.yaml', '1798902452.717', 1, 'f2b6d4facf1fee0d662cc3a34a9d289f', 'bea3f35767101eaec231fb311bec75ec', '{}', NULL, 'extends ../base > skills.yaml', '[]', 'd6d0244ae3e61ff2d479e3f7143f6f5c', NULL, NULL, '{"base":{"title":"Title","summary":"Summary.","instructions":"Do inherited.","tools":[],"extras":{},"grants":[]},"is_shipped":true,"version":1}');
INSERT INTO public.seeder_skills (slug, tenant, status, shipped, source, row_created, version, version_digest, shipped_digest, extras, saved_grants, home, tools, settled, renamed_to, memory, state) VALUES ('second', 'acme', 'live', true, 'skills.yaml', '1798902452.717', 2, '195f5aefcf9085e6d86d0cb71a3bffd0', 'fa1b806240f67222083b5b83b1bffb24', '{}', NULL, '', '[]', '', NULL, '{"edits":{"kept":{"instructions":"7860df37dc15a6bbb419b9795a9823cd"},"waiting":{},"once_given":{},"package":"","foreign":{}},"base_text":["Title","Summary.","Do it."]}', NULL);
INSERT INTO public.seeder_skills (slug, tenant, status, shipped, source, row_created, version, version_digest, shipped_digest, extras, saved_grants, home, tools, settled, renamed_to, memory, state) VALUES ('third', 'acme', 'retired', false, 'skills.yaml', '1798902452.717', 0, '', 'fa1b806240f67222083b5b83b1bffb24', '{}', NULL, '', NULL, '', 'second', NULL, '{"base":{"title":"Title","summary":"Summary.","instructions":"Do it.","tools":[],"extras":{},"grants":["bot"]},"edits":{"instructions":{"82b872b098a09a1723a314db8827b85f":"Edited."}},"removed":{"grants":["bot"]},"is_shipped":true,"version":2,"last":{"instructions":"Edited.","grants":[]}}');
INSERT INTO public.seeder_skills (slug, tenant, status, shipped, source, row_created, version, version_digest, shipped_digest, extras, saved_grants, home, tools, settled, renamed_to, memory, state) VALUES ('plain', 'acme', 'disabled', true, 'skills.yaml', '1798902452.717', 1, '527acb753ae5dd970426c5fc8a2c4ff5', 'fd80d5c7a6cc805afb71b6dba383ab06', '{}', '[{"kind":"skill","ref":"plain","agent_id":"bot","granted_by":"tenant-package","created_at":"2027-01-02T15:07:32.71654+00:00","updated_at":"2027-01-02T15:07:32.71654+00:00","granted_as":null,"seeder_agent_created":"1798902452.717"}]', 'extends ../base > skills.yaml', '[]', '', NULL, '{"edits":{"kept":{},"waiting":{},"once_given":{},"package":"f5d009b3ef789ba89e2adb4b33d1b6f11ca128a08aae804772c173447e796956","foreign":{}}}', '{"base":{"title":"Title","summary":"Summary.","instructions":"Do plain.","tools":[],"extras":{},"grants":["bot"]},"is_shipped":true,"version":1}');
INSERT INTO public.seeder_tenants (tenant, checksum, fingerprint, watched_tenants, watched_slugs, watched_agents, watched_channels, notices, referenced, moved_to, release, skills_only, patch_files, state_checksum) VALUES ('acme', 'f5d009b3ef789ba89e2adb4b33d1b6f11ca128a08aae804772c173447e796956', NULL, '{acme}', '{first,inherited,plain,second,third}', '{bot,far,fleet,policy,policy-dry-run,policy-translate}', '{room}', '[["channel","room","edited","the application''s edit to its description and allowed_groups stays"],["grant","bot/second","revoked","a person has revoked it"],["skill","second","edited","the application''s edit to its instructions stays"]]', '{}', NULL, NULL, false, '[]', 'e7651b77048fd1c134d4e58a5759c6c925e7ab450ccb7a2dd14a96cdee686939');
INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at) VALUES ('inherited', 'inherited', NULL, 'Title', 'Summary.', 'Do inherited.', 'catalogue', NULL, '2027-01-02 15:07:32.71654+00', '2027-01-02 15:07:32.71654+00');
INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at) VALUES ('second', 'second', NULL, 'Title', 'Summary.', 'Edited.', 'catalogue', NULL, '2027-01-02 15:07:32.71654+00', '2027-01-02 15:07:32.71654+00');
INSERT INTO public.users (id) VALUES ('person');
INSERT INTO public.users (id) VALUES ('admin');
SELECT pg_catalog.setval('public.seeder_history_id_seq', 13, true);
SELECT pg_catalog.setval('public.seeder_runs_id_seq', 5, true);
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
