{{/* Short enough that a role's name fits after it. */}}
{{- define "plimsoll.fullname" -}}
{{- $usual := ternary .Release.Name (printf "%s-plimsoll" .Release.Name) (contains "plimsoll" .Release.Name) -}}
{{- .Values.fullnameOverride | default $usual | trunc 52 | trimSuffix "-" -}}
{{- end -}}

{{- define "plimsoll.serviceAccount" -}}
{{- .Values.serviceAccount.name | default (ternary (include "plimsoll.fullname" .) "default" .Values.serviceAccount.create) -}}
{{- end -}}

{{- define "plimsoll.selector" -}}
app.kubernetes.io/name: plimsoll
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end -}}

{{- define "plimsoll.labels" -}}
{{ include "plimsoll.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
helm.sh/chart: {{ .Chart.Name }}-{{ .Chart.Version | replace "+" "_" }}
{{- end -}}

{{/* These two take the root and a role's name. */}}
{{- define "plimsoll.roleSelector" -}}
{{ include "plimsoll.selector" (first .) }}
app.kubernetes.io/component: {{ last . }}
{{- end -}}

{{- define "plimsoll.roleMetadata" -}}
name: {{ include "plimsoll.fullname" (first .) }}-{{ last . }}
namespace: {{ (first .).Release.Namespace | quote }}
labels:
  {{- include "plimsoll.labels" (first .) | nindent 2 }}
  app.kubernetes.io/component: {{ last . }}
{{- end -}}

{{- define "plimsoll.topicPrefix" -}}
{{- get .Values.settings "topic-prefix" | default "plimsoll." -}}
{{- end -}}

{{- define "plimsoll.strimziMetadata" -}}
namespace: {{ .Values.strimzi.namespace | default .Release.Namespace | quote }}
labels:
  {{- include "plimsoll.labels" . | nindent 2 }}
  strimzi.io/cluster: {{ required "strimzi.cluster is required." .Values.strimzi.cluster | quote }}
{{- end -}}
