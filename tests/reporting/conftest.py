from evaluation.suite import rows, suite  # noqa: F401
