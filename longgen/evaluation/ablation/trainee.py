"""Loads the model, and chooses the weights that are trained. Importing this needs torch."""

import gc
import re
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from importlib.util import find_spec
from typing import Any

import torch
from transformers.pytorch_utils import Conv1D
from transformers.utils import logging as transformers_logging

from longgen.core.errors import InputError, LonggenError, missing_extra
from longgen.evaluation.ablation.setup import Setup
from longgen.models.pretrained import from_pretrained

_ATTENTION = re.compile("attn|attention", re.IGNORECASE)


def chosen_dtype(asked: str) -> str:
    """Return the precision that a value of `--dtype` means on this machine."""
    if asked != "auto":
        return asked
    fast_in_half = torch.cuda.is_available() and torch.cuda.is_bf16_supported(including_emulation=False)
    return "bfloat16" if fast_in_half else "float32"


class Trainee:
    """The model on its device, with only the chosen weights set to be trained.

    Args:
        setup: What to load and train.
        seed: The seed for the first values of any adapters.

    Attributes:
        model: The transformers model.
        layers: Its decoder layers.
        frozen_layers: The lowest of them, whose output no training changes.
        weights: The parameters that are trained, by name. They are always in float32.
        half_precision: Whether the other weights, and the arithmetic, are in bfloat16.
    """

    def __init__(self, setup: Setup, seed: int = 0) -> None:
        gc.collect()  # an earlier copy may still fill the device, since a trainer and its model refer to each other
        accelerator = torch.accelerator.current_accelerator() if torch.accelerator.is_available() else None
        self.half_precision = (dtype := chosen_dtype(setup.dtype)) == "bfloat16"
        with ExitStack() as quiet:
            if transformers_logging.is_progress_bar_enabled():
                transformers_logging.disable_progress_bar()
                quiet.callback(transformers_logging.enable_progress_bar)
            self.model = from_pretrained("AutoModelForCausalLM", setup.model, dtype=dtype, **setup.rope)
        self.layers = _decoder_layers(self.model, setup.model)
        if setup.layers and setup.layers > len(self.layers):
            raise InputError(f"--layers is {setup.layers}, and '{setup.model}' has {len(self.layers)}. Lower it.")
        self.frozen_layers = self.layers[: -setup.layers] if setup.layers else []
        torch.manual_seed(seed)
        if setup.layers or setup.lora or setup.modules != "all":
            _train_only(self.model, _chosen_modules(self.layers[len(self.frozen_layers) :], setup), setup.lora)
        for weight in self.model.parameters():
            if weight.requires_grad:
                weight.data = weight.data.float()  # a small step would be rounded away in bfloat16
        with explaining_lack_of_memory():
            self.model.to(accelerator or "cpu").eval()
        self.weights = {name: weight for name, weight in self.model.named_parameters() if weight.requires_grad}

    @contextmanager
    def computing(self) -> Iterator[None]:
        """Run the model in its precision."""
        precision = torch.autocast(self.model.device.type, torch.bfloat16, self.half_precision, cache_enabled=False)
        with explaining_lack_of_memory(), precision:
            yield

    def copy_of_weights(self) -> dict[str, Any]:
        """Return the trained weights' present values, in main memory."""
        return {name: weight.detach().to("cpu", copy=True) for name, weight in self.weights.items()}

    def set_weights(self, values: Mapping[str, Any]) -> None:
        """Give the trained weights these values."""
        for name, weight in self.weights.items():
            weight.data.copy_(values[name])


@contextmanager
def explaining_lack_of_memory() -> Iterator[None]:
    """Turn a device's lack of memory into an error that says what to do."""
    try:
        yield
    except torch.OutOfMemoryError:
        raise LonggenError(
            "The device has too little memory. Train fewer weights with --lora or --layers, use shorter rows or a "
            "smaller model, or give fewer --workers."
        ) from None


def _decoder_layers(model: Any, name: str) -> list[Any]:
    count = getattr(model.config.get_text_config(), "num_hidden_layers", None)
    for module in model.get_decoder().modules():
        if isinstance(module, torch.nn.ModuleList) and len(module) == count:
            return list(module)
    raise InputError(f"Cannot find the layers of '{name}'. Give a decoder-only model, such as a Llama or a Qwen.")


def _chosen_modules(layers: list[Any], setup: Setup) -> list[Any]:
    if setup.modules == "all":
        return layers
    parts = (part for layer in layers for part in layer.children())
    if attention := [part for part in parts if _ATTENTION.search(type(part).__name__)]:
        return attention
    raise InputError(f"The chosen layers of '{setup.model}' have no attention. Give --modules all.")


def _train_only(model: Any, modules: list[Any], rank: int | None) -> None:
    """Freeze the model, apart from these modules, or from adapters of this rank on their linear maps."""
    model.requires_grad_(False)
    if rank is None:
        for module in modules:
            module.requires_grad_(True)
        return
    if find_spec("peft") is None:
        raise missing_extra("--lora", "train")
    from peft import LoraConfig, inject_adapter_in_model

    linear = {part for module in modules for part in module.modules() if isinstance(part, torch.nn.Linear | Conv1D)}
    targets = [name for name, part in model.named_modules() if part in linear]
    transposed = any(isinstance(part, Conv1D) for part in linear)
    config = LoraConfig(r=rank, lora_alpha=2 * rank, target_modules=targets, fan_in_fan_out=transposed)
    inject_adapter_in_model(config, model)
