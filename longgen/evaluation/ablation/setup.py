"""The model and the training settings that all the arms of an ablation share."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from longgen.core.errors import InputError, check_counts, nearest

MODULES = ("all", "attention")
DTYPES = ("auto", "float32", "bfloat16")
LEARNING_RATE, LORA_LEARNING_RATE = 2e-5, 2e-4

_SET_BY_ABLATE = {
    **dict.fromkeys(("max_steps", "num_train_epochs"), "Use --tokens and --steps."),
    **dict.fromkeys(("per_device_train_batch_size", "gradient_accumulation_steps"), "Use --steps."),
    **dict.fromkeys(("max_length", "packing", "padding_free"), "No row is cut or shares a sequence."),
    **dict.fromkeys(("seed", "data_seed"), "Use --seed and --seeds."),
    **dict.fromkeys(("bf16", "fp16"), "Use --dtype."),
    "use_cpu": "To keep off a GPU, set CUDA_VISIBLE_DEVICES to nothing.",
    "learning_rate": "Use --learning-rate.",
    "output_dir": "Use --out.",
}


@dataclass(frozen=True)
class Setup:
    """How the model is loaded and trained.

    Attributes:
        model: A hub name or folder.
        rope: Arguments for `from_pretrained` that scale its positions.
        layers: How many of the top layers are trained, or None for the whole model.
        modules: One of `MODULES`: which part of each of those layers is trained.
        lora: The rank of the adapters that are trained in place of the weights, if any.
        learning_rate: The peak learning rate.
        dtype: One of `DTYPES`.
        trainer: Further settings for TRL's `SFTConfig`.
    """

    model: str
    rope: Mapping[str, Any]
    layers: int | None
    modules: str
    lora: int | None
    learning_rate: float
    dtype: str
    trainer: Mapping[str, Any]

    def __post_init__(self) -> None:
        for flag, value, choices in (("--modules", self.modules, MODULES), ("--dtype", self.dtype, DTYPES)):
            if value not in choices:
                raise InputError(f"{flag} is '{value}'. {nearest(str(value), choices)}")
        check_counts({"--layers": self.layers, "--lora": self.lora})
        if not 0 < self.learning_rate < math.inf:
            raise InputError(f"--learning-rate is {self.learning_rate}. Give a number above 0, such as 2e-5.")
        for key in sorted(self.trainer.keys() & _SET_BY_ABLATE.keys()):
            raise InputError(f"`ablate` sets {key} itself, so that the arms are trained alike. {_SET_BY_ABLATE[key]}")
