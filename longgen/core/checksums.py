"""A checksum inside a stored JSON object, which shows whether the rest of it has changed."""

import json
from collections.abc import Mapping
from typing import Any

from longgen.core.seeding import fingerprint

CHECKSUM = "checksum"


def with_checksum(value: Mapping[str, Any]) -> dict[str, Any]:
    """Return an object with its checksum as the first key. Spacing, line ends and key order do not affect it."""
    content = {key: own for key, own in value.items() if key != CHECKSUM}
    return {CHECKSUM: fingerprint(json.loads(json.dumps(content))), **content}


def is_intact(stored: Mapping[str, Any]) -> bool:
    """Return whether a stored object matches its checksum. One that has none, as from an earlier release, passes."""
    return CHECKSUM not in stored or stored[CHECKSUM] == with_checksum(stored)[CHECKSUM]
