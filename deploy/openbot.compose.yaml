# Adds the seeder to OpenBot's own docker-compose.yml. See docs/openbot.md.
# Copy this file beside that one, as docker-compose.override.yml.

# Add any variable of your own here or to .env, so that both services get it.
x-variables: &variables
  DEPLOYMENT_ID: ${DEPLOYMENT_ID:?set it in .env, as docs/openbot.md explains}

services:
  server:
    environment:
      <<: *variables
      TENANT_PACKAGE_DIR: /openbot-package
    volumes:
      - ./openbot-package:/openbot-package:ro

  seed:
    # The seeder must see the same variables as the server, or it would hide an agent whose
    # endpoint is in one of them. OpenBot's file rewrites some, so sharing .env is not enough.
    extends: {file: docker-compose.yml, service: server}
    environment:
      <<: *variables
      TENANT_PACKAGE_DIR: /package
    image: tenant-seeder
    pull_policy: never
    entrypoint: [seeder]
    command: [run]
    working_dir: /
    user: "65532:65532"
    restart: "no"
    read_only: true
    cap_drop: [ALL]
    healthcheck: !override {disable: true}
    ports: !reset []
    volumes: !override
      - ./built-package:/package:ro
    networks: !override [data]
    depends_on:
      # The server creates the tables when it starts.
      server: {condition: service_healthy}
