# Values for the chart, for an IAM login to RDS. They need Kubernetes 1.29 or later.
image: registry.example/app-package:1.0.0
serviceAccount: {name: app} # its role needs rds-db:connect

# libpq ignores a password file that others can read, so every container runs as the seeder's user.
podSecurityContext: {runAsUser: 65532}

env:
  - &host {name: PGHOST, value: app.abc123.eu-west-1.rds.amazonaws.com}
  - &user {name: PGUSER, value: app}
  - {name: PGDATABASE, value: app}
  - {name: PGSSLMODE, value: require}
  - {name: PGPASSFILE, value: /token/pgpass}
volumes:
  - {name: token, emptyDir: {medium: Memory}}
volumeMounts: &mounts
  - {name: token, mountPath: /token}

sidecars:
  - name: token
    image: public.ecr.aws/aws-cli/aws-cli:latest
    env:
      - *host
      - *user
      - {name: AWS_REGION, value: eu-west-1}
      - {name: HOME, value: /token} # the AWS CLI keeps a cache there
    volumeMounts: *mounts
    command:
      - bash
      - -ec
      - |
        umask 077
        trap exit TERM
        while true; do
          token=$(aws rds generate-db-auth-token --hostname "$PGHOST" --port 5432 --username "$PGUSER")
          # A token has a colon, which must be escaped in this file.
          echo "*:*:*:*:${token//:/\\:}" > /token/new
          mv /token/new /token/pgpass
          sleep 600 & wait # a token lasts 15 minutes
        done
    # Without this the seeder may start first, and a refused login is not retried.
    startupProbe:
      exec: {command: [test, -s, /token/pgpass]}
      periodSeconds: 1
      timeoutSeconds: 5
      failureThreshold: 60
