"""Access to PostgreSQL: URLs, connections, retries, transactions and migrations."""
