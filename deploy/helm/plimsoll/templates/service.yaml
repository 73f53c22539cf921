apiVersion: v1
kind: Service
metadata:
  {{- include "plimsoll.roleMetadata" (list . "catalog") | nindent 2 }}
  {{- with .Values.service.annotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  type: {{ .Values.service.type }}
  selector:
    {{- include "plimsoll.roleSelector" (list . "catalog") | nindent 4 }}
  ports:
    - {name: http, port: {{ int .Values.service.port }}, targetPort: http}
