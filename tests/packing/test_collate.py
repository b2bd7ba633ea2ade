from itertools import pairwise

import datasets
import numpy as np
import pytest
import torch
from transformers import AutoModelForCausalLM

from longgen.core.errors import InputError
from longgen.training.packing.collate import LengthGroupedBatchSampler, PackedCollator


def test_a_batch():
    batch = PackedCollator("flash")([{"input_ids": [5, 6, 7], "seq_lengths": [2, 1]}, {"input_ids": [8, 9, 4]}])
    assert batch["labels"].tolist() == [[-100, 6, -100, -100, 9, 4]]
    assert batch["position_ids"].tolist() == [[0, 1, 0, 0, 1, 2]]
    assert (batch["cu_seq_lens_q"].tolist(), batch["cu_seq_lens_k"].dtype) == ([0, 2, 3, 6], torch.int32)
    assert (batch["max_length_q"], batch["use_cache"]) == (3, False)


@pytest.mark.parametrize("attention", ["sdpa", "eager"])
@pytest.mark.parametrize("separation", ["positions", "flash", "mask"])
def test_logits_and_loss_are_those_of_the_examples_alone(tiny, packed, attention, separation):
    model = AutoModelForCausalLM.from_pretrained(tiny, attn_implementation=attention)
    row = datasets.load_from_disk(packed)["train"][0]
    batch = PackedCollator(separation)([row])
    total = 0
    with torch.no_grad():
        together = model(**batch)
        for start, end in pairwise(np.cumsum([0, *row["seq_lengths"]])):
            labels = batch["labels"][:, start:end]
            alone = model(batch["input_ids"][:, start:end], labels=labels)
            assert (alone.logits - together.logits[:, start:end]).abs().max() < 1e-3
            total += alone.loss * (labels != -100).sum()
    assert float(together.loss) == pytest.approx(float(total / (batch["labels"] != -100).sum()), abs=1e-4)


def test_a_truncated_row_is_refused():
    with pytest.raises(InputError, match="neither truncated nor padded"):
        PackedCollator()([{"input_ids": [5, 6, 7], "seq_lengths": [2, 2]}])


def test_the_sampler_gives_each_row_once_with_little_padding():
    lengths = np.random.default_rng(0).integers(1, 1000, 1003)
    sampler = LengthGroupedBatchSampler(lengths, 8)
    batches = list(torch.utils.data.DataLoader(range(1003), batch_sampler=sampler, collate_fn=list))
    assert sorted(n for batch in batches for n in batch) == list(range(1003))
    assert len(batches) == len(sampler)
    assert sum(len(batch) * lengths[batch].max() for batch in batches) < 1.05 * lengths.sum()
    assert list(sampler) == batches
    sampler.set_epoch(1)
    assert list(sampler) != batches
