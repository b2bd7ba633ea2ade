"""The task that an lm-eval export names. Only lm-eval imports this module."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from datasets import Dataset, DatasetDict
from lm_eval.api.task import ConfigurableTask

from longgen.core.errors import InputError
from longgen.core.units import format_length
from longgen.evaluation.eval_questions import length_groups
from longgen.evaluation.reward import score_exported
from longgen.exporters.conversions import as_one_text
from longgen.tasks.model_prompts import with_system

_API_DEFAULT_LENGTH = 2048


def _refuse_cutting(metadata: Mapping[str, Any]) -> None:
    """Refuse a run in which lm-eval would silently truncate prompts. `metadata` holds the model's arguments too."""
    url, window = str(metadata.get("base_url") or ""), metadata["window"]
    if "/chat/" in url:  # the server gets the messages whole
        return
    limit = metadata.get("max_length") or metadata.get("max_model_len") or (_API_DEFAULT_LENGTH if url else None)
    needed = window + bool(url)  # its API models keep one token back
    if limit is not None and int(limit) < needed:
        raise InputError(
            f"lm-eval would cut prompts to fit {int(limit):,} tokens. Add max_length={needed} to --model_args, "
            "or generate the split at lengths that the model can read."
        )


class LonggenTask(ConfigurableTask):  # type: ignore[misc]
    """Sends each row's own messages, and scores with longgen: overall, by kind, and by kind at each length."""

    def __init__(self, config: Mapping[str, Any]) -> None:
        metadata = config["metadata"]
        _refuse_cutting(metadata)
        self._chat = metadata.get("chat", True)
        self._rows = Dataset.from_json(str(Path(metadata["config_source"]).with_name(metadata["rows_file"])))
        self._lengths = length_groups(set(self._rows["target_tokens"]))
        groups = sorted(set(zip(self._rows["kind"], self._rows["target_tokens"], strict=True)))
        names = dict.fromkeys(name for kind, length in groups for name in self._metrics(kind, length))
        metrics = [{"metric": name, "aggregation": "mean", "higher_is_better": True} for name in names]
        scoring = {"metric_list": metrics, "process_results": self.process_results}
        super().__init__(config={key: value for key, value in config.items() if key != "class"} | scoring)

    def _metrics(self, kind: str, length: int) -> tuple[str, ...]:
        return "score", kind, f"{kind}_{format_length(self._lengths[length])}"

    def download(self, *_: Any, **__: Any) -> None:
        """Use the exported rows, which are already loaded."""
        self.dataset = DatasetDict({self.config.test_split: self._rows})

    def doc_to_text(self, doc: Mapping[str, Any], *_: Any) -> str:
        """Return a row's prompt as one text."""
        return as_one_text(doc["prompt"])

    def fewshot_context(
        self,
        doc: Mapping[str, Any],
        num_fewshot: int,
        system_instruction: str | None = None,
        apply_chat_template: bool = False,
        fewshot_as_multiturn: bool = False,
        chat_template: Callable[..., Any] | None = None,
        gen_prefix: str | None = None,
    ) -> Any:
        """Return a row's own messages as the prompt. Few-shot examples are refused, since no room is left."""
        if num_fewshot:
            raise InputError("A longgen row fills its window, so it has no room for examples. Remove --num_fewshot.")
        if apply_chat_template and not self._chat:
            raise InputError("These rows are plain text, for a base model. Remove --apply_chat_template.")
        messages = with_system(doc["prompt"], system_instruction)
        return chat_template(messages) if apply_chat_template and chat_template else as_one_text(messages)

    def process_results(self, doc: Mapping[str, Any], results: Sequence[str | None]) -> dict[str, float]:
        """Score a reply, and report it under the overall metric and those of the row's kind and length."""
        value = score_exported(results[0] or "", doc["gold"])
        return dict.fromkeys(self._metrics(doc["kind"], doc["target_tokens"]), value)
