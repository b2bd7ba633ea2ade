"""Checksums: of a stream, and inside a stored JSON object, where one shows whether the rest has changed."""

import json
from collections.abc import Mapping
from typing import IO, Any

from longgen.core.seeding import fingerprint

CHECKSUM = "checksum"


def hash_of(stream: IO[bytes], digest: Any) -> str:
    """Feed the rest of a stream to a hash object, and return its value in hexadecimal."""
    while block := stream.read(256 * 1024):
        digest.update(block)
    return str(digest.hexdigest())


def with_checksum(value: Mapping[str, Any]) -> dict[str, Any]:
    """Return an object with its checksum as the first key. Spacing, line ends and key order do not affect it."""
    content = {key: item for key, item in value.items() if key != CHECKSUM}
    return {CHECKSUM: fingerprint(json.loads(json.dumps(content))), **content}


def is_intact(stored: Mapping[str, Any]) -> bool:
    """Return whether a stored object matches its checksum. One that has none, as from an earlier release, passes."""
    return CHECKSUM not in stored or stored[CHECKSUM] == with_checksum(stored)[CHECKSUM]
