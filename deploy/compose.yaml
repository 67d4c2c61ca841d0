# Starts the database, the migrations, the seeder and the application, in that order.
#   POSTGRES_PASSWORD=choose-one docker compose -f deploy/compose.yaml run --rm app
# The seeder's image stands in for yours in `migrate` and `app`.

x-client: &client
  build: ..
  read_only: true
  cap_drop: [ALL]
  environment:
    DATABASE_URL: postgresql://postgres@db/postgres
    # A password outside the URL needs no percent-encoding.
    PGPASSWORD: &password ${POSTGRES_PASSWORD:?choose a password for the database}

services:
  db:
    image: postgres:17
    environment:
      POSTGRES_PASSWORD: *password
    volumes:
      - data:/var/lib/postgresql/data
    healthcheck:
      # Check over TCP, because during initialisation a temporary server answers on the socket.
      test: [CMD, pg_isready, --host, 127.0.0.1]
      interval: 1s
      retries: 60

  migrate:
    <<: *client
    command: [migrate, --create-tables] # your application's migrations
    depends_on:
      db: {condition: service_healthy}

  seed:
    <<: *client
    volumes:
      - ../packages/support-desk:/package:ro
    depends_on:
      migrate: {condition: service_completed_successfully}

  app:
    <<: *client
    command: [list] # your application
    depends_on:
      seed: {condition: service_completed_successfully}

volumes:
  data:
