-- The seeder's own tables. A new database gets them from this file, and an older one from
-- `migrations/`, with the same result. A time in a text column is in seconds since 1970.
--
-- `unconverted` holds a row's columns from before format 4, until its tenant's next write.

-- A seeder that finds a number here which it does not know writes nothing.
CREATE TABLE seeder_migrations (
    number integer PRIMARY KEY,
    applied_at timestamptz NOT NULL DEFAULT now()
);
-- Version 0.4 reads this comment instead.
COMMENT ON TABLE seeder_migrations IS 'Only a tenant-seeder of format 5 or later may write.';

-- How each tenant was last seeded. A former id has a row too.
CREATE TABLE seeder_tenants (
    tenant text PRIMARY KEY,
    moved_to text,  -- the present id, if this is a former one
    checksum text,  -- of the package
    seeder_version text,
    release numeric,  -- the highest so far
    package_xmin text,  -- of its row in deployment_packages; another value suggests a restore
    state json,  -- the files that held patches, and what the package skipped, left out or lacked

    -- A boot is unchanged if it has that checksum and version, and the watched rows have this hash.
    fingerprint numeric,  -- null makes the next run compare the rows
    watched_tenants text[] NOT NULL DEFAULT '{}',
    watched_slugs text[] NOT NULL DEFAULT '{}',
    watched_agents text[] NOT NULL DEFAULT '{}',
    watched_channels text[] NOT NULL DEFAULT '{}',
    referenced json NOT NULL DEFAULT '{}',  -- dropped skills that a foreign key keeps, with its table
    notices json NOT NULL DEFAULT '[]',  -- which such a boot repeats
    unconverted json
);
CREATE INDEX seeder_tenants_checksum ON seeder_tenants (checksum);

-- Each skill that a tenant has shipped, and each former slug.
CREATE TABLE seeder_skills (
    slug text,
    tenant text,
    status text NOT NULL CONSTRAINT known_status CHECK (status IN ('live', 'disabled', 'retired')),
    holds_slug boolean NOT NULL DEFAULT false,  -- no other tenant may seed or see a skill under it
    row_created text,  -- identifies its row in skills
    renamed_to text,  -- the present slug, if this is a former one
    extras json NOT NULL,  -- categories, frontmatter, and bundled files by SHA-256
    state json,  -- the package's values, the row's, edits with their ancestors, and revocations
    saved_grants json,  -- whole rows that a run has withdrawn

    -- A run does not read a skill whose entry and rows still have these hashes.
    entry_digest text,
    row_fingerprint numeric,
    unconverted json,
    PRIMARY KEY (slug, tenant),
    CONSTRAINT former_slug_has_no_state CHECK (renamed_to IS NULL OR state IS NULL)
);
CREATE INDEX seeder_skills_tenant ON seeder_skills (tenant);

-- Each agent and channel that a tenant has shipped. The columns are like those of a skill.
CREATE TABLE seeder_claims (
    kind text CONSTRAINT known_kind CHECK (kind IN ('agent', 'channel')),
    id text,
    tenant text NOT NULL,
    row_created text,
    state json,
    saved_members json NOT NULL DEFAULT '[]',
    unconverted json,
    PRIMARY KEY (kind, id)
);
CREATE INDEX seeder_claims_tenant ON seeder_claims (tenant);

-- Each run or command that changed something.
CREATE TABLE seeder_runs (
    at timestamptz NOT NULL DEFAULT now(),
    id bigint GENERATED ALWAYS AS IDENTITY,  -- may repeat after logical replication
    tenant text NOT NULL,
    checksum text NOT NULL,
    outcome text NOT NULL CONSTRAINT known_outcome CHECK (
        outcome IN ('seeded', 'repaired', 'disabled', 'enabled', 'reverted', 'erased', 'removed')
    ),
    counts json NOT NULL,
    seeder_version text NOT NULL,
    format integer NOT NULL,  -- has no default, so that a seeder from before format 4 cannot write
    release numeric,
    revision text,
    reason text,
    role text,
    host text,
    PRIMARY KEY (at, id)
);
CREATE INDEX seeder_runs_tenant ON seeder_runs (tenant, at);

-- Every version of every item.
CREATE TABLE seeder_history (
    slug text,  -- or agent/ID, or channel/ID
    at timestamptz NOT NULL DEFAULT now(),  -- the same as its run's
    id bigint GENERATED ALWAYS AS IDENTITY,
    tenant text NOT NULL,
    version integer NOT NULL,
    reason text NOT NULL,  -- such as created, edited, merged or retired
    checksum text,  -- null unless a package did it
    title text,  -- null unless the entry has a skill's text
    summary text,
    instructions text,
    tools json NOT NULL,
    extras json NOT NULL,
    fields json,  -- an agent's or channel's values; a former slug; who got or lost a skill; an edit's time
    grants json,  -- whole rows that were withdrawn at this point
    other_columns jsonb,  -- of a skill's row that was removed
    dependents json,  -- rows of other tables that a foreign key took along
    PRIMARY KEY (slug, at, id)
);

-- Bundled files, shared by all skills and tenants.
CREATE TABLE seeder_blobs (
    sha256 text PRIMARY KEY,
    content bytea NOT NULL
);

-- The tables below keep the id that the tenant had when each row was written.

-- How often models have read each skill.
CREATE TABLE seeder_usage (
    tenant text,
    slug text,
    reads bigint NOT NULL,
    last_read timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (tenant, slug)
);

-- The skills that one run of a model has read.
CREATE TABLE seeder_usage_runs (
    run text,
    tenant text,
    agent text,  -- empty if the server had none
    slugs text[] NOT NULL,
    last_read timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (run, tenant, agent)
);
CREATE INDEX ON seeder_usage_runs (last_read);

-- Each request of `push` that may have created a skill at Anthropic. It is stored before it is sent.
CREATE TABLE seeder_push_copies (
    mark text PRIMARY KEY,  -- random, and part of the remote display name
    tenant text NOT NULL,
    slug text NOT NULL,
    workspace text NOT NULL,
    content_hash text NOT NULL,
    remote_id text,  -- null until the request is known to have created a skill
    version_id text,
    deleted boolean NOT NULL DEFAULT false,
    pushed_at timestamptz NOT NULL DEFAULT now()
);

-- The remote agents that `push` has given skills.
CREATE TABLE seeder_push_agents (
    tenant text,
    remote_id text,
    PRIMARY KEY (tenant, remote_id)
);

-- At most one row, which lets one `push` run at a time.
CREATE TABLE seeder_push_lease (
    single boolean PRIMARY KEY DEFAULT true CHECK (single),
    holder text NOT NULL,
    expires_at timestamptz NOT NULL
);
