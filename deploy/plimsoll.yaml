# One file for every role. A role reads only the secrets that it needs: see README.md.
kafka:
  bootstrap.servers: ${KAFKA_BROKERS}

plimsoll:
  admin-token: ${PLIMSOLL_ADMIN_TOKEN}
  catalog:
    url: ${CATALOG_URL}
    username: ${CATALOG_USERNAME}
    password: ${CATALOG_PASSWORD}
  datastores:
    warehouse:
      url: ${WAREHOUSE_URL}
      username: ${WAREHOUSE_USERNAME}
      password: ${WAREHOUSE_PASSWORD}
    partner:
      push: true
