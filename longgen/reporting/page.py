"""`longgen report`: one HTML page that needs no network."""

import base64
import hashlib
import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from jinja2 import FileSystemLoader, StrictUndefined
from jinja2.sandbox import SandboxedEnvironment

from longgen.core.errors import InputError
from longgen.core.units import format_length, parse_length
from longgen.evaluate.questions import DEPTH_BANDS
from longgen.evaluate.results import DEFAULT_SHARE, check_share
from longgen.reporting.comparison import compare
from longgen.reporting.survey import choose_samples, survey
from longgen.resources import packaged
from longgen.storage.dataset import StoredDataset, open_dataset
from longgen.storage.run import output_files
from longgen.verification.run import verify

SAMPLES = 32
_AUDIT_TOKENS = 2 * 1024**2
_FEWEST_AUDITED = 16


def _percent(value: float | None, digits: int = 0) -> str:
    return "–" if value is None else f"{100 * value:.{digits}f}"


def _render(context: dict[str, Any]) -> str:
    folder = packaged("templates", "report")
    environment = SandboxedEnvironment(
        loader=FileSystemLoader(folder),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"count": "{:,}".format, "percent": _percent, "tokens": format_length, "log2": math.log2}
    style, script = ((folder / name).read_text("utf-8") for name in ("style.css", "filter.js"))
    # The page's policy lets only this script run, so an escaping bug could not run a document's script.
    script_hash = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    own = {"style": style, "script": script, "script_hash": script_hash, "depth_bands": DEPTH_BANDS}
    return environment.get_template("page.html.jinja").render(context | own)


def report(
    dataset: str | Path,
    results: Sequence[str | Path] | str | Path = (),
    *,
    out: str | Path,
    split: str | None = None,
    share: float = DEFAULT_SHARE,
    window: int | str | None = None,
    samples: int = SAMPLES,
    audit: int | None = None,
) -> dict[str, Any]:
    """Write one self-contained HTML page on a dataset, and on any models' results for it.

    Args:
        dataset: A dataset that longgen wrote.
        results: Folders that `eval` wrote, or files of predictions.
        out: The HTML file to write. An earlier report is replaced, and any other file is not.
        split: The split that the results are for. By default the one that they name.
        share: The share of the shortest length's score that an effective length must keep.
        window: The window to draw against the rows' lengths. By default each split's longest target.
        samples: The number of rows to show.
        audit: The number of rows to verify, or 0 for none. By default about 2M tokens of them.

    Returns:
        A dict with `out`, the page's size in `bytes`, and under `results` each model's `name` and `score`.
    """
    check_share(share)
    for flag, value in (("--samples", samples), ("--audit", audit)):
        if value is not None and value < 0:
            raise InputError(f"{flag} is {value}. Give a number of rows, or 0 for none.")
    stored = open_dataset(dataset)
    with output_files([Path(out).expanduser()], "report") as (temporary,):
        context = _gather(stored, results, split, share, window, samples, audit)
        # A reply can hold half of a surrogate pair, which UTF-8 cannot.
        size = temporary.write_bytes(_render(context).encode("utf-8", "backslashreplace"))
    runs = context["comparison"].runs if context["comparison"] else []
    return {"out": str(out), "bytes": size, "results": [{"name": r.name, "score": r.result["score"]} for r in runs]}


def _gather(
    stored: StoredDataset,
    results: Sequence[str | Path] | str | Path,
    split: str | None,
    share: float,
    window: int | str | None,
    samples: int,
    audit: int | None,
) -> dict[str, Any]:
    """Return all that the page's templates show."""
    sources = [results] if isinstance(results, str | Path) else results
    comparison = compare(stored, sources, split, share) if sources else None
    surveys = survey(stored, None if window is None else parse_length(window))
    if audit is None:
        rows, tokens = sum(len(own.lengths) for own in surveys), sum(own.tokens for own in surveys)
        audit = max(_AUDIT_TOKENS * rows // max(tokens, 1), _FEWEST_AUDITED)
    return {
        "name": stored.path.resolve().name,
        "manifest": stored.manifest,
        "splits": surveys,
        "samples": choose_samples(surveys, samples),
        "verified": verify(stored.path, sample=audit) if audit else None,
        "comparison": comparison,
    }
