# The configuration of the Plimsoll in compose.yaml. Add your datastores and destinations.
plimsoll:
  datastores:
    partner:
      push: true
