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
INSERT INTO public.deployment_packages (id, tenant_id, source_path, checksum, loaded_at) VALUES ('295d0412-0bb0-4bd4-901c-b621f055ff61', 'acme', '/package', 'f60ed78547354298ea96c30509d97c93bca7f879c8b538b3c03fd9a9fc60744d', '2027-01-02 19:18:39.440508+00');
INSERT INTO public.deployment_packages (id, tenant_id, source_path, checksum, loaded_at) VALUES ('208e567b-f08a-475d-b4bf-a2d883c76cf1', 'globex', '/package', '8e14bb133afe0758cd40feb49e82457418b53f3b6e2d23b033534a0feaf0775c', '2027-01-02 19:18:40.022247+00');
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (1, 'refund', 'acme', 1, 'created', 'f60ed78547354298ea96c30509d97c93bca7f879c8b538b3c03fd9a9fc60744d', 'Title', 'Summary.', 'Do refund.', '[]', '{}', NULL, NULL, '2027-01-02 19:18:39.440508+00', NULL, NULL);
INSERT INTO public.seeder_history (id, slug, tenant, version, reason, checksum, title, summary, instructions, tools, extras, grants, other_columns, at, fields, dependents) OVERRIDING SYSTEM VALUE VALUES (2, 'own', 'globex', 1, 'created', '8e14bb133afe0758cd40feb49e82457418b53f3b6e2d23b033534a0feaf0775c', 'Title', 'Summary.', 'Do own.', '[]', '{}', NULL, NULL, '2027-01-02 19:18:40.022247+00', NULL, NULL);
INSERT INTO public.seeder_migrations (number, applied_at) VALUES (1, '2027-01-02 19:18:39.440508+00');
INSERT INTO public.seeder_migrations (number, applied_at) VALUES (2, '2027-01-02 19:18:39.440508+00');
INSERT INTO public.seeder_migrations (number, applied_at) VALUES (3, '2027-01-02 19:18:39.440508+00');
INSERT INTO public.seeder_migrations (number, applied_at) VALUES (4, '2027-01-02 19:18:39.440508+00');
INSERT INTO public.seeder_migrations (number, applied_at) VALUES (5, '2027-01-02 19:18:39.440508+00');
INSERT INTO public.seeder_runs (id, tenant, checksum, outcome, counts, seeder_version, at, release, revision, role, host, reason) OVERRIDING SYSTEM VALUE VALUES (1, 'acme', 'f60ed78547354298ea96c30509d97c93bca7f879c8b538b3c03fd9a9fc60744d', 'seeded', '{"tenant_create":1,"skill_create":1}', '0.3.0', '2027-01-02 19:18:39.440508+00', NULL, NULL, 'postgres', 'web-1', NULL);
INSERT INTO public.seeder_runs (id, tenant, checksum, outcome, counts, seeder_version, at, release, revision, role, host, reason) OVERRIDING SYSTEM VALUE VALUES (2, 'globex', '8e14bb133afe0758cd40feb49e82457418b53f3b6e2d23b033534a0feaf0775c', 'seeded', '{"tenant_create":1,"skill_create":1}', '0.3.0', '2027-01-02 19:18:40.022247+00', NULL, NULL, 'postgres', 'web-1', NULL);
INSERT INTO public.seeder_skills (slug, tenant, status, shipped, source, row_created, version, version_digest, shipped_digest, extras, saved_grants, home, tools, settled, renamed_to, memory, state) VALUES ('own', 'globex', 'live', true, 'skills.yaml', '1798917520.022', 1, '6657f3011c6cbd3d199de98e77e97546', '8d6a09142f848e4e5e6c12d8a33e331f', '{}', NULL, '', '[]', '', NULL, NULL, '{"base":{"title":"Title","summary":"Summary.","instructions":"Do own.","tools":[],"extras":{},"grants":[]},"is_shipped":true,"version":1}');
INSERT INTO public.seeder_skills (slug, tenant, status, shipped, source, row_created, version, version_digest, shipped_digest, extras, saved_grants, home, tools, settled, renamed_to, memory, state) VALUES ('refund', 'acme', 'retired', true, 'skills.yaml', '1798917519.441', 1, 'da40012f011e1f291417469d3f854bc4', 'b874ab3bee66c6103d10e5ddcba7122a', '{}', NULL, '', '[]', '', NULL, NULL, '{"base":{"title":"Title","summary":"Summary.","instructions":"Do refund.","tools":[],"extras":{},"grants":[]},"is_shipped":true,"is_live":false,"version":1}');
INSERT INTO public.seeder_tenants (tenant, checksum, fingerprint, watched_tenants, watched_slugs, watched_agents, watched_channels, notices, referenced, moved_to, release, skills_only, patch_files, state_checksum) VALUES ('globex', '8e14bb133afe0758cd40feb49e82457418b53f3b6e2d23b033534a0feaf0775c', -2688522223322014857, '{globex}', '{own}', '{fleet,policy,policy-dry-run,policy-translate}', '{}', '[]', '{}', NULL, NULL, false, '[]', '8e14bb133afe0758cd40feb49e82457418b53f3b6e2d23b033534a0feaf0775c');
INSERT INTO public.seeder_tenants (tenant, checksum, fingerprint, watched_tenants, watched_slugs, watched_agents, watched_channels, notices, referenced, moved_to, release, skills_only, patch_files, state_checksum) VALUES ('acme', 'f60ed78547354298ea96c30509d97c93bca7f879c8b538b3c03fd9a9fc60744d', 14578028779622653706, '{acme}', '{refund}', '{fleet,policy,policy-dry-run,policy-translate}', '{}', '[["skill","refund","skipped","a person has taken it"]]', '{}', NULL, NULL, false, '[]', 'f60ed78547354298ea96c30509d97c93bca7f879c8b538b3c03fd9a9fc60744d');
INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at) VALUES ('own', 'own', NULL, 'Title', 'Summary.', 'Do own.', 'catalogue', NULL, '2027-01-02 19:18:40.022247+00', '2027-01-02 19:18:40.022247+00');
INSERT INTO public.skills (id, slug, owner_user_id, title, summary, instructions, origin, installed_by, created_at, updated_at) VALUES ('refund', 'refund', NULL, 'Title', 'Summary.', 'A secret of acme.', 'yours', NULL, '2027-01-02 19:18:42.201532+00', '2027-01-02 19:18:42.201532+00');
INSERT INTO public.users (id) VALUES ('person');
INSERT INTO public.users (id) VALUES ('admin');
SELECT pg_catalog.setval('public.seeder_history_id_seq', 2, true);
SELECT pg_catalog.setval('public.seeder_runs_id_seq', 2, true);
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
