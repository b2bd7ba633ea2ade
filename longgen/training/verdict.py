"""Whether data needs a window, in plain words."""

import math
from typing import Any

import numpy as np

from longgen.core.units import format_length, power_of_two
from longgen.training.histogram import Lengths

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
        missing = {
            "min": half + 1,
            "max": window,
            "tokens": tokens,
            "rows": math.ceil(tokens / (0.75 * window)),
        }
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
