-- pg_dump of a database that version 0.1.0 wrote (migrations 001 to 003). Never edit it.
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
    row_created text NOT NULL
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
    at timestamp with time zone DEFAULT now() NOT NULL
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
    at timestamp with time zone DEFAULT now() NOT NULL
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
    saved_grants json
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
    moved_to text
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
    updated_at timestamp with time zone DEFAULT now() NOT NULL,
    enabled boolean DEFAULT true NOT NULL
);
CREATE TABLE public.users (
    id text NOT NULL
);
INSERT INTO public.agent_profiles (agent_id, title, role_description, avatar_seed, visibility, owner_user_id, callback_token_hash, deleted_at, created_at, updated_at, isolated) VALUES ('mine', '', '', '', 'private', 'person', NULL, NULL, '2027-01-01 06:16:32.208416+00', '2027-01-01 06:16:32.208416+00', false);
INSERT INTO public.agent_profiles (agent_id, title, role_description, avatar_seed, visibility, owner_user_id, callback_token_hash, deleted_at, created_at, updated_at, isolated) VALUES ('bot', 'Help', 'Helps.', 'bot', 'public', NULL, NULL, NULL, '2027-01-01 06:16:32.540209+00', '2027-01-01 06:16:32.540209+00', false);
INSERT INTO public.agent_profiles (agent_id, title, role_description, avatar_seed, visibility, owner_user_id, callback_token_hash, deleted_at, created_at, updated_at, isolated) VALUES ('far', 'Remote', 'Helps from afar.', 'far', 'public', NULL, NULL, '2027-01-01 06:16:32.844886+00', '2027-01-01 06:16:32.540209+00', '2027-01-01 06:16:32.844886+00', false);
INSERT INTO public.agents (id, name, type, configuration, override, package_id, created_at, updated_at) VALUES ('mine', 'Own', 'built_in', '{}', NULL, NULL, '2027-01-01 06:16:32.207732+00', '2027-01-01 06:16:32.207732+00');
INSERT INTO public.agents (id, name, type, configuration, override, package_id, created_at, updated_at) VALUES ('bot', 'Bot', 'built_in', '{"systemPrompt": "Help."}', NULL, '172a1e64-674b-4890-b106-e539af2447b2', '2027-01-01 06:16:32.540209+00', '2027-01-01 06:16:32.540209+00');
INSERT INTO public.agents (id, name, type, configuration, override, package_id, created_at, updated_at) VALUES ('far', 'Far', 'remote_ag_ui', '{"endpoint": "http://127.0.0.1:9/ag-ui"}', NULL, '172a1e64-674b-4890-b106-e539af2447b2', '2027-01-01 06:16:32.540209+00', '2027-01-01 06:16:32.540209+00');
INSERT INTO public.channel_agents (channel_id, agent_id, created_at) VALUES ('room', 'bot', '2027-01-01 06:16:32.540209+00');
INSERT INTO public.channels (id, name, description, allowed_groups, suggested_prompts, override, package_id, last_message, last_message_agent_id, created_at, updated_at, deleted_at) VALUES ('room', 'Room', 'Talk.', '{all}', '{}', NULL, '172a1e64-674b-4890-b106-e539af2447b2', NULL, NULL, '2027-01-01 06:16:32.540209+00', '2027-01-01 06:16:32.540209+00', NULL);
INSERT INTO public.deployment_packages (id, tenant_id, source_path, checksum, loaded_at) VALUES ('172a1e64-674b-4890-b106-e539af2447b2', 'acme', '/package', '21d4d1f97efe15f6b766fb93579858f1f59c0a16b9ccdc7e90702540eee7e297', '2027-01-01 06:16:33.421011+00');
INSERT INTO public.plugin_grants (kind, ref, agent_id, granted_by, created_at, updated_at, granted_as) VALUES ('skill', 'edited', 'bot', 'tenant-package', '2027-01-01 06:16:32.540209+00', '2027-01-01 06:16:32.540209+00', NULL);
INSERT INTO public.plugin_grants (kind, ref, agent_id, granted_by, created_at, updated_at, granted_as) VALUES ('skill', 'plain', 'bot', 'tenant-package', '2027-01-01 06:16:32.540209+00', '2027-01-01 06:16:32.540209+00', NULL);
INSERT INTO public.plugin_grants (kind, ref, agent_id, granted_by, created_at, updated_at, granted_as) VALUES ('skill', 'taken-over', 'bot', 'tenant-package', '2027-01-01 06:16:32.540209+00', '2027-01-01 06:16:32.540209+00', NULL);
INSERT INTO public.plugin_grants (kind, ref, agent_id, granted_by, created_at, updated_at, granted_as) VALUES ('skill', 'edited', 'mine', 'person', '2027-01-01 06:16:32.605856+00', '2027-01-01 06:16:32.605856+00', NULL);
INSERT INTO public.seeder_blobs (sha256, content) VALUES ('6f06e9e968bab726f2f8a34ba4bfe7151ada3a00d7a9abf461b36830a229fdf9', '\x4669727374206e6f7465732e0a');
INSERT INTO public.seeder_blobs (sha256, content) VALUES ('77af89aea1a3be5bb0ed4f364357bde51d961eb470b8d397e132b486d86f2f70', '\x5365636f6e64206e6f7465732e0a');
INSERT INTO public.seeder_claims (kind, id, tenant, row_created) VALUES ('agent', 'bot', 'acme', '1798784192.540');
INSERT INTO public.seeder_claims (kind, id, tenant, row_created) VALUES ('agent', 'far', 'acme', '1798784192.540');
INSERT INTO public.seeder_claims (kind, id, tenant, row_created) VALUES ('channel', 'room', 'acme', '1798784192.540');
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at) OVERRIDING SYSTEM VALUE VALUES (1, 'bundled', 'acme', 1, 'created', '380e319feceadd6f94379dd1869f19081dac5008a507ce1bd3c7867e1fa3a474', 'bundled', 'About bundled.', 'Shipped.', '[]', '{"frontmatter":{"license":"MIT"},"files":{"references/notes.md":"6f06e9e968bab726f2f8a34ba4bfe7151ada3a00d7a9abf461b36830a229fdf9"}}', NULL, NULL, '2027-01-01 06:16:32.540209+00');
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at) OVERRIDING SYSTEM VALUE VALUES (2, 'disabled', 'acme', 1, 'created', '380e319feceadd6f94379dd1869f19081dac5008a507ce1bd3c7867e1fa3a474', 'Title disabled', 'About disabled.', 'Shipped.', '[]', '{}', NULL, NULL, '2027-01-01 06:16:32.540209+00');
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at) OVERRIDING SYSTEM VALUE VALUES (3, 'edited', 'acme', 1, 'created', '380e319feceadd6f94379dd1869f19081dac5008a507ce1bd3c7867e1fa3a474', 'Title edited', 'About edited.', 'Shipped.', '[]', '{}', NULL, NULL, '2027-01-01 06:16:32.540209+00');
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at) OVERRIDING SYSTEM VALUE VALUES (4, 'edited-unseen', 'acme', 1, 'created', '380e319feceadd6f94379dd1869f19081dac5008a507ce1bd3c7867e1fa3a474', 'Title edited-unseen', 'About edited-unseen.', 'Shipped.', '[]', '{}', NULL, NULL, '2027-01-01 06:16:32.540209+00');
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at) OVERRIDING SYSTEM VALUE VALUES (5, 'plain', 'acme', 1, 'created', '380e319feceadd6f94379dd1869f19081dac5008a507ce1bd3c7867e1fa3a474', 'Title plain', 'About plain.', 'First.', '["a/b"]', '{"categories":["a"]}', NULL, NULL, '2027-01-01 06:16:32.540209+00');
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at) OVERRIDING SYSTEM VALUE VALUES (6, 'retired', 'acme', 1, 'created', '380e319feceadd6f94379dd1869f19081dac5008a507ce1bd3c7867e1fa3a474', 'Title retired', 'About retired.', 'Shipped.', '[]', '{}', NULL, NULL, '2027-01-01 06:16:32.540209+00');
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at) OVERRIDING SYSTEM VALUE VALUES (7, 'taken-over', 'acme', 1, 'created', '380e319feceadd6f94379dd1869f19081dac5008a507ce1bd3c7867e1fa3a474', 'Title taken-over', 'About taken-over.', 'Shipped.', '[]', '{}', NULL, NULL, '2027-01-01 06:16:32.540209+00');
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at) OVERRIDING SYSTEM VALUE VALUES (8, 'edited', 'acme', 2, 'edited', NULL, 'Title edited', 'About edited.', 'Edited.', '[]', '{}', NULL, NULL, '2027-01-01 06:16:32.844886+00');
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at) OVERRIDING SYSTEM VALUE VALUES (9, 'disabled', 'acme', 2, 'edited', NULL, 'Title disabled', 'About disabled.', 'Edited.', '[]', '{}', NULL, NULL, '2027-01-01 06:16:32.844886+00');
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at) OVERRIDING SYSTEM VALUE VALUES (10, 'retired', 'acme', 2, 'edited', NULL, 'Title retired', 'About retired.', 'Edited.', '[]', '{}', NULL, NULL, '2027-01-01 06:16:32.844886+00');
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at) OVERRIDING SYSTEM VALUE VALUES (11, 'bundled', 'acme', 2, 'updated', 'ed8862f9889d3950cd088de595cd58a967f9cb6a98af65d8d5b5ef4aeda76a67', 'bundled', 'About bundled.', 'Shipped.', '[]', '{"frontmatter":{"license":"MIT"},"files":{"references/notes.md":"77af89aea1a3be5bb0ed4f364357bde51d961eb470b8d397e132b486d86f2f70"}}', NULL, NULL, '2027-01-01 06:16:32.844886+00');
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at) OVERRIDING SYSTEM VALUE VALUES (12, 'plain', 'acme', 2, 'updated', 'ed8862f9889d3950cd088de595cd58a967f9cb6a98af65d8d5b5ef4aeda76a67', 'Title plain', 'About plain.', 'Second.', '["a/b"]', '{"categories":["b"]}', NULL, NULL, '2027-01-01 06:16:32.844886+00');
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at) OVERRIDING SYSTEM VALUE VALUES (13, 'disabled', 'acme', 2, 'disabled', NULL, 'Title disabled', 'About disabled.', 'Edited.', '[]', '{}', '[{"kind":"skill","ref":"disabled","agent_id":"bot","granted_by":"tenant-package","created_at":"2027-01-01T06:16:32.540209+00:00","updated_at":"2027-01-01T06:16:32.540209+00:00","granted_as":null},{"kind":"skill","ref":"disabled","agent_id":"mine","granted_by":"person","created_at":"2027-01-01T06:16:32.607086+00:00","updated_at":"2027-01-01T06:16:32.607086+00:00","granted_as":null}]', '{"id": "disabled", "slug": "disabled", "origin": "catalogue", "enabled": false, "created_at": "2027-01-01T06:16:32.540209+00:00", "updated_at": "2027-01-01T06:16:32.540209+00:00", "installed_by": null, "owner_user_id": null}', '2027-01-01 06:16:33.053434+00');
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at) OVERRIDING SYSTEM VALUE VALUES (14, 'retired', 'acme', 2, 'retired', '21d4d1f97efe15f6b766fb93579858f1f59c0a16b9ccdc7e90702540eee7e297', 'Title retired', 'About retired.', 'Edited.', '[]', '{}', '[{"kind":"skill","ref":"retired","agent_id":"mine","granted_by":"person","created_at":"2027-01-01T06:16:32.607699+00:00","updated_at":"2027-01-01T06:16:32.607699+00:00","granted_as":null}]', '{"id": "retired", "slug": "retired", "origin": "catalogue", "enabled": false, "created_at": "2027-01-01T06:16:32.540209+00:00", "updated_at": "2027-01-01T06:16:32.540209+00:00", "installed_by": null, "owner_user_id": null}', '2027-01-01 06:16:33.421011+00');
INSERT INTO public.seeder_migrations (number, applied_at) VALUES (1, '2027-01-01 06:16:32.540209+00');
INSERT INTO public.seeder_migrations (number, applied_at) VALUES (2, '2027-01-01 06:16:32.540209+00');
INSERT INTO public.seeder_migrations (number, applied_at) VALUES (3, '2027-01-01 06:16:32.540209+00');
INSERT INTO public.seeder_push_agents (tenant, remote_id) VALUES ('acme', 'agent_1');
INSERT INTO public.seeder_push_copies (mark, tenant, slug, workspace, content_hash, remote_id, version_id, deleted, pushed_at) VALUES ('0123456789abcdef', 'acme', 'plain', 'wrkspc_1', '0000000000000000000000000000000000000000000000000000000000000000', 'skill_1', 'version_1', false, '2027-01-01 06:16:33.521343+00');
INSERT INTO public.seeder_runs (id, tenant, checksum, outcome, counts, seeder_version, at) OVERRIDING SYSTEM VALUE VALUES (1, 'acme', '380e319feceadd6f94379dd1869f19081dac5008a507ce1bd3c7867e1fa3a474', 'seeded', '{"tenant_create":1,"skill_create":7,"agent_create":2,"grant_create":4,"channel_create":1}', '0.1.0', '2027-01-01 06:16:32.540209+00');
INSERT INTO public.seeder_runs (id, tenant, checksum, outcome, counts, seeder_version, at) OVERRIDING SYSTEM VALUE VALUES (2, 'acme', 'ed8862f9889d3950cd088de595cd58a967f9cb6a98af65d8d5b5ef4aeda76a67', 'seeded', '{"tenant_move":1,"skill_update":2,"agent_hide":1,"channel_update":1}', '0.1.0', '2027-01-01 06:16:32.844886+00');
INSERT INTO public.seeder_runs (id, tenant, checksum, outcome, counts, seeder_version, at) OVERRIDING SYSTEM VALUE VALUES (3, 'acme', 'ed8862f9889d3950cd088de595cd58a967f9cb6a98af65d8d5b5ef4aeda76a67', 'disabled', '{"skill_disable":1,"grant_withdraw":2}', '0.1.0', '2027-01-01 06:16:33.053434+00');
INSERT INTO public.seeder_runs (id, tenant, checksum, outcome, counts, seeder_version, at) OVERRIDING SYSTEM VALUE VALUES (4, 'acme', '21d4d1f97efe15f6b766fb93579858f1f59c0a16b9ccdc7e90702540eee7e297', 'seeded', '{"skill_update":1,"skill_retire":1,"grant_withdraw":1}', '0.1.0', '2027-01-01 06:16:33.421011+00');
INSERT INTO public.seeder_skills (slug, tenant, status, shipped, source, row_created, version, version_digest, shipped_digest, extras, saved_grants) VALUES ('bundled', 'acme', 'live', true, 'skills/', '1798784192.540', 2, 'd6a2c588e4a891fca0f739a5554d8eb5', '08a0c4e2546940f4225f8f138b5aac63', '{"frontmatter":{"license":"MIT"},"files":{"references/notes.md":"77af89aea1a3be5bb0ed4f364357bde51d961eb470b8d397e132b486d86f2f70"}}', NULL);
INSERT INTO public.seeder_skills (slug, tenant, status, shipped, source, row_created, version, version_digest, shipped_digest, extras, saved_grants) VALUES ('edited-unseen', 'acme', 'live', true, 'skills.yaml', '1798784192.540', 1, '78c4b206d6b8aa1030b9be36e851fa6f', 'c14bcee2aab0c2a4c41dc2055cfa8291', '{}', NULL);
INSERT INTO public.seeder_skills (slug, tenant, status, shipped, source, row_created, version, version_digest, shipped_digest, extras, saved_grants) VALUES ('edited', 'acme', 'live', true, 'skills.yaml', '1798784192.540', 2, '6e7b3f71a7a6528afc78286b7b67b38f', 'b8022ad49868cf9f2979519e34e8c69e', '{}', NULL);
INSERT INTO public.seeder_skills (slug, tenant, status, shipped, source, row_created, version, version_digest, shipped_digest, extras, saved_grants) VALUES ('taken-over', 'acme', 'live', true, 'skills.yaml', '1798784192.540', 1, '94bcb8a8842e592aa2d135aa0cb9d552', '3d6db62690a7e3bc2b815db8249a2ef8', '{}', NULL);
INSERT INTO public.seeder_skills (slug, tenant, status, shipped, source, row_created, version, version_digest, shipped_digest, extras, saved_grants) VALUES ('disabled', 'acme', 'disabled', true, 'skills.yaml', '1798784192.540', 2, '2ac89c65007a95bbf4b9e39b3eea29c2', '2821f27fffcad93263da13e5534d2a7e', '{}', '[{"kind":"skill","ref":"disabled","agent_id":"bot","granted_by":"tenant-package","created_at":"2027-01-01T06:16:32.540209+00:00","updated_at":"2027-01-01T06:16:32.540209+00:00","granted_as":null},{"kind":"skill","ref":"disabled","agent_id":"mine","granted_by":"person","created_at":"2027-01-01T06:16:32.607086+00:00","updated_at":"2027-01-01T06:16:32.607086+00:00","granted_as":null}]');
INSERT INTO public.seeder_skills (slug, tenant, status, shipped, source, row_created, version, version_digest, shipped_digest, extras, saved_grants) VALUES ('plain', 'acme', 'live', true, 'skills.yaml', '1798784192.540', 2, 'cb023556ee0fd07774ac76dfc7a07a9f', 'fddefbd1ea111e4fcc8a2ce557ec2e50', '{"categories":["c"]}', NULL);
INSERT INTO public.seeder_skills (slug, tenant, status, shipped, source, row_created, version, version_digest, shipped_digest, extras, saved_grants) VALUES ('retired', 'acme', 'retired', false, 'skills.yaml', '1798784192.540', 2, '210635bd1ca84dc46b995c8638355b70', '0933783f2e263796058e3776f403513d', '{}', '[{"kind":"skill","ref":"retired","agent_id":"mine","granted_by":"person","created_at":"2027-01-01T06:16:32.607699+00:00","updated_at":"2027-01-01T06:16:32.607699+00:00","granted_as":null}]');
INSERT INTO public.seeder_tenants (tenant, checksum, fingerprint, watched_tenants, watched_slugs, watched_agents, watched_channels, notices, referenced, moved_to) VALUES ('pilot', NULL, NULL, '{pilot}', '{bundled,disabled,edited,edited-unseen,plain,retired,taken,taken-over}', '{bot,far}', '{room}', '[["skill","taken","skipped","a person has taken it"]]', '{}', 'acme');
INSERT INTO public.seeder_tenants (tenant, checksum, fingerprint, watched_tenants, watched_slugs, watched_agents, watched_channels, notices, referenced, moved_to) VALUES ('acme', '21d4d1f97efe15f6b766fb93579858f1f59c0a16b9ccdc7e90702540eee7e297', 712786073126946563, '{acme,pilot}', '{bundled,disabled,edited,edited-unseen,plain,retired,taken,taken-over}', '{bot,far}', '{room}', '[["agent","far","left_out","its endpoint is blank"],["skill","disabled","disabled","it stays retracted until ''seeder enable''"],["skill","edited","edited","its text was edited in the application, and the edit stays"],["skill","taken","skipped","a person has taken it"],["skill","taken-over","skipped","an administrator has taken it over"]]', '{}', NULL);
INSERT INTO public.seeder_usage (tenant, slug, reads, last_read) VALUES ('acme', 'plain', 3, '2027-01-01 06:16:33.479461+00');
INSERT INTO public.seeder_usage_runs (run, tenant, agent, slugs, last_read) VALUES ('ticket-1', 'acme', 'bot', '{plain}', '2027-01-01 06:16:33.479461+00');
INSERT INTO public.skill_tools (skill_id, ref, declared_by, created_at) VALUES ('plain', 'a/b', NULL, '2027-01-01 06:16:32.540209+00');
INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at, enabled) VALUES ('taken', 'taken', 'person', 'Own taken', 'Own summary.', 'Mine.', 'yours', NULL, '2027-01-01 06:16:32.205614+00', '2027-01-01 06:16:32.205614+00', true);
INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at, enabled) VALUES ('bundled', 'bundled', NULL, 'bundled', 'About bundled.', 'Shipped.', 'catalogue', NULL, '2027-01-01 06:16:32.540209+00', '2027-01-01 06:16:32.540209+00', true);
INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at, enabled) VALUES ('edited', 'edited', NULL, 'Title edited', 'About edited.', 'Edited.', 'catalogue', NULL, '2027-01-01 06:16:32.540209+00', '2027-01-01 06:16:32.540209+00', true);
INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at, enabled) VALUES ('taken-over', 'taken-over', NULL, 'Title taken-over', 'About taken-over.', 'Edited.', 'yours', NULL, '2027-01-01 06:16:32.540209+00', '2027-01-01 06:16:32.540209+00', true);
INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at, enabled) VALUES ('plain', 'plain', NULL, 'Title plain', 'About plain.', 'Second.', 'catalogue', NULL, '2027-01-01 06:16:32.540209+00', '2027-01-01 06:16:32.844886+00', true);
INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at, enabled) VALUES ('edited-unseen', 'edited-unseen', NULL, 'Title edited-unseen', 'About edited-unseen.', 'Edited.', 'catalogue', NULL, '2027-01-01 06:16:32.540209+00', '2027-01-01 06:16:32.540209+00', true);
INSERT INTO public.users (id) VALUES ('person');
INSERT INTO public.users (id) VALUES ('admin');
SELECT pg_catalog.setval('public.seeder_history_id_seq', 14, true);
SELECT pg_catalog.setval('public.seeder_runs_id_seq', 4, true);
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
