"""Notices a damaged shard by its SHA-256, which the manifest has in full and the shard's own name in part."""

import hashlib
import os
import re
from functools import lru_cache
from pathlib import Path

from longgen.core.checksums import hash_of
from longgen.core.errors import InputError
from longgen.reading.files.listing import File

SHARD_NAME = re.compile(r"(?:.*/)?data-\d{5,}-of-\d{5,}-([0-9a-f]{16})\.arrow")


def damaged_shard(where: object) -> InputError:
    """Return the error for a shard that is not as it was written."""
    return InputError(
        f"{where} is damaged: its SHA-256 is not the one that it was written with. Copy it again, "
        "or repeat the command that made the dataset."
    )


@lru_cache(maxsize=65536)
def _sha256(path: str, *state: int) -> str:
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def sha256(path: str | Path) -> str:
    """Return a file's SHA-256 in hexadecimal. It is read again only if it has been written to since."""
    status = os.stat(path)
    return _sha256(os.path.abspath(path), status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)


def check_named_hash(file: File) -> None:
    """Raise `InputError` if a file is named as a shard of longgen's, and lacks the hash that its name gives."""
    if not (named := SHARD_NAME.fullmatch(file.name)):
        return
    if os.path.isfile(file.label):
        found = sha256(file.label)
    else:
        with file.open() as stream:
            found = hash_of(stream, hashlib.sha256())
    if not found.startswith(named[1]):
        raise damaged_shard(file.label)
