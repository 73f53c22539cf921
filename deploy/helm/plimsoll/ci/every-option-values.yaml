# Every option on.
image:
  pullSecrets: [{name: images}]

kafka:
  bootstrapServers: kafka:9093
  tls:
    enabled: true
    ca: {secretKeyRef: {name: kafka-ca, key: ca.crt}}
  sasl:
    mechanism: SCRAM-SHA-512
  settings:
    client.dns.lookup: use_all_dns_ips

adminToken: {secretKeyRef: {name: plimsoll, key: admin-token}}
heartbeatUrl: {secretKeyRef: {name: heartbeat, key: url}}

catalog:
  url: jdbc:postgresql://postgres:5432/plimsoll
  username: plimsoll
  password: {secretKeyRef: {name: plimsoll, key: catalog-password}}

registry:
  url: https://registry.example.com
  username: plimsoll
  password: {secretKeyRef: {name: registry, key: password}}

datastores:
  warehouse:
    url: jdbc:postgresql://warehouse:5432/shop
    username: monitor
    password: {secretKeyRef: {name: warehouse, key: password}}
    max-connections: 8
  eu.billing:
    url: {secretKeyRef: {name: billing, key: url}}
  lake:
    path: /lakes/shop
    volume: {persistentVolumeClaim: {claimName: shop-lake}}
  landing:
    path: s3://shop-landing/exports
    s3:
      endpoint: https://objects.example.com
      access-key: monitor
      secret-key: {secretKeyRef: {name: landing, key: secret}}
  partner:
    push: true

destinations:
  data-team:
    type: slack
    url: {secretKeyRef: {name: slack, key: url}}
  on-call:
    type: webhook
    url: https://hooks.example.com/data
    secret: {secretKeyRef: {name: hook, key: secret}}

settings:
  partitions: 3
  replication-factor: 3
  history-days: 800

plugins: {persistentVolumeClaim: {claimName: plugins}}

defaults:
  podLabels: {team: data}
  podAnnotations: {example.com/owner: data}
  nodeSelector: {kubernetes.io/os: linux}
  tolerations: [{key: dedicated, operator: Exists}]
  env: [{name: TZ, value: UTC}]

roles:
  catalog:
    quarkus:
      oidc:
        credentials:
          secret: {secretKeyRef: {name: oidc, key: secret}}
  measurer:
    autoscaling: {enabled: true}
    kafkaAccount:
      username: measurer
      password: {secretKeyRef: {name: kafka-measurer, key: password}}
    volumes: [{name: warehouse-ca, secret: {secretName: warehouse-ca}}]
    volumeMounts: [{name: warehouse-ca, mountPath: /etc/warehouse, readOnly: true}]
  evaluator:
    replicas: 2
    autoscaling: {enabled: true}
    heapMib: 1024
    settings: {state-memory-mib: 512}
    resources:
      requests: {memory: 2Gi}
      limits: {memory: 2Gi}
    dataVolume:
      ephemeral:
        volumeClaimTemplate:
          spec:
            accessModes: [ReadWriteOnce]
            resources: {requests: {storage: 10Gi}}
  inference:
    autoscaling: {enabled: true}

ingress:
  enabled: true
  host: plimsoll.example.com
  className: nginx
  tlsSecret: plimsoll-tls

serviceMonitor:
  enabled: true
  labels: {release: prometheus}
prometheusRule:
  enabled: true

strimzi:
  enabled: true
  cluster: kafka
  users: true
