import runpy
from pathlib import Path

import torch
from rowfiles import sums, write_jsonl
from transformers import AutoModelForCausalLM

EXAMPLE = Path(__file__).parents[2] / "examples" / "extend_context.py"


def test_the_example_saves_a_trained_model_with_a_longer_window(tiny, tmp_path, capsys):
    short = write_jsonl(tmp_path / "short.jsonl", sums(200))
    flags = ["--model", tiny, "--short", short, "--tokens", "12k", "--steps", 1, "--out", tmp_path / "run"]
    runpy.run_path(str(EXAMPLE))["main"](list(map(str, flags)))
    printed = capsys.readouterr().out
    assert "1. The short data: Do not pay for a window of 2k" in printed
    assert "3. The mix: This data needs a window of 2k" in printed
    before, after = map(AutoModelForCausalLM.from_pretrained, (tiny, tmp_path / "run" / "model"))
    assert (after.config.max_position_embeddings, after.config.rope_parameters["factor"]) == (2048, 4)
    assert not torch.equal(before.lm_head.weight, after.lm_head.weight)
