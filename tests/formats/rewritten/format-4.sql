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
INSERT INTO public.deployment_packages (id, tenant_id, source_path, checksum, loaded_at) VALUES ('b3df764d-5f7a-4427-bf7d-39c855be65f0', 'globex', '/package', '8e14bb133afe0758cd40feb49e82457418b53f3b6e2d23b033534a0feaf0775c', '2027-01-02 19:18:45.47881+00');
INSERT INTO public.deployment_packages (id, tenant_id, source_path, checksum, loaded_at) VALUES ('f563f286-9e98-46c2-9e6d-66cf5790061c', 'acme', '/package', '40c6298d96ec474e18278e57f16f4b53d797fcb7a48029853862ad4ca20374ee', '2027-01-02 19:18:48.28417+00');
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (1, 'refund', 'acme', 1, 'created', 'f60ed78547354298ea96c30509d97c93bca7f879c8b538b3c03fd9a9fc60744d', 'Title', 'Summary.', 'Do refund.', '[]', '{}', NULL, NULL, '2027-01-02 19:18:44.841473+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (2, 'own', 'globex', 1, 'created', '8e14bb133afe0758cd40feb49e82457418b53f3b6e2d23b033534a0feaf0775c', 'Title', 'Summary.', 'Do own.', '[]', '{}', NULL, NULL, '2027-01-02 19:18:45.47881+00', NULL, NULL);
INSERT INTO public.seeder_migrations (number, applied_at) VALUES (1, '2027-01-02 19:18:44.841473+00');
INSERT INTO public.seeder_migrations (number, applied_at) VALUES (2, '2027-01-02 19:18:44.841473+00');
INSERT INTO public.seeder_migrations (number, applied_at) VALUES (3, '2027-01-02 19:18:44.841473+00');
INSERT INTO public.seeder_migrations (number, applied_at) VALUES (4, '2027-01-02 19:18:44.841473+00');
INSERT INTO public.seeder_migrations (number, applied_at) VALUES (5, '2027-01-02 19:18:44.841473+00');
INSERT INTO public.seeder_migrations (number, applied_at) VALUES (6, '2027-01-02 19:18:48.28417+00');
INSERT INTO public.seeder_runs (id, tenant, checksum, outcome, counts, seeder_version, at, release, revision, role, host, reason, format) OVERRIDING SYSTEM VALUE VALUES (1, 'acme', 'f60ed78547354298ea96c30509d97c93bca7f879c8b538b3c03fd9a9fc60744d', 'seeded', '{"tenant_create":1,"skill_create":1}', '0.3.0', '2027-01-02 19:18:44.841473+00', NULL, NULL, 'postgres', 'web-1', NULL, 3);
INSERT INTO public.seeder_runs (id, tenant, checksum, outcome, counts, seeder_version, at, release, revision, role, host, reason, format) OVERRIDING SYSTEM VALUE VALUES (2, 'globex', '8e14bb133afe0758cd40feb49e82457418b53f3b6e2d23b033534a0feaf0775c', 'seeded', '{"tenant_create":1,"skill_create":1}', '0.3.0', '2027-01-02 19:18:45.47881+00', NULL, NULL, 'postgres', 'web-1', NULL, 3);
INSERT INTO public.seeder_runs (id, tenant, checksum, outcome, counts, seeder_version, at, release, revision, role, host, reason, format) OVERRIDING SYSTEM VALUE VALUES (3, 'acme', '40c6298d96ec474e18278e57f16f4b53d797fcb7a48029853862ad4ca20374ee', 'seeded', '{}', '0.4.0', '2027-01-02 19:18:48.28417+00', NULL, NULL, 'postgres', 'web-1', NULL, 4);
INSERT INTO public.seeder_skills (slug, tenant, status, row_created, extras, saved_grants, renamed_to, state, unconverted, holds_slug, entry_digest, row_fingerprint) VALUES ('own', 'globex', 'live', '1798917525.479', '{}', NULL, NULL, NULL, '{"slug":"own","tenant":"globex","status":"live","shipped":true,"source":"skills.yaml","row_created":"1798917525.479","version":1,"version_digest":"6657f3011c6cbd3d199de98e77e97546","shipped_digest":"8d6a09142f848e4e5e6c12d8a33e331f","extras":{},"saved_grants":null,"home":"","tools":[],"settled":"","renamed_to":null,"memory":null,"state":{"base":{"title":"Title","summary":"Summary.","instructions":"Do own.","tools":[],"extras":{},"grants":[]},"is_shipped":true,"version":1},"unconverted":null,"holds_slug":false,"entry_digest":null,"row_fingerprint":null}', true, NULL, NULL);
INSERT INTO public.seeder_skills (slug, tenant, status, row_created, extras, saved_grants, renamed_to, state, unconverted, holds_slug, entry_digest, row_fingerprint) VALUES ('refund', 'acme', 'retired', '1798917524.841', '{}', NULL, NULL, '{"package":{"title":"Title","summary":"Summary.","instructions":"Do refund.","tools":[],"extras":{},"grants":[]},"once_edited":{"title":["4be9d4f1daabdb03afb07253382b19d7"],"summary":["2a51f1c28898e7d1ac5b26db436c85f9"],"instructions":["87e67a2ae90109ef8d4c88d7794540e5"],"tools":["4f53cda18c2baa0c0354bb5f9a3ecbe5"]},"version":1,"listing":"shipped","declared_in":{"path":"skills.yaml","layers":[],"included":false}}', NULL, false, NULL, NULL);
INSERT INTO public.seeder_tenants (tenant, checksum, fingerprint, watched_tenants, watched_slugs, watched_agents, watched_channels, notices, referenced, moved_to, release, unconverted, state, seeder_version, package_xmin) VALUES ('globex', '8e14bb133afe0758cd40feb49e82457418b53f3b6e2d23b033534a0feaf0775c', NULL, '{globex}', '{own}', '{fleet,policy,policy-dry-run,policy-translate}', '{}', '[]', '{}', NULL, NULL, '{"tenant":"globex","checksum":"8e14bb133afe0758cd40feb49e82457418b53f3b6e2d23b033534a0feaf0775c","fingerprint":3184341984370728784,"watched_tenants":["globex"],"watched_slugs":["own"],"watched_agents":["fleet","policy","policy-dry-run","policy-translate"],"watched_channels":[],"notices":[],"referenced":{},"moved_to":null,"release":null,"skills_only":false,"patch_files":[],"state_checksum":"8e14bb133afe0758cd40feb49e82457418b53f3b6e2d23b033534a0feaf0775c","unconverted":null,"state":null,"seeder_version":null,"package_xmin":null}', NULL, NULL, NULL);
INSERT INTO public.seeder_tenants (tenant, checksum, fingerprint, watched_tenants, watched_slugs, watched_agents, watched_channels, notices, referenced, moved_to, release, unconverted, state, seeder_version, package_xmin) VALUES ('acme', '40c6298d96ec474e18278e57f16f4b53d797fcb7a48029853862ad4ca20374ee', -5411989786986108975, '{acme}', '{refund}', '{fleet,policy,policy-dry-run,policy-translate}', '{}', '[["skill","refund","skipped","a person has taken it"]]', '{}', NULL, NULL, NULL, '{"patched":[],"skills_only":false,"skipped":[],"left_out":[],"missing":[]}', '0.4.0', '817');
INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at) VALUES ('own', 'own', NULL, 'Title', 'Summary.', 'Do own.', 'catalogue', NULL, '2027-01-02 19:18:45.47881+00', '2027-01-02 19:18:45.47881+00');
INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at) VALUES ('refund', 'refund', NULL, 'Title', 'Summary.', 'A secret of acme.', 'yours', NULL, '2027-01-02 19:18:47.669543+00', '2027-01-02 19:18:47.669543+00');
INSERT INTO public.users (id) VALUES ('person');
INSERT INTO public.users (id) VALUES ('admin');
SELECT pg_catalog.setval('public.seeder_history_id_seq', 2, true);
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
