"""The tasks that several benchmarks run."""

PLANTED = ("needle", "multi_hop", "ordinal_recall", "entity_tracking")
PLANTED += ("reconciliation", "summarisation", "aggregation", "timeline")
