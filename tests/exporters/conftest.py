from evaluation.suite import oracle, rows, suite  # noqa: F401
