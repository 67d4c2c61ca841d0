{{- if .Values.packageFiles }}
# This is a hook because an ordinary ConfigMap would still hold the old package when the Job runs.
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "seeder.name" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "seeder.labels" . | nindent 4 }}
  annotations:
    {{- include "seeder.hook" (dict "root" . "offset" -1) | nindent 4 }}
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
    argocd.argoproj.io/hook-delete-policy: BeforeHookCreation,HookSucceeded
# A key cannot hold a slash or a space, so it is the path's hash. The Job's volume maps it back.
binaryData:
  {{- range $path, $content := .Values.packageFiles }}
  {{ sha256sum $path | quote }}: {{ quote $content }}
  {{- end }}
{{- end }}
