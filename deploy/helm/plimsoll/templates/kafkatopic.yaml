{{- if .Values.strimzi.enabled }}
{{- $prefix := include "plimsoll.topicPrefix" . }}
{{- /* The file is what `plimsoll kafka topics` prints: a name, partitions and settings. */}}
{{- range rest (.Files.Get "files/topics.txt" | trim | splitList "\n") }}
{{- $columns := regexSplit " +" (trim .) -1 }}
{{- $topic := print $prefix (trimPrefix "plimsoll." (first $columns)) }}
---
apiVersion: {{ $.Values.strimzi.apiVersion }}
kind: KafkaTopic
metadata:
  name: {{ regexReplaceAll "[^a-z0-9]+" (lower $topic) "-" | trimPrefix "-" }}
  {{- include "plimsoll.strimziMetadata" $ | nindent 2 }}
  annotations:
    # Strimzi deletes a topic, and its records, with this resource.
    helm.sh/resource-policy: keep
spec:
  topicName: {{ $topic | quote }}
  partitions: {{ required "Strimzi's topics need settings.partitions." $.Values.settings.partitions | int }}
  {{- with get $.Values.settings "replication-factor" }}
  replicas: {{ int . }}
  {{- end }}
  config:
    {{- range slice $columns 2 }}
    {{- $setting := splitn "=" 2 . }}
    {{ $setting._0 }}: {{ $setting._1 | quote }}
    {{- end }}
{{- end }}
{{- end }}
