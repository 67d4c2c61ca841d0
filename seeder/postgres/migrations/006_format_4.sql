-- Stored format 4. No table is added or renamed, so the rights that were granted still suffice,
-- and the columns that are read to serve skills stay. Each row's old columns are copied to
-- `unconverted`, from which its tenant's next write converts them.

COMMENT ON TABLE seeder_migrations IS 'Only a tenant-seeder of format 4 or later may write.';

CREATE INDEX seeder_runs_tenant ON seeder_runs (tenant, at);

ALTER TABLE seeder_tenants ADD unconverted json, ADD state json, ADD seeder_version text, ADD package_xmin text;
-- If 0.2 seeded after 0.3, the next run takes that for a possible restore: no row has the xmin 0.
-- If 0.1 seeded after a later version, it counts as another program, whose checksum is not ours.
UPDATE seeder_tenants t SET
    unconverted = CASE WHEN moved_to IS NULL THEN to_json(t) END,
    fingerprint = NULL,
    package_xmin = CASE WHEN state_checksum <> checksum THEN '0' END,
    checksum = coalesce((
        SELECT checksum FROM seeder_runs WHERE tenant = t.tenant AND outcome = 'seeded'
        AND t.checksum IS NOT NULL ORDER BY seeder_version ^@ '0.1.', at DESC LIMIT 1
    ), checksum);
ALTER TABLE seeder_tenants DROP skills_only, DROP patch_files, DROP state_checksum;
CREATE INDEX seeder_tenants_checksum ON seeder_tenants (checksum);

ALTER TABLE seeder_skills
    ADD unconverted json,
    ADD holds_slug boolean NOT NULL DEFAULT false,
    ADD entry_digest text,
    ADD row_fingerprint numeric;
UPDATE seeder_skills r SET
    unconverted = to_json(r),
    state = NULL,
    holds_slug = row_created <> '0' AND (status = 'live' OR status = 'disabled' AND shipped),
    row_created = nullif(row_created, '0'),
    renamed_to = CASE WHEN version = 0 THEN renamed_to END;
ALTER TABLE seeder_skills
    DROP shipped, DROP source, DROP version, DROP version_digest, DROP shipped_digest,
    DROP home, DROP tools, DROP settled, DROP memory,
    ADD CONSTRAINT known_status CHECK (status IN ('live', 'disabled', 'retired')),
    ADD CONSTRAINT former_slug_has_no_state CHECK (renamed_to IS NULL OR state IS NULL);
CREATE INDEX seeder_skills_tenant ON seeder_skills (tenant);

ALTER TABLE seeder_claims ADD unconverted json, ALTER row_created DROP NOT NULL;
UPDATE seeder_claims c SET unconverted = to_json(c), state = NULL, row_created = nullif(row_created, '0');
ALTER TABLE seeder_claims
    DROP memory,
    ADD CONSTRAINT known_kind CHECK (kind IN ('agent', 'channel'));
CREATE INDEX seeder_claims_tenant ON seeder_claims (tenant);

-- An older seeder cannot fill `format`, so every write that it tries fails.
ALTER TABLE seeder_runs ADD format integer;
UPDATE seeder_runs SET format = CASE left(seeder_version, 4) WHEN '0.1.' THEN 1 WHEN '0.2.' THEN 2 ELSE 3 END;
ALTER TABLE seeder_runs
    ALTER format SET NOT NULL,
    ADD CONSTRAINT known_outcome CHECK (
        outcome IN ('seeded', 'repaired', 'disabled', 'enabled', 'reverted', 'erased', 'removed')
    );
