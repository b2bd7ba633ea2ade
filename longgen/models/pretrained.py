"""Loading a model or its config, with failures that say what to do."""

import os
from pathlib import Path
from typing import Any

from longgen.core.errors import InputError, first_line


def from_pretrained(auto_class: str, model: str | Path, **options: Any) -> Any:
    """Call `transformers.<auto_class>.from_pretrained`, never running a repository's own code."""
    name = os.path.expanduser(model)
    if name.startswith((".", "/")) and not Path(name).exists():
        raise InputError(f"The model folder '{model}' does not exist. Give a folder or a hub name.")
    os.environ.setdefault("TRANSFORMERS_NO_ADVISORY_WARNINGS", "1")
    import transformers

    try:
        return getattr(transformers, auto_class).from_pretrained(name, trust_remote_code=False, **options)
    except Exception as error:  # noqa: BLE001 - the hub client and each model class raise their own kinds
        raise InputError(
            f"Cannot load the model '{model}': {first_line(error)}\n"
            "Give a hub name such as HuggingFaceTB/SmolLM2-135M-Instruct (a gated one needs HF_TOKEN), "
            "or a folder that holds config.json."
        ) from None


def config_files(model: str | Path) -> list[Path]:
    """Return the file that a model's config was read from, if any. A hub model's lies in its commit's folder."""
    from huggingface_hub import try_to_load_from_cache

    if (local := Path(model).expanduser()).exists():
        return [local / "config.json" if local.is_dir() else local]
    cached = try_to_load_from_cache(str(model), "config.json")
    return [Path(cached)] if isinstance(cached, str) else []
