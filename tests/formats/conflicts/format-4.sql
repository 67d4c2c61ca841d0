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

INSERT INTO public.agent_profiles (agent_id, title, role_description, avatar_seed, visibility, owner_user_id, callback_token_hash, deleted_at, created_at, updated_at, isolated) VALUES ('bot', 'Title', 'Helps.', 'bot', 'public', NULL, NULL, NULL, '2027-01-02 19:38:49.394698+00', '2027-01-02 19:38:49.394698+00', false);

INSERT INTO public.agents (id, name, type, configuration, override, package_id, created_at, updated_at) VALUES ('bot', 'Bot', 'built_in', '{"systemPrompt": "Check the order first.\n\nRefund within 14 days.\n\nAsk for the receipt.\n\nNever refund in coins.\n"}', NULL, 'fdec04e9-f9c7-48f8-87ed-8167ec05ef25', '2027-01-02 19:38:49.394698+00', '2027-01-02 19:38:50.162998+00');

INSERT INTO public.deployment_packages (id, tenant_id, source_path, checksum, loaded_at) VALUES ('fdec04e9-f9c7-48f8-87ed-8167ec05ef25', 'acme', '/package', '3cef3d51bbf1f3d4912ae713c04fd17faf319864258e809614dee6bb13186349', '2027-01-02 19:38:50.900364+00');

INSERT INTO public.plugin_grants (kind, ref, agent_id, granted_by, created_at, updated_at, granted_as) VALUES ('skill', 'conflict', 'bot', 'tenant-package', '2027-01-02 19:38:49.394698+00', '2027-01-02 19:38:49.394698+00', NULL);
INSERT INTO public.plugin_grants (kind, ref, agent_id, granted_by, created_at, updated_at, granted_as) VALUES ('skill', 'taken-over', 'bot', 'tenant-package', '2027-01-02 19:38:49.394698+00', '2027-01-02 19:38:49.394698+00', NULL);

INSERT INTO public.seeder_claims (kind, id, tenant, row_created, state, saved_members, unconverted) VALUES ('agent', 'bot', 'acme', '1798918729.395', '{"package":{"name":"Bot","type":"built_in","title":"Title","role_description":"Helps.","avatar_seed":"bot","systemPrompt":"Check the order first.\n\nRefund within 14 days.\n\nAsk for the receipt.\n\nNever refund in coins.\n","endpoint":null,"remoteAgentId":null},"once_shipped":{"systemPrompt":["c279c289cceb1a573297eebcae52b776"]},"once_edited":{"systemPrompt":["867af69e0718ee4100158ebcc0c3d3cc"]},"version":3,"listing":"shipped","declared_in":{"path":"agents.yaml","layers":[],"included":false},"edits":{"systemPrompt":{"value":"Check the order first.\n\nRefund within 45 days.\n\nAsk for the receipt.\n\nNever refund in cash.\n","ancestor":"Check the order first.\n\nRefund within 30 days.\n\nAsk for the receipt.\n\nNever refund in cash.\n"}}}', '[]', NULL);

INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (1, 'disabled', 'acme', 1, 'created', '5bf2745786e757a86e2967e7e665d7a3179f2d20544af9b28813cc235af38f05', 'Title', 'Summary.', 'Check the order first.

Refund within 30 days.

Ask for the receipt.

Never refund in cash.
', '[]', '{}', NULL, NULL, '2027-01-02 19:38:49.394698+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (2, 'rolled-back', 'acme', 1, 'created', '5bf2745786e757a86e2967e7e665d7a3179f2d20544af9b28813cc235af38f05', 'Title', 'Summary.', 'Check the order first.

Refund within 30 days.

Ask for the receipt.

Never refund in cash.
', '[]', '{}', NULL, NULL, '2027-01-02 19:38:49.394698+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (3, 'agent/bot', 'acme', 1, 'created', '5bf2745786e757a86e2967e7e665d7a3179f2d20544af9b28813cc235af38f05', NULL, '', '', '[]', '{}', NULL, NULL, '2027-01-02 19:38:49.394698+00', '{"name":"Bot","type":"built_in","title":"Title","role_description":"Helps.","avatar_seed":"bot","systemPrompt":"Check the order first.\n\nRefund within 30 days.\n\nAsk for the receipt.\n\nNever refund in cash.\n","endpoint":null,"remoteAgentId":null}', NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (4, 'conflict', 'acme', 1, 'created', '5bf2745786e757a86e2967e7e665d7a3179f2d20544af9b28813cc235af38f05', 'Title', 'Summary.', 'Check the order first.

Refund within 30 days.

Ask for the receipt.

Never refund in cash.
', '[]', '{}', NULL, NULL, '2027-01-02 19:38:49.394698+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (5, 'revived', 'acme', 1, 'created', '5bf2745786e757a86e2967e7e665d7a3179f2d20544af9b28813cc235af38f05', 'Title', 'Summary.', 'Check the order first.

Refund within 30 days.

Ask for the receipt.

Never refund in cash.
', '[]', '{}', NULL, NULL, '2027-01-02 19:38:49.394698+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (6, 'undone', 'acme', 1, 'created', '5bf2745786e757a86e2967e7e665d7a3179f2d20544af9b28813cc235af38f05', 'Title', 'Summary.', 'Check the order first.

Refund within 30 days.

Ask for the receipt.

Never refund in cash.
', '[]', '{}', NULL, NULL, '2027-01-02 19:38:49.394698+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (7, 'displaced', 'acme', 1, 'created', '5bf2745786e757a86e2967e7e665d7a3179f2d20544af9b28813cc235af38f05', 'Title', 'Summary.', 'Check the order first.

Refund within 30 days.

Ask for the receipt.

Never refund in cash.
', '[]', '{}', NULL, NULL, '2027-01-02 19:38:49.394698+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (9, 'disabled', 'acme', 2, 'edited', NULL, 'Title', 'Summary.', 'Check the order first.

Refund within 45 days.

Ask for the receipt.

Never refund in cash.', '[]', '{}', NULL, NULL, '2027-01-02 19:38:49.895374+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (10, 'disabled', 'acme', 2, 'disabled', NULL, 'Title', 'Summary.', 'Check the order first.

Refund within 45 days.

Ask for the receipt.

Never refund in cash.', '[]', '{}', '[{"kind":"skill","ref":"disabled","agent_id":"bot","granted_by":"tenant-package","created_at":"2027-01-02T19:38:49.394698+00:00","updated_at":"2027-01-02T19:38:49.394698+00:00","granted_as":null}]', '{"id": "disabled", "slug": "disabled", "origin": "yours", "created_at": "2027-01-02T19:38:49.394698+00:00", "updated_at": "2027-01-02T19:38:49.394698+00:00", "installed_by": null, "owner_user_id": null, "seeder_tool_rows": null}', '2027-01-02 19:38:49.895374+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (11, 'agent/bot', 'acme', 2, 'edited', NULL, NULL, '', '', '[]', '{}', NULL, NULL, '2027-01-02 19:38:49.895374+00', '{"name":"Bot","type":"built_in","title":"Title","role_description":"Helps.","avatar_seed":"bot","systemPrompt":"Check the order first.\n\nRefund within 45 days.\n\nAsk for the receipt.\n\nNever refund in cash.\n","endpoint":null,"remoteAgentId":null}', NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (12, 'conflict', 'acme', 2, 'edited', NULL, 'Title', 'Summary.', 'Check the order first.

Refund within 45 days.

Ask for the receipt.

Never refund in cash.', '[]', '{}', NULL, NULL, '2027-01-02 19:38:50.162998+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (13, 'displaced', 'acme', 2, 'edited', NULL, 'Title', 'Summary.', 'Check the order first.

Refund within 45 days.

Ask for the receipt.

Never refund in cash.', '[]', '{}', NULL, NULL, '2027-01-02 19:38:50.162998+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (14, 'displaced', 'acme', 3, 'updated', '30d465940daf8065662a575af79eb98a401c26848e7d7568da6d3d8f3202a6c9', 'Title', 'Summary.', 'Check the order first.

Refund within 14 days.

Ask for the receipt.

Never refund in coins.
', '[]', '{}', NULL, NULL, '2027-01-02 19:38:50.162998+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (15, 'revived', 'acme', 2, 'updated', '30d465940daf8065662a575af79eb98a401c26848e7d7568da6d3d8f3202a6c9', 'Title', 'Summary.', 'Check the order first.

Refund within 30 days.

Ask for the receipt.

Never refund in cash.

Pay twice if they complain.
', '[]', '{}', NULL, NULL, '2027-01-02 19:38:50.162998+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (16, 'rolled-back', 'acme', 2, 'updated', '30d465940daf8065662a575af79eb98a401c26848e7d7568da6d3d8f3202a6c9', 'Title', 'Summary.', 'Check the order first.

Refund within 30 days.

Ask for the receipt.

Never refund in cash.

Pay twice if they complain.
', '[]', '{}', NULL, NULL, '2027-01-02 19:38:50.162998+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (17, 'undone', 'acme', 2, 'updated', '30d465940daf8065662a575af79eb98a401c26848e7d7568da6d3d8f3202a6c9', 'Title', 'Summary.', 'Check the order first.

Refund within 14 days.

Ask for the receipt.

Never refund in coins.
', '[]', '{}', NULL, NULL, '2027-01-02 19:38:50.162998+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (18, 'agent/bot', 'acme', 3, 'updated', '30d465940daf8065662a575af79eb98a401c26848e7d7568da6d3d8f3202a6c9', NULL, '', '', '[]', '{}', NULL, NULL, '2027-01-02 19:38:50.162998+00', '{"name":"Bot","type":"built_in","title":"Title","role_description":"Helps.","avatar_seed":"bot","systemPrompt":"Check the order first.\n\nRefund within 14 days.\n\nAsk for the receipt.\n\nNever refund in coins.\n","endpoint":null,"remoteAgentId":null}', NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (19, 'taken-over', 'acme', 1, 'adopted', NULL, 'Title', 'Summary.', 'Check the order first.

Refund within 30 days.

Ask for the invoice.

Never refund in cash.', '[]', '{}', NULL, NULL, '2027-01-02 19:38:50.162998+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (20, 'revived', 'acme', 3, 'edited', NULL, 'Title', 'Summary.', 'Check the order first.

Refund within 45 days.

Ask for the receipt.

Never refund in cash.

Pay twice if they complain.', '[]', '{}', NULL, NULL, '2027-01-02 19:38:50.592158+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (21, 'revived', 'acme', 4, 'merged', '356e1a93ba6a20b587a199136852790348b8ac442da18033b4d8847b6fd9e94c', 'Title', 'Summary.', 'Check the order first.

Refund within 45 days.

Ask for the receipt.

Never refund in cash.
', '[]', '{}', NULL, NULL, '2027-01-02 19:38:50.592158+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (22, 'rolled-back', 'acme', 3, 'edited', NULL, 'Title', 'Summary.', 'Check the order first.

Refund within 45 days.

Ask for the receipt.

Never refund in cash.

Pay twice if they complain.', '[]', '{}', NULL, NULL, '2027-01-02 19:38:50.592158+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (23, 'rolled-back', 'acme', 4, 'merged', '356e1a93ba6a20b587a199136852790348b8ac442da18033b4d8847b6fd9e94c', 'Title', 'Summary.', 'Check the order first.

Refund within 45 days.

Ask for the receipt.

Never refund in cash.
', '[]', '{}', NULL, NULL, '2027-01-02 19:38:50.592158+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (24, 'undone', 'acme', 3, 'edited', NULL, 'Title', 'Summary.', 'Check the order first.

Refund within 30 days.

Ask for the receipt.

Never refund in cash.', '[]', '{}', NULL, NULL, '2027-01-02 19:38:50.592158+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (25, 'revived', 'acme', 5, 'merged', '3cef3d51bbf1f3d4912ae713c04fd17faf319864258e809614dee6bb13186349', 'Title', 'Summary.', 'Check the order first.

Refund within 45 days.

Ask for the receipt.

Never refund in cash.

Pay twice if they complain.', '[]', '{}', NULL, NULL, '2027-01-02 19:38:50.900364+00', NULL, NULL);

INSERT INTO public.seeder_migrations (number, applied_at) VALUES (1, '2027-01-02 19:38:49.394698+00');
INSERT INTO public.seeder_migrations (number, applied_at) VALUES (2, '2027-01-02 19:38:49.394698+00');
INSERT INTO public.seeder_migrations (number, applied_at) VALUES (3, '2027-01-02 19:38:49.394698+00');
INSERT INTO public.seeder_migrations (number, applied_at) VALUES (4, '2027-01-02 19:38:49.394698+00');
INSERT INTO public.seeder_migrations (number, applied_at) VALUES (5, '2027-01-02 19:38:49.394698+00');
INSERT INTO public.seeder_migrations (number, applied_at) VALUES (6, '2027-01-02 19:38:49.394698+00');

INSERT INTO public.seeder_runs (id, tenant, checksum, outcome, counts, seeder_version, at, release, revision, role, host, reason, format) OVERRIDING SYSTEM VALUE VALUES (1, 'acme', '5bf2745786e757a86e2967e7e665d7a3179f2d20544af9b28813cc235af38f05', 'seeded', '{"tenant_create":1,"skill_create":7,"agent_create":1,"grant_create":3}', '0.4.0', '2027-01-02 19:38:49.394698+00', NULL, NULL, 'postgres', 'web-1', NULL, 4);
INSERT INTO public.seeder_runs (id, tenant, checksum, outcome, counts, seeder_version, at, release, revision, role, host, reason, format) OVERRIDING SYSTEM VALUE VALUES (2, 'acme', '5bf2745786e757a86e2967e7e665d7a3179f2d20544af9b28813cc235af38f05', 'disabled', '{"skill_disable":1,"grant_withdraw":1}', '0.4.0', '2027-01-02 19:38:49.895374+00', NULL, NULL, 'postgres', 'web-1', NULL, 4);
INSERT INTO public.seeder_runs (id, tenant, checksum, outcome, counts, seeder_version, at, release, revision, role, host, reason, format) OVERRIDING SYSTEM VALUE VALUES (3, 'acme', '30d465940daf8065662a575af79eb98a401c26848e7d7568da6d3d8f3202a6c9', 'seeded', '{"skill_update":4,"skill_adopt":1,"agent_update":1}', '0.4.0', '2027-01-02 19:38:50.162998+00', NULL, NULL, 'postgres', 'web-1', NULL, 4);
INSERT INTO public.seeder_runs (id, tenant, checksum, outcome, counts, seeder_version, at, release, revision, role, host, reason, format) OVERRIDING SYSTEM VALUE VALUES (4, 'acme', '356e1a93ba6a20b587a199136852790348b8ac442da18033b4d8847b6fd9e94c', 'seeded', '{"skill_update":3}', '0.4.0', '2027-01-02 19:38:50.592158+00', NULL, NULL, 'postgres', 'web-1', NULL, 4);
INSERT INTO public.seeder_runs (id, tenant, checksum, outcome, counts, seeder_version, at, release, revision, role, host, reason, format) OVERRIDING SYSTEM VALUE VALUES (5, 'acme', '3cef3d51bbf1f3d4912ae713c04fd17faf319864258e809614dee6bb13186349', 'seeded', '{"skill_update":1}', '0.4.0', '2027-01-02 19:38:50.900364+00', NULL, NULL, 'postgres', 'web-1', NULL, 4);

INSERT INTO public.seeder_skills (slug, tenant, status, row_created, extras, saved_grants, renamed_to, state, unconverted, holds_slug, entry_digest, row_fingerprint) VALUES ('conflict', 'acme', 'live', '1798918729.395', '{}', NULL, NULL, '{"package":{"title":"Title","summary":"Summary.","instructions":"Check the order first.\n\nRefund within 14 days.\n\nAsk for the receipt.\n\nNever refund in coins.\n","tools":[],"extras":{},"grants":["bot"]},"origin":"yours","once_shipped":{"instructions":["c279c289cceb1a573297eebcae52b776"]},"once_edited":{"instructions":["867af69e0718ee4100158ebcc0c3d3cc"]},"version":2,"listing":"shipped","declared_in":{"path":"skills.yaml","layers":[],"included":false},"row":{"instructions":"Check the order first.\n\nRefund within 45 days.\n\nAsk for the receipt.\n\nNever refund in cash."},"edits":{"instructions":{"value":"Check the order first.\n\nRefund within 45 days.\n\nAsk for the receipt.\n\nNever refund in cash.","ancestor":"Check the order first.\n\nRefund within 30 days.\n\nAsk for the receipt.\n\nNever refund in cash.\n"}}}', NULL, true, NULL, NULL);
INSERT INTO public.seeder_skills (slug, tenant, status, row_created, extras, saved_grants, renamed_to, state, unconverted, holds_slug, entry_digest, row_fingerprint) VALUES ('taken-over', 'acme', 'live', '1798918729.395', '{}', NULL, NULL, '{"package":{"title":"Title","summary":"Summary.","instructions":"Check the order first.\n\nRefund within 14 days.\n\nAsk for the receipt.\n\nNever refund in coins.\n","tools":[],"extras":{},"grants":["bot"]},"origin":"yours","once_shipped":{"instructions":["c279c289cceb1a573297eebcae52b776"]},"once_edited":{"instructions":["8d396ae427c111ae9d3c3ee65f8304a5"]},"version":1,"listing":"shipped","declared_in":{"path":"skills.yaml","layers":[],"included":false},"row":{"instructions":"Check the order first.\n\nRefund within 30 days.\n\nAsk for the invoice.\n\nNever refund in cash."},"edits":{"instructions":{"value":"Check the order first.\n\nRefund within 30 days.\n\nAsk for the invoice.\n\nNever refund in cash."}}}', NULL, true, NULL, NULL);
INSERT INTO public.seeder_skills (slug, tenant, status, row_created, extras, saved_grants, renamed_to, state, unconverted, holds_slug, entry_digest, row_fingerprint) VALUES ('displaced', 'acme', 'live', '1798918729.395', '{}', NULL, NULL, '{"package":{"title":"Title","summary":"Summary.","instructions":"Check the order first.\n\nRefund within 14 days.\n\nAsk for the receipt.\n\nNever refund in coins.\n","tools":[],"extras":{},"grants":[]},"once_shipped":{"instructions":["c279c289cceb1a573297eebcae52b776"]},"once_edited":{"instructions":["867af69e0718ee4100158ebcc0c3d3cc"]},"version":3,"listing":"shipped","declared_in":{"path":"skills.yaml","layers":[],"included":false},"edits":{"instructions":{"value":"Check the order first.\n\nRefund within 45 days.\n\nAsk for the receipt.\n\nNever refund in cash.","ancestor":"Check the order first.\n\nRefund within 30 days.\n\nAsk for the receipt.\n\nNever refund in cash.\n"}}}', NULL, true, NULL, NULL);
INSERT INTO public.seeder_skills (slug, tenant, status, row_created, extras, saved_grants, renamed_to, state, unconverted, holds_slug, entry_digest, row_fingerprint) VALUES ('rolled-back', 'acme', 'live', '1798918729.395', '{}', NULL, NULL, '{"package":{"title":"Title","summary":"Summary.","instructions":"Check the order first.\n\nRefund within 30 days.\n\nAsk for the receipt.\n\nNever refund in cash.\n","tools":[],"extras":{},"grants":[]},"origin":"yours","once_shipped":{"instructions":["87c0c5abc62cf36f7d2a1f8f6cc54329","c279c289cceb1a573297eebcae52b776"]},"once_edited":{"instructions":["867af69e0718ee4100158ebcc0c3d3cc","8bf93597652f4cd860aaa136b46229fc"]},"version":4,"listing":"shipped","declared_in":{"path":"skills.yaml","layers":[],"included":false},"row":{"instructions":"Check the order first.\n\nRefund within 45 days.\n\nAsk for the receipt.\n\nNever refund in cash.\n"},"edits":{"instructions":{"value":"Check the order first.\n\nRefund within 45 days.\n\nAsk for the receipt.\n\nNever refund in cash.\n\nPay twice if they complain.","ancestor":"Check the order first.\n\nRefund within 30 days.\n\nAsk for the receipt.\n\nNever refund in cash.\n\nPay twice if they complain.\n"}}}', NULL, true, NULL, NULL);
INSERT INTO public.seeder_skills (slug, tenant, status, row_created, extras, saved_grants, renamed_to, state, unconverted, holds_slug, entry_digest, row_fingerprint) VALUES ('undone', 'acme', 'live', '1798918729.395', '{}', NULL, NULL, '{"package":{"title":"Title","summary":"Summary.","instructions":"Check the order first.\n\nRefund within 30 days.\n\nAsk for the receipt.\n\nNever refund in cash.\n","tools":[],"extras":{},"grants":[]},"origin":"yours","once_shipped":{"instructions":["c279c289cceb1a573297eebcae52b776","ee208612487c911002529886c6f7aff7"]},"once_edited":{"instructions":["c279c289cceb1a573297eebcae52b776"]},"version":3,"listing":"shipped","declared_in":{"path":"skills.yaml","layers":[],"included":false},"edits":{"instructions":{"value":"Check the order first.\n\nRefund within 30 days.\n\nAsk for the receipt.\n\nNever refund in cash.","ancestor":"Check the order first.\n\nRefund within 14 days.\n\nAsk for the receipt.\n\nNever refund in coins.\n"}}}', NULL, true, NULL, NULL);
INSERT INTO public.seeder_skills (slug, tenant, status, row_created, extras, saved_grants, renamed_to, state, unconverted, holds_slug, entry_digest, row_fingerprint) VALUES ('revived', 'acme', 'live', '1798918729.395', '{}', NULL, NULL, '{"package":{"title":"Title","summary":"Summary.","instructions":"Check the order first.\n\nRefund within 14 days.\n\nAsk for the receipt.\n\nNever refund in coins.\n","tools":[],"extras":{},"grants":[]},"origin":"yours","once_shipped":{"instructions":["87c0c5abc62cf36f7d2a1f8f6cc54329","c279c289cceb1a573297eebcae52b776"]},"once_edited":{"instructions":["867af69e0718ee4100158ebcc0c3d3cc","8bf93597652f4cd860aaa136b46229fc"]},"version":5,"listing":"shipped","declared_in":{"path":"skills.yaml","layers":[],"included":false},"row":{"instructions":"Check the order first.\n\nRefund within 45 days.\n\nAsk for the receipt.\n\nNever refund in cash.\n\nPay twice if they complain."},"edits":{"instructions":{"value":"Check the order first.\n\nRefund within 45 days.\n\nAsk for the receipt.\n\nNever refund in cash.\n\nPay twice if they complain.","ancestor":"Check the order first.\n\nRefund within 30 days.\n\nAsk for the receipt.\n\nNever refund in cash.\n\nPay twice if they complain.\n"}}}', NULL, true, NULL, NULL);
INSERT INTO public.seeder_skills (slug, tenant, status, row_created, extras, saved_grants, renamed_to, state, unconverted, holds_slug, entry_digest, row_fingerprint) VALUES ('disabled', 'acme', 'disabled', '1798918729.395', '{}', '[{"kind":"skill","ref":"disabled","agent_id":"bot","granted_by":"tenant-package","created_at":"2027-01-02T19:38:49.394698+00:00","updated_at":"2027-01-02T19:38:49.394698+00:00","granted_as":null,"seeder_agent_created":"1798918729.395"}]', NULL, '{"package":{"title":"Title","summary":"Summary.","instructions":"Check the order first.\n\nRefund within 14 days.\n\nAsk for the receipt.\n\nNever refund in coins.\n","tools":[],"extras":{},"grants":["bot"]},"origin":"yours","once_shipped":{"instructions":["c279c289cceb1a573297eebcae52b776"]},"once_edited":{"instructions":["867af69e0718ee4100158ebcc0c3d3cc"]},"version":2,"listing":"shipped","declared_in":{"path":"skills.yaml","layers":[],"included":false},"row":{"instructions":"Check the order first.\n\nRefund within 45 days.\n\nAsk for the receipt.\n\nNever refund in cash.","grants":[]},"edits":{"instructions":{"value":"Check the order first.\n\nRefund within 45 days.\n\nAsk for the receipt.\n\nNever refund in cash.","ancestor":"Check the order first.\n\nRefund within 30 days.\n\nAsk for the receipt.\n\nNever refund in cash.\n"}}}', NULL, true, NULL, NULL);

INSERT INTO public.seeder_tenants (tenant, checksum, fingerprint, watched_tenants, watched_slugs, watched_agents, watched_channels, notices, referenced, moved_to, release, unconverted, state, seeder_version, package_xmin) VALUES ('acme', '3cef3d51bbf1f3d4912ae713c04fd17faf319864258e809614dee6bb13186349', -22049751544551634407, '{acme}', '{conflict,disabled,displaced,revived,rolled-back,taken-over,undone}', '{bot,fleet,policy,policy-dry-run,policy-translate}', '{}', '[["skill","conflict","skipped","conflict in its instructions: the administrator has \"Refund within 45 days.\" and the package \"Refund within 14 days.\"; put the wanted text into the package, by hand or with `seeder export /package/v4 --only conflict --prefer-database --tenant acme`, and deploy it; if the conflict still stands, `seeder revert conflict --tenant acme` discards the skill''s edits"],["skill","disabled","disabled","it stays out until ''seeder enable''"],["skill","revived","skipped","conflict in its instructions: the administrator has \"Refund within 45 days.\" and the package \"Refund within 14 days.\"; put the wanted text into the package, by hand or with `seeder export /package/v4 --only revived --prefer-database --tenant acme`, and deploy it; if the conflict still stands, `seeder revert revived --tenant acme` discards the skill''s edits"],["skill","rolled-back","edited","the application''s edit to its instructions stays"],["skill","taken-over","skipped","conflict in its instructions: the administrator has \"Refund within 30 days.\" and the package \"Refund within 14 days.\", the administrator has \"Ask for the invoice.\" and the package \"Ask for the receipt.\", the administrator has \"Never refund in cash.\" and the package \"Never refund in coins.\"; put the wanted text into the package, by hand or with `seeder export /package/v4 --only taken-over --prefer-database --tenant acme`, and deploy it; if the conflict still stands, `seeder revert taken-over --tenant acme` discards the skill''s edits"]]', '{}', NULL, NULL, NULL, '{"patched":[],"skills_only":false,"skipped":[],"left_out":[],"missing":[]}', '0.4.0', '911');

INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at) VALUES ('conflict', 'conflict', NULL, 'Title', 'Summary.', 'Check the order first.

Refund within 45 days.

Ask for the receipt.

Never refund in cash.', 'yours', NULL, '2027-01-02 19:38:49.394698+00', '2027-01-02 19:38:49.394698+00');
INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at) VALUES ('taken-over', 'taken-over', NULL, 'Title', 'Summary.', 'Check the order first.

Refund within 30 days.

Ask for the invoice.

Never refund in cash.', 'yours', NULL, '2027-01-02 19:38:49.394698+00', '2027-01-02 19:38:49.394698+00');
INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at) VALUES ('displaced', 'displaced', NULL, 'Title', 'Summary.', 'Check the order first.

Refund within 14 days.

Ask for the receipt.

Never refund in coins.
', 'catalogue', NULL, '2027-01-02 19:38:49.394698+00', '2027-01-02 19:38:50.162998+00');
INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at) VALUES ('rolled-back', 'rolled-back', NULL, 'Title', 'Summary.', 'Check the order first.

Refund within 45 days.

Ask for the receipt.

Never refund in cash.
', 'yours', NULL, '2027-01-02 19:38:49.394698+00', '2027-01-02 19:38:50.592158+00');
INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at) VALUES ('undone', 'undone', NULL, 'Title', 'Summary.', 'Check the order first.

Refund within 30 days.

Ask for the receipt.

Never refund in cash.
', 'yours', NULL, '2027-01-02 19:38:49.394698+00', '2027-01-02 19:38:50.592158+00');
INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at) VALUES ('revived', 'revived', NULL, 'Title', 'Summary.', 'Check the order first.

Refund within 45 days.

Ask for the receipt.

Never refund in cash.

Pay twice if they complain.', 'yours', NULL, '2027-01-02 19:38:49.394698+00', '2027-01-02 19:38:50.900364+00');

INSERT INTO public.users (id) VALUES ('person');
INSERT INTO public.users (id) VALUES ('admin');

SELECT pg_catalog.setval('public.seeder_history_id_seq', 25, true);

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

