"""`longgen lengths`: compares a dataset's lengths with a window."""

import math
from array import array
from collections import Counter
from collections.abc import Sequence
from importlib import util
from pathlib import Path
from typing import Any

import numpy as np

from longgen.core.errors import InputError, check_counts, missing_extra
from longgen.core.progress import tracked
from longgen.core.units import format_length, parse_length, power_of_two
from longgen.reading.files.locations import expand_home
from longgen.storage.life_cycle import output_files
from longgen.training.buckets import Lengths, doubling_edges, histogram
from longgen.training.derived import check_columns_used, choose_tokenizer, open_inputs
from longgen.training.examples.chats import Chat
from longgen.training.examples.encoding import Encoder
from longgen.training.examples.forms import Tokenised
from longgen.training.examples.sources import DataSource
from longgen.training.packing.bins import check_window, plan_packs
from longgen.training.packing.collate import LengthGroupedBatchSampler

PLOT_SUFFIXES = (".png", ".svg", ".pdf")


def lengths(
    data: str | Path,
    *,
    window: int | str,
    tokenizer: str | Path | None = None,
    split: str | None = None,
    columns: str | Sequence[str] | None = None,
    chat_template: str | Path | None = None,
    batch_size: int = 8,
    plot: str | Path | None = None,
) -> dict[str, Any]:
    """Count every row as transformers does, and say whether the data needs a window of this size.

    Args:
        data: A file, folder, glob, URL, saved dataset or hub name.
        window: The training window in tokens, such as `32k`.
        tokenizer: The hub name or folder of the tokenizer. By default the one that a longgen dataset was made with.
        split: The split to read. By default `train`, or the only one.
        columns: The column of text, messages or ids, or the prompt's column and then the answer's. By default they are
            detected.
        chat_template: A Jinja file to use instead of the tokenizer's chat template.
        batch_size: The batch size to assume for length-grouped batches.
        plot: A .png, .svg or .pdf file to draw the histogram in.

    Returns:
        A dict with `rows`, `tokens`, the statistics `min`, `mean`, `p50`, `p90`, `p95`, `p99` and `max`, `histogram`,
        `over_window`, `tokens_lost`, `waste` (for each way of batching), `needs_window`, `smallest_window`, the
        `verdict` in words, and `notes`.
    """
    size = check_window(parse_length(window))
    check_counts({"--batch-size": batch_size})
    if plot is not None and Path(plot).suffix.lower() not in PLOT_SUFFIXES:
        raise InputError(f"Cannot draw to '{plot}'. Give --plot a file that ends in {', '.join(PLOT_SUFFIXES)}.")
    if plot is not None and not util.find_spec("matplotlib"):
        raise missing_extra("--plot", "plot")
    [source] = open_inputs([data], split, columns)
    encoder = Encoder(choose_tokenizer(tokenizer, chat_template, [source]))
    counts, notes = _count(source, encoder, size)
    check_columns_used([source])

    edges = doubling_edges(int(counts.min()), max(int(counts.max()), size))
    percentiles = np.percentile(counts, [50, 90, 95, 99], method="inverted_cdf")
    result = {
        "data": source.label,
        "split": source.split,
        "tokenizer": encoder.tokenizer.name,
        "window": size,
        "rows": len(counts),
        "tokens": int(counts.sum()),
        "min": int(counts.min()),
        "mean": float(counts.mean()),
        **dict(zip(("p50", "p90", "p95", "p99"), map(int, percentiles), strict=True)),
        "max": int(counts.max()),
        "over_window": int((counts > size).sum()),
        "tokens_lost": int(np.maximum(counts - size, 0).sum()),
        "batch_size": batch_size,
        "waste": waste(counts, size, batch_size),
        "histogram": histogram(counts, sorted({*edges, size})),
        **verdict(counts, size),
        **source.account(),
        "notes": source.notes() + notes,
        "plot": None if plot is None else str(plot),
    }
    if plot is not None:
        draw(counts, size, source.label, expand_home(plot))
    return result


def _count(source: DataSource, encoder: Encoder, window: int) -> tuple[Lengths, list[str]]:
    counts = array("q")
    found: Counter[str] = Counter()
    for example, count in tracked(source.read(encoder.count), "Counting"):
        content = example.content
        parts = content.parts if isinstance(content, Tokenised) else [count]
        counts.extend(parts)
        found["packed"] += len(parts) > 1
        found["special"] += encoder.defused(content) is not content
        if count == window and isinstance(content, Chat):
            found["no room"] += content.plain
        elif count == window and not isinstance(content, Chat):
            ids = content.ids if isinstance(content, Tokenised) else encoder.plain_ids(content[-64:])
            found["no room"] += not encoder.is_closed(ids)
    notes = {
        "packed": "rows are packed. Each example in them is counted as a row, since it cannot see the others.",
        "special": "rows hold the literal text of a special token, which a trainer would read as that token. "
        "`longgen balance`, `pack` and `mix` keep it as text.",
        "no room": "rows fill the window exactly, with no room for the EOS token that training adds.",
    }
    return np.asarray(counts, np.int64), [f"{found[key]:,} {text}" for key, text in notes.items() if found[key]]


def waste(counts: Lengths, window: int, batch_size: int) -> dict[str, float]:
    """Return the share of positions that hold no token under each way of batching. Longer rows count as cut."""
    kept = np.clip(counts, 1, window)
    batches = LengthGroupedBatchSampler(kept, batch_size)
    positions = {
        "padded": len(kept) * window,
        "grouped": sum(len(batch) * int(kept[batch[0]]) for batch in batches),  # the longest comes first
        "packed": len(plan_packs(kept, window)) * window,
    }
    return {name: 1 - int(kept.sum()) / total for name, total in positions.items()}


# A rule of thumb: a window is worth its cost when this share of the tokens is in rows over half its size.
LONG_SHARE = 0.1


def verdict(counts: Lengths, window: int) -> dict[str, Any]:
    """Return whether the lengths need this window, the smallest one that holds them, and the same in words."""
    half, longest = window // 2, int(counts.max())
    kept = np.minimum(counts, window)
    long_tokens, total = int(kept[counts > half].sum()), max(int(kept.sum()), 1)
    needed = long_tokens >= LONG_SHARE * total
    smallest = min(power_of_two(longest), window) if longest <= window else power_of_two(longest)
    most = min(power_of_two(int(np.percentile(counts, 99, method="inverted_cdf"))), smallest)
    name, rest = format_length(window), format_length(half)

    sentences = []
    missing = None
    if needed:
        sentences.append(f"This data needs a window of {name}: rows over {rest} hold {long_tokens / total:.0%} of it.")
    else:
        reason = (
            f"only {long_tokens / total:.1%} of the tokens are in rows over {rest}"
            if long_tokens
            else f"the longest row has {longest:,} tokens"
        )
        sentences.append(f"Do not pay for a window of {name}: {reason}.")
        tokens = math.ceil((LONG_SHARE * total - long_tokens) / (1 - LONG_SHARE))
        missing = {"min": half + 1, "max": window, "tokens": tokens, "rows": math.ceil(tokens / (0.75 * window))}
    if over := int((counts > window).sum()):
        lost = int((counts - kept).sum())
        sentences.append(f"Rows over the window ({over:,}) would lose {lost:,} tokens if they were cut.")
    also = f"; {format_length(most)} holds 99% of them" if most < smallest else ""
    sentences.append(f"The smallest window that holds every row is {format_length(smallest)}{also}.")
    if missing:
        sentences.append(
            f"To use {name}, add at least {missing['tokens']:,} tokens (about {missing['rows']:,} rows) in "
            f"rows of {rest} to {name}, which `longgen generate` makes. Packing short rows fills a window, "
            "but teaches nothing about long range."
        )
    return {
        "needs_window": needed,
        "smallest_window": smallest,
        "long_share": long_tokens / total,
        "missing": missing,
        "verdict": " ".join(sentences),
    }


def draw(counts: Lengths, window: int, title: str, path: Path) -> None:
    """Save histograms of the lengths by rows and by tokens, with a line at the window."""
    from matplotlib.figure import Figure

    low = max(power_of_two(min(int(counts.min()), window)) // 2, 1)
    high = power_of_two(max(int(counts.max()), window) + 1)
    doublings = (high // low).bit_length() - 1
    edges = np.geomspace(low, high, 8 * doublings + 1) + 0.5  # a row that fills the window is left of its line
    figure = Figure(figsize=(8, 5), layout="constrained")
    figure.suptitle(title, parse_math=False)
    for axes, unit, weights in zip(figure.subplots(2, sharex=True), ("rows", "tokens"), (None, counts), strict=True):
        axes.stairs(np.histogram(np.maximum(counts, edges[0]), edges, weights=weights)[0], edges, fill=True)
        axes.axvline(window, color="firebrick", label=f"window: {format_length(window)}")
        axes.set(xscale="log", ylabel=unit)
        axes.yaxis.set_major_formatter("{x:,.0f}")
        axes.minorticks_off()
    ticks = [low << n for n in range(0, doublings + 1, 1 + doublings // 14)]
    axes.set_xticks(ticks, [format_length(tick) for tick in ticks])
    axes.set_xlabel("tokens in a row")
    axes.legend()
    with output_files([path], "plot", flag="--plot") as (temporary,):
        figure.savefig(temporary, format=path.suffix[1:].lower(), dpi=150)
