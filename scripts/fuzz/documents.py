"""Fuzz targets for the readers of documents in `longgen/io/formats/`."""

from collections.abc import Callable

from scripts.fuzz.target import Target

TARGETS: dict[str, Callable[[], Target]] = {}
