{{- if .Values.strimzi.users }}
{{- $prefix := include "plimsoll.topicPrefix" . }}
{{- range $name, $_ := .Values.roles }}
---
apiVersion: {{ $.Values.strimzi.apiVersion }}
kind: KafkaUser
metadata:
  name: {{ include "plimsoll.fullname" $ }}-{{ $name }}
  {{- include "plimsoll.strimziMetadata" $ | nindent 2 }}
spec:
  authentication:
    type: scram-sha-512
  authorization:
    type: simple
    acls:
      {{- /* The file is what `plimsoll kafka acls` prints: a role, operation, resource, pattern and name. */}}
      {{- range $.Files.Get "files/acls.txt" | trim | splitList "\n" }}
      {{- $columns := regexSplit " +" (trim .) -1 }}
      {{- if eq (first $columns) $name }}
      - operations: [{{ index $columns 1 }}]
        resource:
          type: {{ index $columns 2 | replace "-id" "Id" }}
          patternType: {{ index $columns 3 | replace "prefixed" "prefix" }}
          name: {{ print $prefix (trimPrefix "plimsoll." (last $columns)) | quote }}
      {{- end }}
      {{- end }}
{{- end }}
{{- end }}
