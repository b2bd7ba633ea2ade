"""`longgen report`: one HTML page that needs no network."""

import base64
import hashlib
import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from jinja2 import FileSystemLoader, StrictUndefined
from jinja2.sandbox import SandboxedEnvironment

from longgen.core.errors import InputError, check_counts
from longgen.core.resources import packaged
from longgen.core.units import format_length, parse_length
from longgen.evaluation.ablation.comparisons import is_ablation
from longgen.evaluation.eval_questions import DEPTH_BANDS
from longgen.evaluation.report.ablation_page import ablation_context
from longgen.evaluation.report.comparison import OUTCOMES, compare
from longgen.evaluation.report.contents import SplitSurvey, choose_samples, survey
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
    check_counts({"--samples": samples, "--audit": audit}, least=0)
    room = 0 if str(prompt_tokens) == "0" else parse_length(prompt_tokens)
    sources = [results] if isinstance(results, str | Path) else results
    if ablations := [path for path in (dataset, *sources) if is_ablation(path)]:
        if len(sources) > (not is_ablation(dataset)):
            raise InputError(f"{ablations[0]} holds an ablation, which has a report of its split. Give it alone.")
        with output_files([expand_home(out)], "report") as (temporary,):
            size = temporary.write_bytes(_render("ablation.html.jinja", ablation_context(ablations[0])))
        return {"out": str(out), "bytes": size, "results": [], "notes": []}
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
        size = temporary.write_bytes(_render("page.html.jinja", context, _SCRIPTS))
    scores = [{"name": run.name, "score": run.result["score"]} for run in comparison.runs] if comparison else []
    note = (
        f"The page has the whole prompt of {data.whole:,} of its {data.rows:,} rows, and the evidence of the others. "
        "Raise --prompt-tokens for more."
    )
    return {"out": str(out), "bytes": size, "results": scores, "notes": [note] if data.whole < data.rows else []}


def _audit(stored: StoredDataset, surveys: Sequence[SplitSurvey], rows: int | None) -> dict[str, Any] | None:
    """Return what `verify` says of some rows, or None for 0 of them."""
    if rows is None:
        count, tokens = sum(len(split.lengths) for split in surveys), sum(split.tokens for split in surveys)
        rows = max(_AUDIT_TOKENS * count // max(tokens, 1), _FEWEST_AUDITED)
    return verify(stored.path, sample=rows) if rows else None


def _percent(value: float | None, digits: int = 0) -> str:
    return "–" if value is None else f"{100 * value:.{digits}f}"


def _render(template: str, context: Mapping[str, Any], scripts: Sequence[str] = ()) -> bytes:
    """Return a page of `templates/report/` in UTF-8, with the style sheet and these scripts inside it."""
    folder = packaged("templates", "report")
    environment = SandboxedEnvironment(loader=FileSystemLoader(folder), autoescape=True, undefined=StrictUndefined)
    environment.trim_blocks = environment.lstrip_blocks = True
    environment.filters |= {"count": "{:,}".format, "percent": _percent, "tokens": format_length, "log2": math.log2}
    style = (folder / "style.css").read_text("utf-8")
    script = "\n".join((folder / name).read_text("utf-8") for name in scripts)
    # The page's policy lets only this script run, so an escaping bug could not run a document's script.
    script_hash = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    inlined = {"style": style, "script": script, "script_hash": script_hash}
    environment.globals |= {"depth_bands": DEPTH_BANDS, "outcomes": OUTCOMES}
    # A name can hold half of a surrogate pair, which UTF-8 cannot.
    return environment.get_template(template).render({**context, **inlined}).encode("utf-8", "backslashreplace")
