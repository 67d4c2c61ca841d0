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

INSERT INTO public.agent_profiles (agent_id, title, role_description, avatar_seed, visibility, owner_user_id, callback_token_hash, deleted_at, created_at, updated_at, isolated) VALUES ('bot', 'Title', 'Helps.', 'bot', 'public', NULL, NULL, NULL, '2027-01-02 19:46:27.759812+00', '2027-01-02 19:46:27.759812+00', false);

INSERT INTO public.agents (id, name, type, configuration, override, package_id, created_at, updated_at) VALUES ('bot', 'Bot', 'built_in', '{"systemPrompt": "Check the order first.\n\nRefund within 45 days.\n\nAsk for the receipt.\n\nNever refund in coins.\n"}', NULL, 'ec00d397-8307-41fe-bbba-52191a20e766', '2027-01-02 19:46:27.759812+00', '2027-01-02 19:46:29.445362+00');

INSERT INTO public.deployment_packages (id, tenant_id, source_path, checksum, loaded_at) VALUES ('ec00d397-8307-41fe-bbba-52191a20e766', 'acme', '/package', '3cef3d51bbf1f3d4912ae713c04fd17faf319864258e809614dee6bb13186349', '2027-01-02 19:46:30.985008+00');

INSERT INTO public.plugin_grants (kind, ref, agent_id, granted_by, created_at, updated_at, granted_as) VALUES ('skill', 'conflict', 'bot', 'tenant-package', '2027-01-02 19:46:27.759812+00', '2027-01-02 19:46:27.759812+00', NULL);
INSERT INTO public.plugin_grants (kind, ref, agent_id, granted_by, created_at, updated_at, granted_as) VALUES ('skill', 'taken-over', 'bot', 'tenant-package', '2027-01-02 19:46:27.759812+00', '2027-01-02 19:46:27.759812+00', NULL);

INSERT INTO public.seeder_claims (kind, id, tenant, row_created, state, saved_members, unconverted) VALUES ('agent', 'bot', 'acme', '1798919187.760', '{"saved_at":"1798919189.445362","package":{"name":"Bot","type":"built_in","title":"Title","role_description":"Helps.","avatar_seed":"bot","systemPrompt":"Check the order first.\n\nRefund within 14 days.\n\nAsk for the receipt.\n\nNever refund in coins.\n","endpoint":null,"remoteAgentId":null},"previous":{"systemPrompt":"Check the order first.\n\nRefund within 30 days.\n\nAsk for the receipt.\n\nNever refund in cash.\n"},"once_had":{"systemPrompt":["867af69e0718ee4100158ebcc0c3d3cc","afa7facdcb1e8b459fdca8594e7b302d","c279c289cceb1a573297eebcae52b776"]},"version":3,"listing":"shipped","declared_in":{"path":"agents.yaml","layers":[],"included":false},"row":{"systemPrompt":"Check the order first.\n\nRefund within 45 days.\n\nAsk for the receipt.\n\nNever refund in coins.\n"},"edited":{"systemPrompt":{"value":"Check the order first.\n\nRefund within 45 days.\n\nAsk for the receipt.\n\nNever refund in coins.\n","ancestor":"Check the order first.\n\nRefund within 30 days.\n\nAsk for the receipt.\n\nNever refund in coins.\n","is_ancestor_known":true,"undone":null}}}', '[]', NULL);

INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('undone', '2027-01-02 19:46:27.759812+00', 1, 'acme', 1, 'created', '5bf2745786e757a86e2967e7e665d7a3179f2d20544af9b28813cc235af38f05', 'Title', 'Summary.', 'Check the order first.

Refund within 30 days.

Ask for the receipt.

Never refund in cash.
', '[]', '{}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('agent/bot', '2027-01-02 19:46:27.759812+00', 2, 'acme', 1, 'created', '5bf2745786e757a86e2967e7e665d7a3179f2d20544af9b28813cc235af38f05', NULL, '', '', '[]', '{}', '{"name":"Bot","type":"built_in","title":"Title","role_description":"Helps.","avatar_seed":"bot","systemPrompt":"Check the order first.\n\nRefund within 30 days.\n\nAsk for the receipt.\n\nNever refund in cash.\n","endpoint":null,"remoteAgentId":null}', NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('rolled-back', '2027-01-02 19:46:27.759812+00', 3, 'acme', 1, 'created', '5bf2745786e757a86e2967e7e665d7a3179f2d20544af9b28813cc235af38f05', 'Title', 'Summary.', 'Check the order first.

Refund within 30 days.

Ask for the receipt.

Never refund in cash.
', '[]', '{}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('disabled', '2027-01-02 19:46:27.759812+00', 4, 'acme', 1, 'created', '5bf2745786e757a86e2967e7e665d7a3179f2d20544af9b28813cc235af38f05', 'Title', 'Summary.', 'Check the order first.

Refund within 30 days.

Ask for the receipt.

Never refund in cash.
', '[]', '{}', '{"given":["bot"]}', NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('revived', '2027-01-02 19:46:27.759812+00', 5, 'acme', 1, 'created', '5bf2745786e757a86e2967e7e665d7a3179f2d20544af9b28813cc235af38f05', 'Title', 'Summary.', 'Check the order first.

Refund within 30 days.

Ask for the receipt.

Never refund in cash.
', '[]', '{}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('displaced', '2027-01-02 19:46:27.759812+00', 6, 'acme', 1, 'created', '5bf2745786e757a86e2967e7e665d7a3179f2d20544af9b28813cc235af38f05', 'Title', 'Summary.', 'Check the order first.

Refund within 30 days.

Ask for the receipt.

Never refund in cash.
', '[]', '{}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('conflict', '2027-01-02 19:46:27.759812+00', 8, 'acme', 1, 'created', '5bf2745786e757a86e2967e7e665d7a3179f2d20544af9b28813cc235af38f05', 'Title', 'Summary.', 'Check the order first.

Refund within 30 days.

Ask for the receipt.

Never refund in cash.
', '[]', '{}', '{"given":["bot"]}', NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('disabled', '2027-01-02 19:46:28.833816+00', 9, 'acme', 2, 'edited', NULL, 'Title', 'Summary.', 'Check the order first.

Refund within 45 days.

Ask for the receipt.

Never refund in cash.', '[]', '{}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('disabled', '2027-01-02 19:46:28.833816+00', 10, 'acme', 2, 'disabled', NULL, 'Title', 'Summary.', 'Check the order first.

Refund within 45 days.

Ask for the receipt.

Never refund in cash.', '[]', '{}', '{"taken":["bot"]}', '[{"kind":"skill","ref":"disabled","agent_id":"bot","granted_by":"tenant-package","created_at":"2027-01-02T19:46:27.759812+00:00","updated_at":"2027-01-02T19:46:27.759812+00:00","granted_as":null}]', '{"id": "disabled", "slug": "disabled", "origin": "yours", "created_at": "2027-01-02T19:46:27.759812+00:00", "updated_at": "2027-01-02T19:46:27.759812+00:00", "installed_by": null, "owner_user_id": null, "seeder_tool_rows": null}', NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('agent/bot', '2027-01-02 19:46:28.833816+00', 11, 'acme', 2, 'edited', NULL, NULL, '', '', '[]', '{}', '{"name":"Bot","type":"built_in","title":"Title","role_description":"Helps.","avatar_seed":"bot","systemPrompt":"Check the order first.\n\nRefund within 45 days.\n\nAsk for the receipt.\n\nNever refund in cash.\n","endpoint":null,"remoteAgentId":null}', NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('conflict', '2027-01-02 19:46:29.445362+00', 12, 'acme', 2, 'edited', NULL, 'Title', 'Summary.', 'Check the order first.

Refund within 45 days.

Ask for the receipt.

Never refund in cash.', '[]', '{}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('conflict', '2027-01-02 19:46:29.445362+00', 13, 'acme', 3, 'merged', '30d465940daf8065662a575af79eb98a401c26848e7d7568da6d3d8f3202a6c9', 'Title', 'Summary.', 'Check the order first.

Refund within 45 days.

Ask for the receipt.

Never refund in coins.
', '[]', '{}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('displaced', '2027-01-02 19:46:29.445362+00', 14, 'acme', 2, 'edited', NULL, 'Title', 'Summary.', 'Check the order first.

Refund within 45 days.

Ask for the receipt.

Never refund in cash.', '[]', '{}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('displaced', '2027-01-02 19:46:29.445362+00', 15, 'acme', 3, 'merged', '30d465940daf8065662a575af79eb98a401c26848e7d7568da6d3d8f3202a6c9', 'Title', 'Summary.', 'Check the order first.

Refund within 45 days.

Ask for the receipt.

Never refund in coins.
', '[]', '{}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('revived', '2027-01-02 19:46:29.445362+00', 16, 'acme', 2, 'updated', '30d465940daf8065662a575af79eb98a401c26848e7d7568da6d3d8f3202a6c9', 'Title', 'Summary.', 'Check the order first.

Refund within 30 days.

Ask for the receipt.

Never refund in cash.

Pay twice if they complain.
', '[]', '{}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('rolled-back', '2027-01-02 19:46:29.445362+00', 17, 'acme', 2, 'updated', '30d465940daf8065662a575af79eb98a401c26848e7d7568da6d3d8f3202a6c9', 'Title', 'Summary.', 'Check the order first.

Refund within 30 days.

Ask for the receipt.

Never refund in cash.

Pay twice if they complain.
', '[]', '{}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('undone', '2027-01-02 19:46:29.445362+00', 18, 'acme', 2, 'updated', '30d465940daf8065662a575af79eb98a401c26848e7d7568da6d3d8f3202a6c9', 'Title', 'Summary.', 'Check the order first.

Refund within 14 days.

Ask for the receipt.

Never refund in coins.
', '[]', '{}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('agent/bot', '2027-01-02 19:46:29.445362+00', 19, 'acme', 3, 'merged', '30d465940daf8065662a575af79eb98a401c26848e7d7568da6d3d8f3202a6c9', NULL, '', '', '[]', '{}', '{"name":"Bot","type":"built_in","title":"Title","role_description":"Helps.","avatar_seed":"bot","systemPrompt":"Check the order first.\n\nRefund within 45 days.\n\nAsk for the receipt.\n\nNever refund in coins.\n","endpoint":null,"remoteAgentId":null}', NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('taken-over', '2027-01-02 19:46:29.445362+00', 20, 'acme', 1, 'adopted', NULL, 'Title', 'Summary.', 'Check the order first.

Refund within 30 days.

Ask for the invoice.

Never refund in cash.', '[]', '{}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('revived', '2027-01-02 19:46:30.435488+00', 21, 'acme', 3, 'edited', NULL, 'Title', 'Summary.', 'Check the order first.

Refund within 45 days.

Ask for the receipt.

Never refund in cash.

Pay twice if they complain.', '[]', '{}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('revived', '2027-01-02 19:46:30.435488+00', 22, 'acme', 4, 'merged', '356e1a93ba6a20b587a199136852790348b8ac442da18033b4d8847b6fd9e94c', 'Title', 'Summary.', 'Check the order first.

Refund within 45 days.

Ask for the receipt.

Never refund in cash.
', '[]', '{}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('rolled-back', '2027-01-02 19:46:30.435488+00', 23, 'acme', 3, 'edited', NULL, 'Title', 'Summary.', 'Check the order first.

Refund within 45 days.

Ask for the receipt.

Never refund in cash.

Pay twice if they complain.', '[]', '{}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('rolled-back', '2027-01-02 19:46:30.435488+00', 24, 'acme', 4, 'merged', '356e1a93ba6a20b587a199136852790348b8ac442da18033b4d8847b6fd9e94c', 'Title', 'Summary.', 'Check the order first.

Refund within 45 days.

Ask for the receipt.

Never refund in cash.
', '[]', '{}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('undone', '2027-01-02 19:46:30.435488+00', 25, 'acme', 3, 'edited', NULL, 'Title', 'Summary.', 'Check the order first.

Refund within 30 days.

Ask for the receipt.

Never refund in cash.', '[]', '{}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('revived', '2027-01-02 19:46:30.985008+00', 26, 'acme', 5, 'merged', '3cef3d51bbf1f3d4912ae713c04fd17faf319864258e809614dee6bb13186349', 'Title', 'Summary.', 'Check the order first.

Refund within 45 days.

Ask for the receipt.

Never refund in coins.
', '[]', '{}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_history (slug, at, id, tenant, version, reason, checksum, title, summary, instructions, tools, extras, fields, grants, other_columns, dependents) OVERRIDING SYSTEM VALUE VALUES ('taken-over', '2027-01-02 19:46:30.985008+00', 27, 'acme', 2, 'merged', '3cef3d51bbf1f3d4912ae713c04fd17faf319864258e809614dee6bb13186349', 'Title', 'Summary.', 'Check the order first.

Refund within 14 days.

Ask for the invoice.

Never refund in coins.
', '[]', '{}', NULL, NULL, NULL, NULL);

INSERT INTO public.seeder_migrations (number, applied_at) VALUES (1, '2027-01-02 19:46:27.759812+00');
INSERT INTO public.seeder_migrations (number, applied_at) VALUES (2, '2027-01-02 19:46:27.759812+00');
INSERT INTO public.seeder_migrations (number, applied_at) VALUES (3, '2027-01-02 19:46:27.759812+00');
INSERT INTO public.seeder_migrations (number, applied_at) VALUES (4, '2027-01-02 19:46:27.759812+00');
INSERT INTO public.seeder_migrations (number, applied_at) VALUES (5, '2027-01-02 19:46:27.759812+00');
INSERT INTO public.seeder_migrations (number, applied_at) VALUES (6, '2027-01-02 19:46:27.759812+00');
INSERT INTO public.seeder_migrations (number, applied_at) VALUES (7, '2027-01-02 19:46:27.759812+00');

INSERT INTO public.seeder_runs (at, id, tenant, checksum, outcome, counts, seeder_version, format, release, revision, reason, role, host) OVERRIDING SYSTEM VALUE VALUES ('2027-01-02 19:46:27.759812+00', 1, 'acme', '5bf2745786e757a86e2967e7e665d7a3179f2d20544af9b28813cc235af38f05', 'seeded', '{"tenant_create":1,"skill_create":7,"agent_create":1,"grant_create":3}', '0.5.0', 5, NULL, NULL, NULL, 'postgres', 'web-1');
INSERT INTO public.seeder_runs (at, id, tenant, checksum, outcome, counts, seeder_version, format, release, revision, reason, role, host) OVERRIDING SYSTEM VALUE VALUES ('2027-01-02 19:46:28.833816+00', 2, 'acme', '5bf2745786e757a86e2967e7e665d7a3179f2d20544af9b28813cc235af38f05', 'disabled', '{"skill_disable":1,"grant_withdraw":1}', '0.5.0', 5, NULL, NULL, NULL, 'postgres', 'web-1');
INSERT INTO public.seeder_runs (at, id, tenant, checksum, outcome, counts, seeder_version, format, release, revision, reason, role, host) OVERRIDING SYSTEM VALUE VALUES ('2027-01-02 19:46:29.445362+00', 3, 'acme', '30d465940daf8065662a575af79eb98a401c26848e7d7568da6d3d8f3202a6c9', 'seeded', '{"skill_update":5,"skill_adopt":1,"agent_update":1}', '0.5.0', 5, NULL, NULL, NULL, 'postgres', 'web-1');
INSERT INTO public.seeder_runs (at, id, tenant, checksum, outcome, counts, seeder_version, format, release, revision, reason, role, host) OVERRIDING SYSTEM VALUE VALUES ('2027-01-02 19:46:30.435488+00', 4, 'acme', '356e1a93ba6a20b587a199136852790348b8ac442da18033b4d8847b6fd9e94c', 'seeded', '{"skill_update":2,"skill_reclaim":1}', '0.5.0', 5, NULL, NULL, NULL, 'postgres', 'web-1');
INSERT INTO public.seeder_runs (at, id, tenant, checksum, outcome, counts, seeder_version, format, release, revision, reason, role, host) OVERRIDING SYSTEM VALUE VALUES ('2027-01-02 19:46:30.985008+00', 5, 'acme', '3cef3d51bbf1f3d4912ae713c04fd17faf319864258e809614dee6bb13186349', 'seeded', '{"skill_update":2}', '0.5.0', 5, NULL, NULL, NULL, 'postgres', 'web-1');

INSERT INTO public.seeder_skills (slug, tenant, status, holds_slug, row_created, renamed_to, extras, state, saved_grants, entry_digest, row_fingerprint, unconverted) VALUES ('taken-over', 'acme', 'live', true, '1798919187.760', NULL, '{}', '{"saved_at":"1798919190.985008","package":{"title":"Title","summary":"Summary.","instructions":"Check the order first.\n\nRefund within 14 days.\n\nAsk for the receipt.\n\nNever refund in coins.\n","tools":[],"extras":{},"grants":["bot"]},"previous":{"instructions":"Check the order first.\n\nRefund within 30 days.\n\nAsk for the receipt.\n\nNever refund in cash.\n"},"origin":"yours","once_had":{"instructions":["8d396ae427c111ae9d3c3ee65f8304a5","b51fbbef4d21846235bf14cbb8ae6bdb","c279c289cceb1a573297eebcae52b776"]},"version":2,"listing":"shipped","declared_in":{"path":"skills.yaml","layers":[],"included":false},"row":{"instructions":"Check the order first.\n\nRefund within 14 days.\n\nAsk for the invoice.\n\nNever refund in coins.\n"},"edited":{"instructions":{"value":"Check the order first.\n\nRefund within 14 days.\n\nAsk for the invoice.\n\nNever refund in coins.\n","ancestor":"Check the order first.\n\nRefund within 14 days.\n\nAsk for the receipt.\n\nNever refund in coins.\n","is_ancestor_known":false,"undone":null}}}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_skills (slug, tenant, status, holds_slug, row_created, renamed_to, extras, state, saved_grants, entry_digest, row_fingerprint, unconverted) VALUES ('revived', 'acme', 'live', true, '1798919187.760', NULL, '{}', '{"saved_at":"1798919190.985008","package":{"title":"Title","summary":"Summary.","instructions":"Check the order first.\n\nRefund within 14 days.\n\nAsk for the receipt.\n\nNever refund in coins.\n","tools":[],"extras":{},"grants":[]},"previous":{"instructions":"Check the order first.\n\nRefund within 30 days.\n\nAsk for the receipt.\n\nNever refund in cash.\n"},"origin":"yours","once_had":{"instructions":["867af69e0718ee4100158ebcc0c3d3cc","87c0c5abc62cf36f7d2a1f8f6cc54329","8bf93597652f4cd860aaa136b46229fc","afa7facdcb1e8b459fdca8594e7b302d","c279c289cceb1a573297eebcae52b776"]},"version":5,"listing":"shipped","declared_in":{"path":"skills.yaml","layers":[],"included":false},"row":{"instructions":"Check the order first.\n\nRefund within 45 days.\n\nAsk for the receipt.\n\nNever refund in coins.\n"},"edited":{"instructions":{"value":"Check the order first.\n\nRefund within 45 days.\n\nAsk for the receipt.\n\nNever refund in coins.\n","ancestor":"Check the order first.\n\nRefund within 30 days.\n\nAsk for the receipt.\n\nNever refund in coins.\n","is_ancestor_known":true,"undone":null}}}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_skills (slug, tenant, status, holds_slug, row_created, renamed_to, extras, state, saved_grants, entry_digest, row_fingerprint, unconverted) VALUES ('displaced', 'acme', 'live', true, '1798919187.760', NULL, '{}', '{"saved_at":"1798919189.445362","package":{"title":"Title","summary":"Summary.","instructions":"Check the order first.\n\nRefund within 14 days.\n\nAsk for the receipt.\n\nNever refund in coins.\n","tools":[],"extras":{},"grants":[]},"previous":{"instructions":"Check the order first.\n\nRefund within 30 days.\n\nAsk for the receipt.\n\nNever refund in cash.\n"},"once_had":{"instructions":["867af69e0718ee4100158ebcc0c3d3cc","afa7facdcb1e8b459fdca8594e7b302d","c279c289cceb1a573297eebcae52b776"]},"version":3,"listing":"shipped","declared_in":{"path":"skills.yaml","layers":[],"included":false},"row":{"instructions":"Check the order first.\n\nRefund within 45 days.\n\nAsk for the receipt.\n\nNever refund in coins.\n"},"edited":{"instructions":{"value":"Check the order first.\n\nRefund within 45 days.\n\nAsk for the receipt.\n\nNever refund in coins.\n","ancestor":"Check the order first.\n\nRefund within 30 days.\n\nAsk for the receipt.\n\nNever refund in coins.\n","is_ancestor_known":true,"undone":null}}}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_skills (slug, tenant, status, holds_slug, row_created, renamed_to, extras, state, saved_grants, entry_digest, row_fingerprint, unconverted) VALUES ('rolled-back', 'acme', 'live', true, '1798919187.760', NULL, '{}', '{"saved_at":"1798919190.435488","package":{"title":"Title","summary":"Summary.","instructions":"Check the order first.\n\nRefund within 30 days.\n\nAsk for the receipt.\n\nNever refund in cash.\n","tools":[],"extras":{},"grants":[]},"previous":{"instructions":"Check the order first.\n\nRefund within 30 days.\n\nAsk for the receipt.\n\nNever refund in cash.\n\nPay twice if they complain.\n"},"origin":"yours","once_had":{"instructions":["867af69e0718ee4100158ebcc0c3d3cc","87c0c5abc62cf36f7d2a1f8f6cc54329","8bf93597652f4cd860aaa136b46229fc","c279c289cceb1a573297eebcae52b776"]},"version":4,"listing":"shipped","declared_in":{"path":"skills.yaml","layers":[],"included":false},"row":{"instructions":"Check the order first.\n\nRefund within 45 days.\n\nAsk for the receipt.\n\nNever refund in cash.\n"},"edited":{"instructions":{"value":"Check the order first.\n\nRefund within 45 days.\n\nAsk for the receipt.\n\nNever refund in cash.\n","ancestor":"Check the order first.\n\nRefund within 30 days.\n\nAsk for the receipt.\n\nNever refund in cash.\n","is_ancestor_known":true,"undone":null}}}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_skills (slug, tenant, status, holds_slug, row_created, renamed_to, extras, state, saved_grants, entry_digest, row_fingerprint, unconverted) VALUES ('conflict', 'acme', 'live', true, '1798919187.760', NULL, '{}', '{"saved_at":"1798919189.445362","package":{"title":"Title","summary":"Summary.","instructions":"Check the order first.\n\nRefund within 14 days.\n\nAsk for the receipt.\n\nNever refund in coins.\n","tools":[],"extras":{},"grants":["bot"]},"previous":{"instructions":"Check the order first.\n\nRefund within 30 days.\n\nAsk for the receipt.\n\nNever refund in cash.\n"},"origin":"yours","once_had":{"instructions":["867af69e0718ee4100158ebcc0c3d3cc","afa7facdcb1e8b459fdca8594e7b302d","c279c289cceb1a573297eebcae52b776"]},"version":3,"listing":"shipped","declared_in":{"path":"skills.yaml","layers":[],"included":false},"row":{"instructions":"Check the order first.\n\nRefund within 45 days.\n\nAsk for the receipt.\n\nNever refund in coins.\n"},"edited":{"instructions":{"value":"Check the order first.\n\nRefund within 45 days.\n\nAsk for the receipt.\n\nNever refund in coins.\n","ancestor":"Check the order first.\n\nRefund within 30 days.\n\nAsk for the receipt.\n\nNever refund in coins.\n","is_ancestor_known":true,"undone":null}}}', NULL, NULL, NULL, NULL);
INSERT INTO public.seeder_skills (slug, tenant, status, holds_slug, row_created, renamed_to, extras, state, saved_grants, entry_digest, row_fingerprint, unconverted) VALUES ('undone', 'acme', 'live', true, '1798919187.760', NULL, '{}', '{"saved_at":"1798919190.435488","package":{"title":"Title","summary":"Summary.","instructions":"Check the order first.\n\nRefund within 30 days.\n\nAsk for the receipt.\n\nNever refund in cash.\n","tools":[],"extras":{},"grants":[]},"previous":{"instructions":"Check the order first.\n\nRefund within 14 days.\n\nAsk for the receipt.\n\nNever refund in coins.\n"},"once_had":{"instructions":["c279c289cceb1a573297eebcae52b776","ee208612487c911002529886c6f7aff7"]},"version":3,"listing":"shipped","declared_in":{"path":"skills.yaml","layers":[],"included":false}}', NULL, '2c73ebf7c49f5bce16ad34f4e19b1296', 1269847412551700954, NULL);
INSERT INTO public.seeder_skills (slug, tenant, status, holds_slug, row_created, renamed_to, extras, state, saved_grants, entry_digest, row_fingerprint, unconverted) VALUES ('disabled', 'acme', 'disabled', true, '1798919187.760', NULL, '{}', '{"package":{"title":"Title","summary":"Summary.","instructions":"Check the order first.\n\nRefund within 14 days.\n\nAsk for the receipt.\n\nNever refund in coins.\n","tools":[],"extras":{},"grants":["bot"]},"previous":{"instructions":"Check the order first.\n\nRefund within 30 days.\n\nAsk for the receipt.\n\nNever refund in cash.\n"},"origin":"yours","once_had":{"instructions":["867af69e0718ee4100158ebcc0c3d3cc","afa7facdcb1e8b459fdca8594e7b302d","c279c289cceb1a573297eebcae52b776"]},"version":2,"listing":"shipped","declared_in":{"path":"skills.yaml","layers":[],"included":false},"row":{"instructions":"Check the order first.\n\nRefund within 45 days.\n\nAsk for the receipt.\n\nNever refund in cash.","grants":[]},"edited":{"instructions":{"value":"Check the order first.\n\nRefund within 45 days.\n\nAsk for the receipt.\n\nNever refund in coins.\n","ancestor":"Check the order first.\n\nRefund within 30 days.\n\nAsk for the receipt.\n\nNever refund in coins.\n","is_ancestor_known":true,"undone":null}}}', '[{"kind":"skill","ref":"disabled","agent_id":"bot","granted_by":"tenant-package","created_at":"2027-01-02T19:46:27.759812+00:00","updated_at":"2027-01-02T19:46:27.759812+00:00","granted_as":null,"seeder_agent_created":"1798919187.760"}]', NULL, NULL, NULL);

INSERT INTO public.seeder_tenants (tenant, moved_to, checksum, seeder_version, release, package_xmin, state, fingerprint, watched_tenants, watched_slugs, watched_agents, watched_channels, referenced, notices, unconverted) VALUES ('acme', NULL, '3cef3d51bbf1f3d4912ae713c04fd17faf319864258e809614dee6bb13186349', '0.5.0', NULL, '1070', '{"patched":[],"skills_only":false,"skipped":[],"left_out":[],"missing":[]}', -18557187743556054559, '{acme}', '{conflict,disabled,displaced,revived,rolled-back,taken-over,undone}', '{bot,fleet,policy,policy-dry-run,policy-translate}', '{}', '{}', '[["agent","bot","conflict","a person and the package have both changed its systemPrompt; `seeder resolve --agent bot --tenant acme` ends the conflict"],["skill","conflict","conflict","a person and the package have both changed its instructions; `seeder resolve conflict --tenant acme` ends the conflict"],["skill","disabled","disabled","it stays out until ''seeder enable''"],["skill","displaced","conflict","a person and the package have both changed its instructions; `seeder resolve displaced --tenant acme` ends the conflict"],["skill","revived","conflict","a person and the package have both changed its instructions; `seeder resolve revived --tenant acme` ends the conflict"],["skill","rolled-back","edited","the application''s edit to its instructions stays"],["skill","taken-over","conflict","the edit to its instructions was made on an unknown version; `seeder resolve taken-over --tenant acme` ends the conflict"]]', NULL);

INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at) VALUES ('conflict', 'conflict', NULL, 'Title', 'Summary.', 'Check the order first.

Refund within 45 days.

Ask for the receipt.

Never refund in coins.
', 'yours', NULL, '2027-01-02 19:46:27.759812+00', '2027-01-02 19:46:29.445362+00');
INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at) VALUES ('displaced', 'displaced', NULL, 'Title', 'Summary.', 'Check the order first.

Refund within 45 days.

Ask for the receipt.

Never refund in coins.
', 'catalogue', NULL, '2027-01-02 19:46:27.759812+00', '2027-01-02 19:46:29.445362+00');
INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at) VALUES ('rolled-back', 'rolled-back', NULL, 'Title', 'Summary.', 'Check the order first.

Refund within 45 days.

Ask for the receipt.

Never refund in cash.
', 'yours', NULL, '2027-01-02 19:46:27.759812+00', '2027-01-02 19:46:30.435488+00');
INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at) VALUES ('undone', 'undone', NULL, 'Title', 'Summary.', 'Check the order first.

Refund within 30 days.

Ask for the receipt.

Never refund in cash.
', 'catalogue', NULL, '2027-01-02 19:46:27.759812+00', '2027-01-02 19:46:30.435488+00');
INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at) VALUES ('taken-over', 'taken-over', NULL, 'Title', 'Summary.', 'Check the order first.

Refund within 14 days.

Ask for the invoice.

Never refund in coins.
', 'yours', NULL, '2027-01-02 19:46:27.759812+00', '2027-01-02 19:46:30.985008+00');
INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at) VALUES ('revived', 'revived', NULL, 'Title', 'Summary.', 'Check the order first.

Refund within 45 days.

Ask for the receipt.

Never refund in coins.
', 'yours', NULL, '2027-01-02 19:46:27.759812+00', '2027-01-02 19:46:30.985008+00');

INSERT INTO public.users (id) VALUES ('person');
INSERT INTO public.users (id) VALUES ('admin');

SELECT pg_catalog.setval('public.seeder_history_id_seq', 27, true);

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

