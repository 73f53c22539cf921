{{- range $name, $_ := .Values.roles }}
{{- $role := include "plimsoll.role" (list $ $name) | fromYaml }}
{{- include "plimsoll.requireSamePartitions" (list $ $name $role.configuration) }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "plimsoll.roleMetadata" (list $ $name) | nindent 2 }}
data:
  plimsoll.yaml: |
    {{- toYaml $role.configuration | nindent 4 }}
  {{- if and (dig "autoscaling" "enabled" false $role) (kindIs "string" $role.kafkaAccount.username) }}
  # For KEDA, which takes a username only by reference.
  kafka-username: {{ $role.kafkaAccount.username | quote }}
  {{- end }}
{{- end }}
