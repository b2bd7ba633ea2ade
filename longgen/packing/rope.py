"""`longgen rope`: rotary position scaling for a longer window."""

import copy
import json
import math
import shlex
from pathlib import Path
from typing import Any

from longgen.core.errors import InputError, nearest
from longgen.core.units import parse_length
from longgen.io.own_output import local_reader, read_object
from longgen.pretrained import from_pretrained
from longgen.storage.run import output_files

METHODS = ("yarn", "ntk", "linear")


def rope(
    model: str | Path,
    *,
    to: int | str,
    method: str = "yarn",
    trained: int | str | None = None,
    out: str | Path | None = None,
    overwrite: bool = False,
) -> dict[str, Any]:
    """Work out the RoPE settings that extend a model's positions to a longer window.

    Args:
        model: A hub name or folder.
        to: The new window in tokens, such as `32k`.
        method: `yarn`, `ntk` or `linear`.
        trained: The window that the model was trained at. By default its `max_position_embeddings`.
        out: A folder, or a file that ends in .json, to save the model's whole new config in.
        overwrite: Replace a model config that is already there.

    Returns:
        A dict with `transformers` (keyword arguments for `from_pretrained`), `vllm` (those for `LLM`), `vllm_command`,
        `from`, `to`, `factor`, `attention_scale`, `notes` and `out`.
    """
    if method not in METHODS:
        raise InputError(f"There is no method '{method}'. {nearest(method, METHODS)}")
    target = parse_length(to)
    config = from_pretrained("AutoConfig", model)
    text = config.get_text_config()
    parameters = copy.deepcopy(getattr(text, "rope_parameters", None) or {})
    # Where layer types have settings of their own, sliding layers never look past their own window.
    scaled = parameters.get("full_attention", parameters)
    if not scaled or "rope_theta" not in scaled:
        raise InputError(
            f"'{model}' ({config.model_type}) has no rotary position settings that can be scaled. "
            "Choose a model that has them, such as one of the Llama, Qwen or Mistral families."
        )
    window = int(text.max_position_embeddings) if trained is None else parse_length(trained)
    if target <= window:
        raise InputError(
            f"'{model}' already takes {window:,} tokens, so {target:,} needs no scaling. "
            "If it was trained on fewer than its config says, give that length with --trained."
        )
    _refuse_clash(model, scaled.get("rope_type", "default"), method)
    scaled.pop("type", None)  # the old spelling of rope_type
    scaled.update(_scaling(method, scaled, text, window, target))

    settings: dict[str, Any] = {"rope_parameters": parameters, "max_position_embeddings": target}
    if method == "yarn" and hasattr(text, "original_max_position_embeddings"):
        # Such a top-level value, as in Phi-3, wins over the one in rope_parameters.
        settings["original_max_position_embeddings"] = scaled["original_max_position_embeddings"]
    overrides = settings if text is config else {"text_config": settings}
    serve = ["vllm", "serve", str(model), "--max-model-len", str(target), "--hf-overrides"]
    result = {
        "model": str(model),
        "method": method,
        "from": window,
        "to": target,
        "factor": target / window,
        "attention_scale": _attention_scale(scaled),
        "transformers": overrides,
        "vllm": {"max_model_len": target, "hf_overrides": copy.deepcopy(overrides)},
        "vllm_command": shlex.join([*serve, json.dumps(overrides)]),
        "notes": _notes(text),
        "out": None,
    }
    if out is not None:
        text.update(copy.deepcopy(settings))
        result["out"] = str(_save(config, Path(out).expanduser(), overwrite))
    return result


def _refuse_clash(model: str | Path, present: str, method: str) -> None:
    # Llama 3's scaling is applied on top of the base, so the base can still be raised under it.
    fitting = {"yarn": "yarn", "linear": "linear", "llama3": "ntk"}.get(present)
    if present != "default" and method != fitting:
        fix = f"Use --method {fitting}, which builds on it." if fitting else "Start from its unscaled base model."
        raise InputError(f"'{model}' was trained with '{present}' scaling, which {method} would discard. {fix}")


def _scaling(method: str, old: dict[str, Any], text: Any, window: int, target: int) -> dict[str, Any]:
    if method == "ntk":
        # Not `dynamic`, which does nothing up to max_position_embeddings.
        head = getattr(text, "head_dim", None) or text.hidden_size // text.num_attention_heads
        dim = int(head * old.get("partial_rotary_factor", 1.0))
        return {"rope_theta": old["rope_theta"] * (target / window) ** (dim / (dim - 2))}
    if method == "linear":
        return {"rope_type": "linear", "factor": (old.get("factor") or 1.0) * target / window}
    original = old["original_max_position_embeddings"] if old.get("rope_type") == "yarn" else window
    return {"rope_type": "yarn", "factor": target / original, "original_max_position_embeddings": original}


def _attention_scale(parameters: dict[str, Any]) -> float | None:
    """Return the factor by which attention is scaled, or None if the model's config sets a rule of its own."""
    if parameters.get("rope_type") != "yarn":
        return 1.0
    if any(parameters.get(key) for key in ("attention_factor", "mscale", "mscale_all_dim")):
        return None
    return 0.1 * math.log(parameters["factor"]) + 1.0


def _notes(text: Any) -> list[str]:
    sliding = getattr(text, "sliding_window", None)
    if not sliding or "full_attention" in (getattr(text, "layer_types", None) or ()):
        return []
    return [f"Every layer attends to the last {sliding:,} tokens alone. Scaling does not widen sliding_window."]


def _save(config: Any, out: Path, overwrite: bool) -> Path:
    file = out if out.suffix.lower() == ".json" else out / "config.json"
    content = config.to_json_string()
    unchanged = file.is_file() and file.read_bytes() == content.encode()
    with output_files([file], "model config", overwrite=overwrite or unchanged, is_earlier=_is_config) as (temporary,):
        temporary.write_text(content, "utf-8", newline="\n")
    return file


def _is_config(file: Path) -> bool:
    """Return whether a file is a model config. --overwrite may replace one even if longgen did not write it."""
    return "model_type" in read_object(local_reader(file.parent), file.name)
