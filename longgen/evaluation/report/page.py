"""`longgen report`: one HTML page that needs no network."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from longgen.core.errors import InputError
from longgen.core.units import parse_length
from longgen.evaluation.ablation.comparisons import is_ablation
from longgen.evaluation.report.ablation_page import report_ablation
from longgen.evaluation.report.comparison import compare
from longgen.evaluation.report.contents import SplitSurvey, choose_samples, survey
from longgen.evaluation.report.html import render_page
from longgen.evaluation.report.page_data import PageData
from longgen.evaluation.results import DEFAULT_SHARE, check_share
from longgen.reading.files.locations import expand_home
from longgen.storage.dataset import StoredDataset, open_dataset
from longgen.storage.life_cycle import output_files
from longgen.verification.run import verify

SAMPLES = 32
PROMPT_TOKENS = "4M"
_SCRIPTS = ("data.js", "text.js", "rows.js", "lists.js")
_AUDIT_TOKENS = 2 * 1024**2
_FEWEST_AUDITED = 16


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
        dataset: A dataset that longgen wrote. Or a folder that `ablate` wrote, whose page takes no other option.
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
    sources = [results] if isinstance(results, str | Path) else results
    if ablations := [path for path in (dataset, *sources) if is_ablation(path)]:
        if len(sources) > (not is_ablation(dataset)):
            raise InputError(f"{ablations[0]} holds an ablation, which has a report of its own. Give it alone.")
        return report_ablation(ablations[0], out)
    stored = open_dataset(dataset)
    splits = stored.splits if split is None else [stored.choose_split(split)]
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
        size = temporary.write_bytes(render_page("page.html.jinja", context, _SCRIPTS))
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
