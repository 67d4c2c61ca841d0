-- Stored format 5. Only JSON and history entries differ from format 4, so logical replication goes on.
-- Version 0.4 reads this comment, and then writes nothing. Later versions read the table's rows.

COMMENT ON TABLE seeder_migrations IS 'Only a tenant-seeder of format 5 or later may write.';
