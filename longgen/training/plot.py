"""The histogram of lengths as a picture. Importing this needs matplotlib."""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from longgen.core.units import format_length, power_of_two
from longgen.reading.files.own_output import PLOT_MARK
from longgen.storage.run import output_files
from longgen.training.histogram import Lengths


def draw(counts: Lengths, window: int, title: str, path: Path) -> None:
    """Save histograms of the lengths by rows and by tokens, with a line at the window."""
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
        figure.savefig(temporary, format=path.suffix[1:].lower(), dpi=150, metadata={"Creator": PLOT_MARK})
