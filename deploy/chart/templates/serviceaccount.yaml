{{- $account := .Values.serviceAccount }}
{{- if and $account.create $account.name }}
  {{- fail "serviceAccount.name is for an existing account; leave it out with serviceAccount.create" }}
{{- end }}
{{- if and $account.annotations (not $account.create) }}
  {{- fail "serviceAccount.annotations needs serviceAccount.create" }}
{{- end }}
{{- if $account.create }}
# This is a hook because an upgrade creates ordinary objects only after the Job has run.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ include "seeder.name" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "seeder.labels" . | nindent 4 }}
  annotations:
    {{- include "seeder.hook" (dict "root" . "offset" -1) | nindent 4 }}
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
    argocd.argoproj.io/hook-delete-policy: BeforeHookCreation,HookSucceeded
    {{- with $account.annotations }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
{{- end }}
