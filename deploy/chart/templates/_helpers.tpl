{{/* A release name has at most 53 characters, so this fits a Job's 63. */}}
{{- define "seeder.name" -}}
{{ .Release.Name }}-seeder
{{- end }}

{{- define "seeder.labels" -}}
app.kubernetes.io/name: tenant-seeder
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{/*
The annotations of a hook. Takes `root`, and an `offset` from the Job in the order of hooks.
The hook is post-install because the tables do not exist before an install. Argo CD would run a
pre-upgrade hook before its first sync too, so it gets its own annotations and then ignores Helm's.
*/}}
{{- define "seeder.hook" -}}
helm.sh/hook: post-install,pre-upgrade,pre-rollback
helm.sh/hook-weight: {{ add .root.Values.hookWeight .offset | quote }}
argocd.argoproj.io/hook: Sync
argocd.argoproj.io/sync-wave: {{ add .root.Values.syncWave .offset | quote }}
{{- end }}

{{/*
Joins the lists `defaults` and `own` as JSON. A default is left out if an entry of `own` has the same `key`.
*/}}
{{- define "seeder.join" -}}
{{- $own := .own | default list }}
{{- $overridden := list }}
{{- range $own }}
  {{- $overridden = append $overridden (get . $.key) }}
{{- end }}
{{- $joined := list }}
{{- range .defaults }}
  {{- if not (has (get . $.key) $overridden) }}
    {{- $joined = append $joined . }}
  {{- end }}
{{- end }}
{{- concat $joined $own | toJson }}
{{- end }}

{{/* The variables that the seeder and the migrations share. */}}
{{- define "seeder.sharedEnv" -}}
{{- $defaults := list }}
{{- if .Values.database.secret }}
  {{- $secret := dict "name" .Values.database.secret "key" .Values.database.key }}
  {{- $defaults = list (dict "name" "DATABASE_URL" "valueFrom" (dict "secretKeyRef" $secret)) }}
{{- else if not (or .Values.env .Values.envFrom) }}
  {{- fail "no database is given; set database.secret, or set PGHOST and the like in env or envFrom" }}
{{- end }}
{{- include "seeder.join" (dict "key" "name" "defaults" $defaults "own" .Values.env) }}
{{- end }}

{{/* The seeder's variables. SEEDER_RELEASE is cleared because a rollback runs an older image. */}}
{{- define "seeder.env" -}}
{{- $defaults := list (dict "name" "SEEDER_RELEASE" "value" "") }}
{{- if .Values.packageFiles }}
  {{- $defaults = append $defaults (dict "name" "TENANT_PACKAGE_DIR" "value" "/package") }}
{{- end }}
{{- $shared := include "seeder.sharedEnv" . | fromJsonArray }}
{{- include "seeder.join" (dict "key" "name" "defaults" $defaults "own" $shared) }}
{{- end }}

{{/* The settings that every container starts from. */}}
{{- define "seeder.containerDefaults" -}}
securityContext: {{ toJson .Values.securityContext }}
{{- with .Values.imagePullPolicy }}
imagePullPolicy: {{ . }}
{{- end }}
{{- end }}

{{/* The migration container, as JSON. */}}
{{- define "seeder.migrations" -}}
{{- $own := .Values.migrations }}
{{- $defaults := include "seeder.containerDefaults" . | fromYaml }}
{{- $container := mergeOverwrite $defaults (dict "name" "migrate") $own }}
{{- $sharedEnv := include "seeder.sharedEnv" . | fromJsonArray }}
{{- $env := include "seeder.join" (dict "key" "name" "defaults" $sharedEnv "own" $own.env) }}
{{- $mounts := include "seeder.join" (dict "key" "mountPath" "defaults" .Values.volumeMounts "own" $own.volumeMounts) }}
{{- $_ := set $container "env" (fromJsonArray $env) }}
{{- $_ := set $container "envFrom" (concat (.Values.envFrom | default list) ($own.envFrom | default list)) }}
{{- $_ := set $container "volumeMounts" (fromJsonArray $mounts) }}
{{- toJson $container }}
{{- end }}
