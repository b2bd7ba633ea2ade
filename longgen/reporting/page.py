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
from longgen.io.locations import expand_home
from longgen.reporting.comparison import OUTCOMES, compare
from longgen.reporting.page_data import PageData
from longgen.reporting.survey import SplitSurvey, choose_samples, survey
from longgen.resources import packaged
from longgen.storage.dataset import StoredDataset, open_dataset
from longgen.storage.run import output_files
from longgen.verification.run import verify

SAMPLES = 32
PROMPT_TOKENS = "4M"
_SCRIPTS = ("data.js", "text.js", "rows.js", "lists.js")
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
    style = (folder / "style.css").read_text("utf-8")
    script = "\n".join((folder / name).read_text("utf-8") for name in _SCRIPTS)
    # The page's policy lets only this script run, so an escaping bug could not run a document's script.
    script_hash = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    own = {"style": style, "script": script, "script_hash": script_hash}
    environment.globals |= {"depth_bands": DEPTH_BANDS, "outcomes": OUTCOMES}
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
    prompt_tokens: int | str = PROMPT_TOKENS,
) -> dict[str, Any]:
    """Write one self-contained HTML page on a dataset, and on any models' results for it.

    Args:
        dataset: A dataset that longgen wrote.
        results: Folders that `eval` wrote, or files of predictions.
        out: The HTML file to write. An earlier report is replaced, and any other file is not.
        split: The only split to show. By default the page shows all, and the results of the one that they name.
        share: The share of the shortest length's score that an effective length must keep.
        window: The window to draw against the rows' lengths. By default each split's longest target.
        samples: The number of sample rows to show.
        audit: The number of rows to verify, or 0 for none. By default about 2M tokens of them.
        prompt_tokens: How many tokens of whole prompts the page holds, so that their folds open. Every other row
            has only its evidence and the text around that.

    Returns:
        A dict with `out`, the page's size in `bytes`, under `results` each model's `name` and `score`, and `notes`.
    """
    check_share(share)
    for flag, value in (("--samples", samples), ("--audit", audit)):
        if value is not None and value < 0:
            raise InputError(f"{flag} is {value}. Give a number of rows, or 0 for none.")
    room = 0 if str(prompt_tokens) == "0" else parse_length(prompt_tokens)
    stored = open_dataset(dataset)
    splits = stored.splits if split is None else [stored.choose_split(split)]
    sources = [results] if isinstance(results, str | Path) else results
    with output_files([expand_home(out)], "report") as (temporary,):
        comparison = compare(stored, sources, split, share) if sources else None
        surveys = survey(stored, splits, None if window is None else parse_length(window))
        stored.check_companions()
        chosen = choose_samples(surveys, samples)
        data = PageData(stored, chosen, comparison, room)
        context = {
            "name": stored.path.resolve().name,
            "manifest": stored.manifest,
            "splits": surveys,
            "samples": chosen,
            "verified": _audit(stored, surveys, audit),
            "comparison": comparison,
            "data": data,
        }
        # A name can hold half of a surrogate pair, which UTF-8 cannot.
        size = temporary.write_bytes(_render(context).encode("utf-8", "backslashreplace"))
    scores = [{"name": run.name, "score": run.result["score"]} for run in comparison.runs] if comparison else []
    note = (
        f"The page has the whole prompt of {data.whole:,} of its {data.rows:,} rows, and the evidence of the others. "
        "Raise --prompt-tokens for more."
    )
    return {"out": str(out), "bytes": size, "results": scores, "notes": [note] if data.whole < data.rows else []}


def _audit(stored: StoredDataset, surveys: Sequence[SplitSurvey], rows: int | None) -> dict[str, Any] | None:
    """Return what `verify` says of some rows, or None for 0 of them."""
    if rows is None:
        count, tokens = sum(len(own.lengths) for own in surveys), sum(own.tokens for own in surveys)
        rows = max(_AUDIT_TOKENS * count // max(tokens, 1), _FEWEST_AUDITED)
    return verify(stored.path, sample=rows) if rows else None
