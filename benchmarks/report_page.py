"""The size of a report on many rows, and how long Chromium takes to load and filter it.

    python benchmarks/report_page.py [--rows 10000] [--scratch DIR]

The rows are those of four planted tasks on simulated documents, at 2k, 4k and 8k. Two made-up models each get half of
them wrong, with replies of about 100 words. A time runs until the list is drawn, and is the median of five.
Needs the `test` extra, and chromium on PATH.
"""

import argparse
import json
import random
import shutil
import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

import longgen
from longgen.core.rows import Row
from longgen.storage.dataset import open_dataset

TASKS = ("needle", "multi_hop", "entity_tracking", "summarisation")
_QUIET = "--disable-gpu --disable-quic --disable-background-networking --disable-component-update --disable-sync"
_DRAWN = """async task => {
    const menu = document.querySelector("[name=task]"), started = task ? performance.now() : 0;
    if (task) Object.assign(menu, {value: task}).dispatchEvent(new Event("change"));
    while (document.querySelector("[aria-busy=true]")) await new Promise(done => setTimeout(done));
    await new Promise(requestAnimationFrame);
    return performance.now() - started;
}"""


def write_replies(data: Path, file: Path) -> Path:
    """Write replies that quote some of the prompt, and then give the right answer or the previous row's."""
    rng, previous = random.Random(file.name), {}
    with file.open("w") as lines:
        for row in map(Row, open_dataset(data).rows("test")):
            answer = rng.choice([row.reply, previous.get(row.task, "")])
            start, previous[row.task] = rng.randrange(4000), row.reply
            reply = f"{row.prompt[0]['content'][start : start + 600]}\n\n{answer}"
            lines.write(json.dumps({"id": row.id, "prediction": reply}) + "\n")
    return file


def measure(folder: Path, rows: int) -> None:
    """Make the report in a folder, and print its figures."""
    tasks = [{"name": name, "source": "world"} for name in TASKS]
    splits = {"test": {"rows": rows, "lengths": ["2k", "4k", "8k"]}}
    longgen.generate({"tasks": tasks, "splits": splits}, out=folder / "data", workers=1)
    files = [write_replies(folder / "data", folder / f"{name}.jsonl") for name in ("first", "second")]
    started = time.process_time()
    result = longgen.report(folder / "data", files, out=folder / "report.html", audit=0)
    print(f"{result['bytes'] / 1e6:.1f} MB, written in {time.process_time() - started:.0f} CPU seconds")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=_QUIET.split())
        loads, filters = [], []
        for n in range(5):
            page = browser.new_page()
            page.goto((folder / "report.html").as_uri())
            loads.append(page.evaluate(_DRAWN, ""))
            filters.append(page.evaluate(_DRAWN, TASKS[n % len(TASKS)]))
            page.close()
    print(f"load {median(loads):.0f} ms, filter {median(filters):.0f} ms")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rows", type=int, default=10_000)
    parser.add_argument("--scratch", type=Path, help="a folder to keep the rows and the report in")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        measure((args.scratch or Path(temporary)).resolve(), args.rows)
