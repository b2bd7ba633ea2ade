"""A small local model through transformers, one request at a time.

Requests are not batched: padding long prompts to one length wastes memory, and changes replies slightly.
"""

from collections.abc import Sequence
from importlib.util import find_spec
from typing import Any

from jinja2 import TemplateError

from longgen.core.errors import InputError, missing_extra, nearest
from longgen.core.model import ModelOptions, Reply, Request
from longgen.models.backend import Backend, Finished, decode_reply, prompt_ids, special_tokens
from longgen.models.pretrained import from_pretrained
from longgen.models.tokens import Tokenizer

_SAMPLING = ("top_k", "min_p", "repetition_penalty", "chat_template_kwargs")


def _window(config: Any, asked: int | None) -> int | None:
    positions = getattr(config.get_text_config(), "max_position_embeddings", None)
    if asked and positions and asked > positions:
        raise InputError(
            f"A window of {asked:,} is more than the model's {positions:,} positions. Lower it, or extend the model's "
            "config first: `longgen rope` shows how."
        )
    return asked or positions


class TransformersBackend(Backend):
    """Runs a local model. `engine` holds arguments for `from_pretrained`. JSON schemas are not enforced."""

    def __init__(self, options: ModelOptions, tokenizer: Tokenizer) -> None:
        super().__init__(options, tokenizer)
        if find_spec("torch") is None:
            raise missing_extra("The transformers back end", "torch")
        for key in sorted(options.sampling.keys() - set(_SAMPLING)):
            raise InputError(f"The transformers back end has no sampling setting '{key}'. {nearest(key, _SAMPLING)}")
        import torch
        from transformers import GenerationConfig

        accelerator = torch.accelerator.current_accelerator() if torch.accelerator.is_available() else None
        # Most processors only emulate 16-bit arithmetic, several times slower.
        arguments: dict[str, Any] = {"dtype": "auto" if accelerator else "float32", **options.engine}
        self._model = from_pretrained("AutoModelForCausalLM", options.name, **arguments).eval()
        if accelerator and "device_map" not in arguments:
            self._model.to(accelerator)
        self.window = _window(self._model.config, options.window)
        revision = {key: value for key, value in options.engine.items() if key == "revision"}
        self._hf = from_pretrained("AutoTokenizer", options.name, **revision)
        self._hf.chat_template = self._hf.chat_template or tokenizer.chat_template  # a base model has none
        self._special = special_tokens(self._hf)

        ends = self._model.generation_config.eos_token_id
        self._ends = sorted({*(ends if isinstance(ends, list) else [ends]), self._hf.eos_token_id} - {None})
        # The model's generation_config.json would add sampling settings that no result shows.
        self._model.generation_config = GenerationConfig(
            eos_token_id=self._ends or None, pad_token_id=next(iter(self._ends), None)
        )

    def _answer(self, request: Request) -> Reply:
        import torch

        settings = self.sampling(request)
        try:
            ids = prompt_ids(self._hf, request, **self.template_kwargs(request))
        except TemplateError as error:
            return Reply(error="refused", detail=f"the model's chat template failed: {error}")
        if failed := self.too_long(request, len(ids)):
            return failed
        torch.manual_seed(settings.pop("seed"))
        if settings["temperature"]:
            settings = {"do_sample": True, "top_k": 0, **settings}
        else:
            settings = {"do_sample": False, "repetition_penalty": settings.get("repetition_penalty", 1.0)}
        prompt = torch.tensor([ids], device=self._model.device)
        budget = self.budget(request, len(ids))
        try:
            output = self._model.generate(
                prompt, attention_mask=torch.ones_like(prompt), max_new_tokens=budget, **settings
            )
        except torch.OutOfMemoryError:
            return Reply(error="unavailable", detail=f"the device has too little memory for {len(ids):,} tokens")
        except (TypeError, ValueError) as error:
            raise InputError(f"transformers refuses the settings: {error} Correct `sampling`.") from None
        new = output[0, len(ids) :].tolist()
        ended = new[-1] in self._ends
        text = decode_reply(self._hf, ids, new, ended=ended, special=self._special)
        return Reply(text, "stop" if ended else "length", len(ids), len(new))

    def run(self, requests: Sequence[Request], finished: Finished) -> None:
        """Generate the replies one at a time, and call `finished` after each."""
        for request in requests:
            finished(request, self._answer(request))
