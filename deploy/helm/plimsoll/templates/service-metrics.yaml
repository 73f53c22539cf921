apiVersion: v1
kind: Service
metadata:
  {{- include "plimsoll.roleMetadata" (list . "metrics") | nindent 2 }}
spec:
  clusterIP: None
  # The metrics of a pod that is not ready say why.
  publishNotReadyAddresses: true
  selector:
    {{- include "plimsoll.selector" . | nindent 4 }}
  ports:
    - {name: http, port: 8080, targetPort: http}
