{{- range $name, $_ := .Values.roles }}
{{- if (include "plimsoll.role" (list $ $name) | fromYaml).disruptionBudget }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "plimsoll.roleMetadata" (list $ $name) | nindent 2 }}
spec:
  # Neither a lone replica nor one that is waiting for Kafka holds up a drain.
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      {{- include "plimsoll.roleSelector" (list $ $name) | nindent 6 }}
{{- end }}
{{- end }}
