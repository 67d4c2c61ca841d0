# What the make-dump scripts share. DATABASE_URL must name an empty database.
set -euo pipefail
cd "$(dirname "$0")"

sql() { psql "$DATABASE_URL" --quiet --set ON_ERROR_STOP=1 "$@"; }

# Print the database, without the names of this machine and its folders.
dump() {
    sql --command "UPDATE deployment_packages SET source_path = '/package'"
    sql --command "UPDATE seeder_runs SET host = 'web-1'" 2>/dev/null || true  # 0.1 has no such column
    echo "-- A dump that make-dump took with $(seeder --version). Never edit it."
    pg_dump "$DATABASE_URL" --column-inserts --no-owner --no-privileges |
        grep -Ev '^(--|SET |\\|SELECT pg_catalog.set_config)' | cat -s | sed "s|$PWD|/package|g"
}
