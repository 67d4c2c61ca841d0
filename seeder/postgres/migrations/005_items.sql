-- This adds only columns, so the rights that were granted on the tables still suffice.

-- An item's base, its row's last values and people's edits. A row in which this is null
-- was written by an older version, and is converted when it is read.
ALTER TABLE seeder_skills ADD state json;
ALTER TABLE seeder_claims
    ADD state json,
    ADD saved_members json NOT NULL DEFAULT '[]';

-- A copy of `checksum`. If the two differ, an older version has run since.
ALTER TABLE seeder_tenants ADD state_checksum text;

-- Logical replication does not copy sequences, so an id can be handed out twice.
ALTER TABLE seeder_runs DROP CONSTRAINT seeder_runs_pkey, ADD PRIMARY KEY (at, id);
ALTER TABLE seeder_history DROP CONSTRAINT seeder_history_pkey, ADD PRIMARY KEY (slug, at, id);
