{{- range $name, $_ := .Values.roles }}
{{- $role := include "plimsoll.role" (list $ $name) | fromYaml }}
{{- $account := $role.kafkaAccount }}
{{- if and (dig "autoscaling" "enabled" false $role) (or $account $.Values.kafka.tls.ca) }}
---
apiVersion: keda.sh/v1alpha1
kind: TriggerAuthentication
metadata:
  {{- include "plimsoll.roleMetadata" (list $ $name) | nindent 2 }}
spec:
  secretTargetRef:
    {{- range $parameter, $value := dict "username" $account.username "password" $account.password "cert" $account.certificate "key" $account.key "ca" $.Values.kafka.tls.ca }}
    {{- if kindIs "map" $value }}
    - {parameter: {{ $parameter }}, name: {{ $value.secretKeyRef.name | quote }}, key: {{ $value.secretKeyRef.key | quote }}}
    {{- end }}
    {{- end }}
  {{- if kindIs "string" $account.username }}
  configMapTargetRef:
    - {parameter: username, name: {{ include "plimsoll.fullname" $ }}-{{ $name }}, key: kafka-username}
  {{- end }}
{{- end }}
{{- end }}
