"""`longgen rope`: rotary position scaling for a longer window."""

import copy
import json
import math
import shlex
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, cast

from longgen.core.errors import InputError, cause_of, nearest
from longgen.core.units import format_length, parse_length
from longgen.models.pretrained import config_files, from_pretrained
from longgen.reading.files.locations import expand_home
from longgen.reading.files.own_output import local_reader, read_object
from longgen.storage.life_cycle import output_files
from longgen.storage.single_files import single_file_state

METHODS = ("yarn", "ntk", "linear")

_ORIGINAL = "original_max_position_embeddings"
_WEIGHTS = (".safetensors", ".bin", ".pt", ".pth", ".gguf")
_ONLY_LONGROPE = ("phi3", "phi4_multimodal")
"""Phi-4 has the model type `phi3` too."""
_DOCUMENTED = {("qwen3", 40960): 32768, ("qwen3_moe", 40960): 32768}
"""The window that a model's makers scale from, by model type and the larger window that its config states."""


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

    The settings are checked by saving the model's config with them and loading it again.

    Args:
        model: A hub name or folder.
        to: The new window in tokens, such as `32k`.
        method: `yarn`, `ntk` or `linear`.
        trained: The window that the model was trained at. By default its `max_position_embeddings`.
        out: A folder, or a file that ends in .json, to save the model's whole new config in.
        overwrite: Replace a config of the same model, or one that `rope` saved. The model's own is never replaced.

    Returns:
        A dict with `transformers` (keyword arguments for `from_pretrained`), `vllm` (those for `LLM`), `vllm_command`,
        `from`, `to`, `factor`, `attention_scale`, `notes` and `out`.
    """
    if method not in METHODS:
        raise InputError(f"There is no method '{method}'. {nearest(method, METHODS)}")
    target = parse_length(to)
    config = from_pretrained("AutoConfig", model)
    text = _text_config(model, config)
    old = _scaled_part(text.rope_parameters)
    window = int(text.max_position_embeddings) if trained is None else parse_length(trained)
    if target <= window:
        raise InputError(
            f"'{model}' already takes {window:,} tokens, so {target:,} needs no scaling. "
            "If it was trained on fewer than its config says, give that length with --trained."
        )
    _refuse_clash(model, old.get("rope_type", "default"), method)
    scaling, notes = _scaling(method, old, text, window, target), _notes(text, window, target)
    if text.model_type in _ONLY_LONGROPE and method != "ntk":
        scaling = _as_longrope(method, old["rope_theta"], _rotary_size(text, old), window, target)
        notes.append(
            f"transformers takes only 'longrope' scaling for this model, so {method}'s frequencies are written in that "
            "form. Attention is then scaled by LongRoPE's rule."
        )
    settings = _settings(text, scaling, target)
    overrides = settings if text is config else {"text_config": settings}
    saved = _reloaded(model, config, settings, overrides)
    serve = ["vllm", "serve", str(model), "--max-model-len", str(target), "--hf-overrides"]
    return {
        "model": str(model),
        "method": method,
        "from": window,
        "to": target,
        "factor": target / window,
        "attention_scale": _attention_scale(_scaled_part(settings["rope_parameters"])),
        "transformers": overrides,
        "vllm": {"max_model_len": target, "hf_overrides": copy.deepcopy(overrides)},
        "vllm_command": shlex.join([*serve, json.dumps(overrides)]),
        "notes": notes,
        "out": None if out is None else str(_save(model, config, saved, expand_home(out), overwrite)),
    }


def _text_config(model: str | Path, config: Any) -> Any:
    """Return the part of a config that holds the rotary settings. Raise `InputError` if there is none."""
    with suppress(ValueError):  # a model with several text parts
        text = config.get_text_config()
        rotary = "rope_theta" in (_scaled_part(getattr(text, "rope_parameters", None) or {}) or ())
        if rotary and hasattr(text, "max_position_embeddings") and hasattr(text, "hidden_size"):
            return text
    raise InputError(
        f"'{model}' ({config.model_type}) has no rotary position settings that can be scaled. "
        "Choose a model that has them, such as one of the Llama, Qwen or Mistral families."
    )


def _scaled_part(parameters: dict[str, Any]) -> dict[str, Any]:
    """Where layer types have settings of their own, sliding layers never look past their own window."""
    return cast(dict[str, Any], parameters.get("full_attention", parameters))


def _settings(text: Any, scaling: dict[str, Any], target: int) -> dict[str, Any]:
    """Return the keys of the text model's config that change."""
    parameters = copy.deepcopy(text.rope_parameters)
    _scaled_part(parameters).pop("type", None)  # the old spelling of rope_type
    _scaled_part(parameters).update(scaling)
    settings: dict[str, Any] = {"rope_parameters": parameters, "max_position_embeddings": target}
    if _ORIGINAL in scaling and hasattr(text, _ORIGINAL):
        # Such a top-level value, as in Phi-3, wins over the one in rope_parameters.
        settings[_ORIGINAL] = scaling[_ORIGINAL]
    return settings


def _holds(found: Any, wanted: Any) -> bool:
    if isinstance(wanted, dict):
        return isinstance(found, dict) and all(_holds(found.get(key), value) for key, value in wanted.items())
    return bool(found == wanted)


def _reloaded(model: str | Path, config: Any, settings: dict[str, Any], overrides: dict[str, Any]) -> Any:
    """Return the new config, once the settings have survived both being given at load time and being saved."""
    changed = copy.deepcopy(config)
    given = from_pretrained("AutoConfig", model, **copy.deepcopy(overrides))
    try:
        changed.get_text_config().update(copy.deepcopy(settings))
        for candidate in (changed, given):
            with TemporaryDirectory() as folder:
                candidate.save_pretrained(folder)
                loaded = type(config).from_pretrained(folder).get_text_config()
            for key, value in settings.items():
                if not _holds(getattr(loaded, key, None), value):
                    raise ValueError(f"{key} comes back as {getattr(loaded, key, None)}")
    except Exception as error:  # noqa: BLE001 - each config class validates in its own way
        raise InputError(
            f"transformers cannot save and load '{model}' ({config.model_type}) with this scaling: {cause_of(error)}\n"
            "Try another --method."
        ) from None
    return changed


def _refuse_clash(model: str | Path, present: str, method: str) -> None:
    # Llama 3's scaling is applied on top of the base, so the base can still be raised under it.
    fitting = {"yarn": "yarn", "linear": "linear", "llama3": "ntk"}.get(present)
    if present != "default" and method != fitting:
        fix = f"Use --method {fitting}, which builds on it." if fitting else "Start from its unscaled base model."
        raise InputError(f"'{model}' was trained with '{present}' scaling, which {method} would discard. {fix}")


def _rotary_size(text: Any, parameters: dict[str, Any]) -> int:
    head = getattr(text, "head_dim", None) or text.hidden_size // text.num_attention_heads
    return int(head * parameters.get("partial_rotary_factor", 1.0))


def _scaling(method: str, old: dict[str, Any], text: Any, window: int, target: int) -> dict[str, Any]:
    if method == "ntk":
        # Not `dynamic`, which does nothing up to max_position_embeddings.
        dim = _rotary_size(text, old)
        return {"rope_theta": old["rope_theta"] * (target / window) ** (dim / (dim - 2))}
    if method == "linear":
        return {"rope_type": "linear", "factor": (old.get("factor") or 1.0) * target / window}
    original = old[_ORIGINAL] if old.get("rope_type") == "yarn" else window
    return {"rope_type": "yarn", "factor": target / original, _ORIGINAL: original}


def _as_longrope(method: str, theta: float, dim: int, window: int, target: int) -> dict[str, Any]:
    """Return a method's scaling as LongRoPE's divisor for each frequency, the same for short and long inputs."""
    factor = target / window
    # YaRN leaves the pairs that turn over 32 times in the window, and fully slows those that turn less than once.
    fast, slow = (dim * math.log(window / (turns * 2 * math.pi)) / (2 * math.log(theta)) for turns in (32, 1))
    low, high = max(math.floor(fast), 0), min(math.ceil(slow), dim - 1)
    ramp = [1.0 if method == "linear" else min(max((n - low) / (high - low or 1), 0), 1) for n in range(dim // 2)]
    divisors = [round(1 / (1 - slowed + slowed / factor), 6) for slowed in ramp]
    return {
        "rope_type": "longrope",
        "factor": factor,
        _ORIGINAL: window,
        "short_factor": divisors,
        "long_factor": divisors[:],
    }


def _attention_scale(parameters: dict[str, Any]) -> float | None:
    """Return the factor by which attention is scaled, or None if the model's config sets a rule of its own."""
    if parameters.get("rope_type") == "longrope":
        return math.sqrt(1 + math.log(parameters["factor"]) / math.log(parameters[_ORIGINAL]))
    if parameters.get("rope_type") != "yarn":
        return 1.0
    if any(parameters.get(key) for key in ("attention_factor", "mscale", "mscale_all_dim")):
        return None
    return 0.1 * math.log(parameters["factor"]) + 1.0


def _notes(text: Any, window: int, target: int) -> list[str]:
    notes = []
    sliding = getattr(text, "sliding_window", None)
    if sliding and "full_attention" not in (getattr(text, "layer_types", None) or ()):
        notes.append(
            f"Every layer attends to the last {sliding:,} tokens alone. Scaling does not widen sliding_window."
        )
    if documented := _DOCUMENTED.get((text.model_type, window)):
        notes.append(
            f"This model's makers document YaRN from {documented:,} tokens, not the {window:,} in its config. That is "
            f"a factor of {target / documented:g} here. To follow them, add --trained {format_length(documented)}."
        )
    return notes


def _save(model: str | Path, unscaled: Any, scaled: Any, out: Path, overwrite: bool) -> Path:
    file = out if out.suffix.lower() == ".json" else out / "config.json"
    content = scaled.to_json_string()
    unchanged = file.is_file() and file.read_bytes() == content.encode()
    if not unchanged and _is_config(file) and not _is_spare(file) and not _is_same_model(file, unscaled):
        raise InputError(f"{file} is the config of another model than '{model}'. Give --out another place.")
    with output_files(
        [file], "model config", inputs=config_files(model), overwrite=overwrite or unchanged, is_earlier=_is_config
    ) as (temporary,):
        temporary.write_text(content, "utf-8", newline="\n")
    return file


def _is_config(file: Path) -> bool:
    return "model_type" in read_object(local_reader(file.parent), file.name)


def _is_spare(file: Path) -> bool:
    """Return whether a config is as `rope` saved it, and no weights depend on it."""
    has_weights = file.name == "config.json" and any(other.suffix in _WEIGHTS for other in file.parent.iterdir())
    return not has_weights and single_file_state(file) == "as written"


def _is_same_model(file: Path, config: Any) -> bool:
    """Return whether a file holds this config, or a scaling of it."""
    with suppress(Exception):  # each config class validates in its own way
        if read_object(local_reader(file.parent), file.name)["model_type"] == config.model_type:
            changed = _differences(config.to_dict(), type(config).from_json_file(file).to_dict())
            changed -= {"_name_or_path", "transformers_version", _ORIGINAL}
            return changed in (set(), {"rope_parameters", "max_position_embeddings"})
    return False


def _differences(first: dict[str, Any], second: dict[str, Any]) -> set[str]:
    """Return the keys whose values differ between two configs, or between their text models."""
    first, second = (json.loads(json.dumps(config)) for config in (first, second))
    keys = {key for key in first.keys() | second.keys() if first.get(key) != second.get(key)}
    if first.get("text_config") and second.get("text_config"):
        return keys - {"text_config"} | _differences(first["text_config"], second["text_config"])
    return keys
