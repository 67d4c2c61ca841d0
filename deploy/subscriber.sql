-- Run this on each logical subscriber of the seeder's tables before you upgrade from version 0.3.
-- It also lets a subscriber go on that the upgrade has stopped. For 0.1 or 0.2, first run the
-- ALTER TABLE statements of the parts 4 and 5 of `seeder migrate --sql` that the subscriber lacks.
--
-- The upgrade adds, fills and drops columns in one transaction, so the subscriber needs both the
-- old columns and the new ones. The old ones do no harm, even if it becomes the primary.

ALTER TABLE seeder_tenants ADD unconverted json, ADD state json, ADD seeder_version text, ADD package_xmin text;
ALTER TABLE seeder_skills
    ADD unconverted json,
    ADD holds_slug boolean NOT NULL DEFAULT false,
    ADD entry_digest text,
    ADD row_fingerprint numeric,
    ALTER shipped DROP NOT NULL,
    ALTER source DROP NOT NULL,
    ALTER version DROP NOT NULL,
    ALTER version_digest DROP NOT NULL,
    ALTER shipped_digest DROP NOT NULL;
ALTER TABLE seeder_claims ADD unconverted json, ALTER row_created DROP NOT NULL;
ALTER TABLE seeder_runs ADD format integer;

CREATE INDEX seeder_tenants_checksum ON seeder_tenants (checksum);
CREATE INDEX seeder_skills_tenant ON seeder_skills (tenant);
CREATE INDEX seeder_claims_tenant ON seeder_claims (tenant);
CREATE INDEX seeder_runs_tenant ON seeder_runs (tenant, at);

COMMENT ON TABLE seeder_migrations IS 'Only a tenant-seeder of format 5 or later may write.';
