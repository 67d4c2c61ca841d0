# Required: an image with `seeder` on its PATH. It holds the package, unless packageFiles is given.
image: ""
imagePullPolicy: ""
imagePullSecrets: []

# The Secret that holds the database URL. Without one, set PGHOST and the like in env or envFrom.
database:
  secret: ""
  key: url

# The package's files as path: base64, and the paths of those that are executable.
# `deploy/package-values DIR` writes both.
packageFiles: {}
packageExecutables: []

# Options of `seeder run`.
args: []

# A container that runs the application's migrations before the seeder:
#   {image: registry.example/app:1.0.0, command: [./migrate]}
# It gets the same DATABASE_URL, env, envFrom, volumeMounts, securityContext and imagePullPolicy
# as the seeder, and its own entries override them. Leave it empty if something else migrates.
migrations: {}

# Containers, such as a database proxy, that start before the migrations and stop after the seeder.
# They get the same securityContext and imagePullPolicy. They need Kubernetes 1.29 or later.
sidecars: []

# Database settings, and the variables that the package names.
env: []
envFrom: []

# Extra files, such as the database's CA certificate.
volumes: []
volumeMounts: []

serviceAccount:
  # Either name an existing account, or have the chart create RELEASE-seeder with these annotations.
  name: ""
  create: false
  annotations: {}
  # Whether to mount the account's Kubernetes API token. The seeder does not need it.
  automount: false

# These defaults meet the `restricted` Pod Security level. Your settings are merged into them.
podSecurityContext:
  runAsNonRoot: true
  seccompProfile: {type: RuntimeDefault}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}

# Helm's hook weight and Argo CD's sync wave. Neither may be lower than that of the migrations.
hookWeight: 10
syncWave: 0

# Three tries of 60 s each fit within this deadline, which fits within Helm's --timeout of 5 minutes.
backoffLimit: 2
activeDeadlineSeconds: 280

resources:
  requests: {cpu: 100m, memory: 128Mi}

podLabels: {}
podAnnotations: {}
nodeSelector: {}
tolerations: []
affinity: {}
priorityClassName: ""
