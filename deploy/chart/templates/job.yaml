{{- if and .Values.sidecars (semverCompare "<1.29.0-0" .Capabilities.KubeVersion.Version) }}
  {{- fail "sidecars need Kubernetes 1.29 or later" }}
{{- end }}
apiVersion: batch/v1
kind: Job
metadata:
  name: {{ include "seeder.name" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "seeder.labels" . | nindent 4 }}
  annotations:
    {{- include "seeder.hook" (dict "root" . "offset" 0) | nindent 4 }}
    # A Job cannot be changed, so each run replaces the last. Until then its log can be read.
    helm.sh/hook-delete-policy: before-hook-creation
    argocd.argoproj.io/hook-delete-policy: BeforeHookCreation
spec:
  backoffLimit: {{ int .Values.backoffLimit }}
  activeDeadlineSeconds: {{ int .Values.activeDeadlineSeconds }}
  ttlSecondsAfterFinished: 86400
  podFailurePolicy:
    rules:
      # An eviction does not count as a try.
      - action: Ignore
        onPodConditions:
          - {type: DisruptionTarget, status: "True"}
      # A retry would not fix these. Exit 5 (not ready) and signals are retried.
      - action: FailJob
        onExitCodes: {containerName: seeder, operator: In, values: [1, 2, 3, 4]}
  template:
    metadata:
      labels:
        {{- merge (include "seeder.labels" . | fromYaml) .Values.podLabels | toYaml | nindent 8 }}
      {{- with .Values.podAnnotations }}
      annotations: {{ toJson . }}
      {{- end }}
    spec:
      restartPolicy: Never
      {{- if .Values.serviceAccount.create }}
      serviceAccountName: {{ include "seeder.name" . }}
      {{- else if .Values.serviceAccount.name }}
      serviceAccountName: {{ quote .Values.serviceAccount.name }}
      {{- end }}
      automountServiceAccountToken: {{ .Values.serviceAccount.automount | default false }}
      enableServiceLinks: false # a Service named seeder would set SEEDER_* variables
      securityContext: {{ toJson .Values.podSecurityContext }}
      {{- range $key := list "imagePullSecrets" "nodeSelector" "tolerations" "affinity" "priorityClassName" }}
      {{- with get $.Values $key }}
      {{ $key }}: {{ toJson . }}
      {{- end }}
      {{- end }}
      initContainers:
        {{- range .Values.sidecars }}
        {{- $defaults := include "seeder.containerDefaults" $ | fromYaml }}
        - {{ mergeOverwrite $defaults . (dict "restartPolicy" "Always") | toJson }}
        {{- end }}
        {{- if .Values.migrations }}
        - {{ include "seeder.migrations" . }}
        {{- end }}
      containers:
        - name: seeder
          image: {{ quote .Values.image }}
          command: [seeder, run]
          args: {{ toJson .Values.args }}
          env: {{ include "seeder.env" . }}
          envFrom: {{ toJson .Values.envFrom }}
          resources: {{ toJson .Values.resources }}
          {{- include "seeder.containerDefaults" . | nindent 10 }}
          volumeMounts:
            {{- if .Values.packageFiles }}
            - {name: package, mountPath: /package, readOnly: true}
            {{- end }}
            {{- range .Values.volumeMounts }}
            - {{ toJson . }}
            {{- end }}
      volumes:
        {{- if .Values.packageFiles }}
        - name: package
          configMap:
            name: {{ include "seeder.name" . }}
            items:
              {{- range $path, $_ := .Values.packageFiles }}
              - key: {{ sha256sum $path | quote }}
                path: {{ quote $path }}
                {{- if has $path $.Values.packageExecutables }}
                mode: 0755
                {{- end }}
              {{- end }}
        {{- end }}
        {{- range .Values.volumes }}
        - {{ toJson . }}
        {{- end }}
