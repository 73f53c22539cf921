# The least that the chart needs.
kafka:
  bootstrapServers: kafka:9092

adminToken: {secretKeyRef: {name: plimsoll, key: admin-token}}

catalog:
  url: jdbc:postgresql://postgres:5432/plimsoll
  username: plimsoll
  password: {secretKeyRef: {name: plimsoll, key: catalog-password}}

settings:
  partitions: 3
