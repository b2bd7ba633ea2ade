"""Fill and speed of `longgen pack` beside `trl.pack_dataset`, on the same tokenised rows.

    python benchmarks/packing.py [--rows 200000] [--windows 2048 32768] [--scratch DIR]

Lengths are log-normal, with a median of an eighth of the window and a sigma of 1, and are capped at the window
so that TRL truncates nothing. Rows hold `input_ids` and `labels`, as they do when SFTTrainer packs them.
Times are CPU seconds, for two jobs:

- packing: from a memory-mapped Arrow file to packed Arrow rows in memory, which are dropped as they come.
  That is `pack_dataset`, and `pack` without its checksums and its writing of shards.
- packing and saving: from that file to a shuffled, saved dataset. That is `pack_dataset`, `shuffle` and
  `save_to_disk`, and the whole of `pack`.

Needs the `train` extra, and 25 bytes of scratch space a token: 32 GB at the defaults.
"""

import argparse
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import datasets
import numpy as np
import pyarrow as pa
from trl import pack_dataset

from longgen.cli.printing import print_table
from longgen.core.resources import packaged
from longgen.models.tokens import load_tokenizer
from longgen.reading.files.records import read_records
from longgen.storage.shards import write_shard
from longgen.training.examples.encoding import Encoder
from longgen.training.examples.tokenised import plain_chunk
from longgen.training.packing.bins import plan_packs
from longgen.training.packing.pack import pack, packed_batches, spooled
from longgen.training.spool import open_spool

TOKENIZER = "HuggingFaceTB/SmolLM2-135M-Instruct"
SCHEMA = pa.schema(dict.fromkeys(("input_ids", "labels"), pa.list_(pa.int32())))
BLOCK = 1000  # pack_dataset packs each run of 1,000 rows by itself
SLICE = 10 * BLOCK


def make_rows(text: np.ndarray, lengths: np.ndarray, eos: int) -> Iterator[pa.RecordBatch]:
    """Rows of real tokens that end with EOS."""
    for first in range(0, len(lengths), BLOCK):
        offsets = np.cumsum([0, *lengths[first : first + BLOCK]], dtype=np.int32)
        tokens = np.resize(np.roll(text, first), offsets[-1])
        tokens[offsets[1:] - 1] = eos
        yield pa.record_batch([pa.ListArray.from_arrays(offsets, tokens)] * 2, SCHEMA)


def mapped(source: Path) -> pa.Table:
    return pa.ipc.open_stream(pa.memory_map(str(source))).read_all()


def trl_packing(source: Path, window: int, out: Path) -> int:
    rows = mapped(source)
    slices = (datasets.Dataset(rows.slice(first, SLICE), fingerprint="rows") for first in range(0, len(rows), SLICE))
    return sum(len(pack_dataset(part, window)) for part in slices)


def longgen_packing(source: Path, window: int, out: Path) -> int:
    encoder = Encoder(load_tokenizer(TOKENIZER))
    chunks = (plain_chunk(batch, encoder, n * BLOCK) for n, batch in enumerate(mapped(source).to_batches()))
    with open_spool(out) as spool:
        examples = spooled(chunks, spool)
        return sum(batch.num_rows for batch in packed_batches(examples, plan_packs(examples.lengths, window)))


def trl_saving(source: Path, window: int, out: Path) -> int:
    rows = datasets.Dataset.from_file(str(source))
    packed = pack_dataset(rows, window, map_kwargs={"cache_file_name": str(out / "map.arrow")})
    packed.shuffle(0, keep_in_memory=True).save_to_disk(out / "saved")
    return len(packed)


def longgen_saving(source: Path, window: int, out: Path) -> int:
    return pack(source, window=window, tokenizer=TOKENIZER, out=out)["packs"]


JOBS = {"packing": (trl_packing, longgen_packing), "packing and saving": (trl_saving, longgen_saving)}


def timed(job: Callable[[Path, int, Path], int], source: Path, window: int) -> tuple[float, int]:
    """CPU seconds, and the number of packs."""
    with tempfile.TemporaryDirectory(dir=source.parent) as out:
        start = time.process_time()
        packs = job(source, window, Path(out))
        return time.process_time() - start, packs


def measure(text: np.ndarray, eos: int, count: int, window: int, source: Path) -> Iterator[list[object]]:
    lengths = np.random.default_rng(0).lognormal(np.log(window / 8), 1, count).clip(2, window).astype(np.int64)
    write_shard(source, SCHEMA, make_rows(text, lengths, eos), compress=False)
    tokens = int(lengths.sum())
    for name, pair in JOBS.items():
        (theirs, their_packs), (ours, our_packs) = (timed(job, source, window) for job in pair)
        fills = [f"{tokens / (packs * window):.3%}" for packs in (their_packs, our_packs)]
        yield [name, window, tokens, *fills, f"{theirs:.1f}", f"{ours:.1f}", f"{theirs / ours:.1f}x"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rows", type=int, default=200_000)
    parser.add_argument("--windows", type=int, nargs="+", default=[2048, 32768])
    parser.add_argument("--scratch", help="where to write (default: the temporary folder)")
    args = parser.parse_args()
    datasets.disable_progress_bars()
    tokenizer = load_tokenizer(TOKENIZER)
    speeches = read_records(packaged("data", "state-of-the-union.jsonl.gz"))
    text = np.concatenate([tokenizer.ids(speech.fields["text"]) for speech in speeches]).astype(np.int32)
    lines = []
    for window in args.windows:
        with tempfile.TemporaryDirectory(dir=args.scratch) as scratch:
            lines += measure(text, tokenizer.hf.eos_token_id, args.rows, window, Path(scratch, "rows.arrow"))
    print_table(["Job", "window", "tokens", "TRL fill", "longgen fill", "TRL s", "longgen s", "speed-up"], lines)


if __name__ == "__main__":
    main()
