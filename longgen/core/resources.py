"""Where the packaged templates, configs and starter corpus are, and where caches go."""

import os
from pathlib import Path


def packaged(*parts: str) -> Path:
    """Return a path under `templates/`, `configs/` or `data/`, in an installed wheel or in a checkout."""
    here = Path(__file__).resolve().parents[1]
    installed = here / "_files"
    return (installed if installed.is_dir() else here.parent).joinpath(*parts)


def cache_dir(*parts: str) -> Path:
    """Return a path under `$LONGGEN_CACHE`, which is `longgen` in the user's cache folder by default."""
    default = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "longgen"
    return Path(os.environ.get("LONGGEN_CACHE") or default).joinpath(*parts)
