# The mix that scale.py generates: every planted task at default difficulty, half on the starter corpus.
tasks:
  - {name: needle, source: corpus}
  - {name: needle, source: world}
  - {name: needle, source: corpus, latent: true}
  - {name: needle, source: world, latent: true}
  - {name: multi_hop, source: corpus}
  - {name: multi_hop, source: world}
  - {name: ordinal_recall, source: corpus}
  - {name: ordinal_recall, source: world}
  - {name: entity_tracking, source: corpus}
  - {name: entity_tracking, source: world}
  - {name: reconciliation, source: corpus}
  - {name: reconciliation, source: world}
  - {name: summarisation, source: corpus}
  - {name: summarisation, source: world}
  - {name: aggregation, source: corpus}
  - {name: aggregation, source: world}
  - {name: timeline, source: corpus}
  - {name: timeline, source: world}
