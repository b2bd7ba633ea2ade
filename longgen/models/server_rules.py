"""What particular servers add to a request, and what they refuse in one."""

import re
from collections.abc import Mapping
from typing import Any

NEUTRAL_SAMPLING: Mapping[str, Mapping[str, Any]] = {
    # With no reasoning parser, vLLM would also drop the special tokens that show where the reasoning ends.
    "vllm": {"repetition_penalty": 1.0, "top_k": -1, "min_p": 0.0, "skip_special_tokens": False},
    "llamacpp": {"repeat_penalty": 1.0, "top_k": 0, "min_p": 0.0},
}
"""Settings that keep a server from using the model's own defaults, by the `owned_by` in its list of models."""

PROBE_BUDGETS = (1, 16, 1024)
"""Reply tokens to ask for where the reply is not needed. Some hosted models refuse the smaller ones."""

BUDGET_NAMED = re.compile(r"max_(?:\w+_)?tokens|maxOutputTokens|output limit", re.IGNORECASE)

# In the order in which to give them up, if an error names several.
_OPTIONAL = ("response_format", "seed", "top_p", "temperature")


def refused_setting(error: str, body: Mapping[str, Any]) -> str | None:
    """Return the setting that an error names, if the request has it and can do without it.

    A temperature above 1 is more likely out of the server's range, which is for the user to correct.
    """
    named = (name for name in _OPTIONAL if name in body and re.search(rf"\b{name}\b", error, re.IGNORECASE))
    return next((name for name in named if name != "temperature" or body[name] <= 1), None)


def stated_window(model: Mapping[str, Any]) -> list[Any]:
    """Return the values in which a server's entry for a model may give its window."""
    meta = model.get("meta")
    in_llama_cpp = meta.get("n_ctx") if isinstance(meta, dict) else None
    return [model.get("max_model_len"), model.get("context_length"), model.get("context_window"), in_llama_cpp]
