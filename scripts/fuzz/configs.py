"""A fuzz target for configs and for the values of flags."""

import json
import tempfile
from contextlib import suppress
from pathlib import Path

import yaml

from longgen.core.errors import InputError
from longgen.core.resources import packaged
from scripts.fuzz.target import Target, as_text

_SMALL = {"tasks": ["needle"], "splits": {"train": {"rows": 4, "lengths": ["1k"]}}}
_FLAGS = (
    "splits.train.rows=10\nsplits.train.lengths={1k-2k: 2, 4_096: 0.5}\ntasks.0.weight=2",
    "splits.train.tokens=1.5M\nsplits.train.lengths={min: 1k, max: '32,768', distribution: log}",
    "format.system=Reply as in Answer: X\ntasks=[{name: multi_hop, hops: [2, 3]}]\ncorpus.redact.patterns=[a+]",
    *("hops>=4k", "task=needle,timeline", "0.25-0.75"),
)
_MOST_PLANNED_ROWS = 10_000


def configs() -> Target:
    """YAML configs, `--set`, lengths, the plan that follows from them, `--where` and `--pass-rate`."""
    from longgen.generation.conditions import parse_conditions, parse_rates
    from longgen.generation.config import load_config
    from longgen.generation.plan import plan_split
    from longgen.tasks.registry import tasks

    tasks()  # imports each task while imports are being instrumented
    folder = tempfile.TemporaryDirectory()

    def parse(data: bytes) -> None:
        text = as_text(data)
        if "=" in text.partition("\n")[0] or len(text) < 16:
            with suppress(InputError):
                parse_rates(text)
            with suppress(InputError):
                parse_conditions(text)[0].holds({"hops": 2, "task": ["needle", None]})
            config = load_config(_SMALL, text.replace("\0", "").split("\n"))
        else:
            (file := Path(folder.name, "config.yaml")).write_bytes(data)
            config = load_config(file)
        config.model_dump_json()
        for name, split in config.splits.items():
            if (split.rows or (split.tokens or 0) / split.bands[0].low) <= _MOST_PLANNED_ROWS:
                plan_split(config, name)

    texts = [path.read_text("utf-8").replace("=", " ") for path in sorted(packaged("configs").glob("*.yaml"))]
    anchors = "tasks: &a [needle]\nsplits:\n  train: &b {rows: 2, lengths: 1k, tasks: *a}\n  test: {<<: *b}\n"
    seeds = [*_FLAGS, anchors, *texts, *(json.dumps(yaml.safe_load(text)) for text in texts)]
    sections = ["corpus", "paths", "redact", "patterns", "encoding", "model", "format", "chat_template", "templates"]
    marks = ["&a ", "*a", "!!set ", "!!binary ", "!!int ", "!!bool ", "!!timestamp ", "!!float ", "? ", ".inf", "~a/"]
    return Target(parse, seeds, ["config.py", "core/model.py", "core/row_format.py"], [*sections, *marks, "\\0"])


TARGETS = {"configs": configs}
