-- Stored format 5. Only JSON and history entries differ from format 4, so logical replication goes on.
-- Version 0.4 reads this comment, and then writes nothing. Later versions read the table's rows.

COMMENT ON TABLE seeder_migrations IS 'Only a tenant-seeder of format 5 or later may write.';

-- A skill that is shipped but retired has lost its slug. Version 0.3 did not note that its tenant
-- still holds it, so a row that its administrator had written again was served to all tenants.
UPDATE seeder_skills SET holds_slug = true
WHERE status = 'retired' AND NOT holds_slug AND row_created IS NOT NULL
  AND (state ->> 'listing' <> 'dropped' OR unconverted ->> 'shipped' = 'true');
