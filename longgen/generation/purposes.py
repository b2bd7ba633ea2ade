"""What `init --for` changes in a first config: the form of its rows, and its splits."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from longgen.core.errors import InputError, nearest
from longgen.generation.config import DOCUMENTS
from longgen.generation.form_rules import as_asked_in_text

_QUESTIONS_IN_A_TEXT, _TURNS = 12, 12
_PLAIN_TO_ASKED = 4
_RESERVE = 1024
_EVAL_ROWS_AT_A_LENGTH = 100


@dataclass(frozen=True)
class Purpose:
    """What a dataset is for.

    Attributes:
        reasons: Why its config is as it is.
        task: The keys that each task's entry gets.
        train: Those of the training split.
        test: Those of the held-out split, or None if it has none.
    """

    reasons: str = ""
    task: Mapping[str, Any] = field(default_factory=dict)
    train: Mapping[str, Any] = field(default_factory=lambda: {"format": {"answer": "prose"}})
    test: Mapping[str, Any] | None = field(default_factory=lambda: {"reserve": 512})

    def entries(self, entry: Mapping[str, Any]) -> list[dict[str, Any]]:
        """Return a task's entry as it is to be tried, or none if the task does not serve this purpose."""
        return [{**entry, **self.task}]

    def finish(self, config: dict[str, Any]) -> dict[str, Any]:
        """Return the config as it is to be written, once its tasks and lengths have been tried."""
        return config


class _Pretraining(Purpose):
    def entries(self, entry: Mapping[str, Any]) -> list[dict[str, Any]]:
        """A model would learn any changed text as true, so the tasks that change it are left out."""
        is_changed = entry["name"] in ("reconstruction", "conflicts")
        return [] if is_changed else super().entries({**entry, **as_asked_in_text(entry["name"])})

    def finish(self, config: dict[str, Any]) -> dict[str, Any]:
        asking = [self._as_documents(entry) for entry in config["tasks"]]
        weight = _PLAIN_TO_ASKED * sum(entry.get("weight", 1) for entry in asking)
        train = config["splits"]["train"] | {"rows": config["splits"]["train"]["rows"] * (1 + _PLAIN_TO_ASKED)}
        plain = {"name": DOCUMENTS, "weight": weight, "mix_collections": True}
        return config | {"tasks": [plain, *asking], "splits": {"train": train}}

    def _as_documents(self, entry: Mapping[str, Any]) -> dict[str, Any]:
        shared = {key: entry[key] for key in ("corpus", "weight") if key in entry}
        return {"name": DOCUMENTS, "questions": _QUESTIONS_IN_A_TEXT, "tasks": [entry["name"]], **shared}


class _Rl(Purpose):
    def entries(self, entry: Mapping[str, Any]) -> list[dict[str, Any]]:
        """Code cannot reward a summary in a model's own words."""
        if entry["name"] == "document_summary":
            return []
        return super().entries({**entry, "forms": ["facts"]} if entry["name"] == "digest" else entry)

    def finish(self, config: dict[str, Any]) -> dict[str, Any]:
        shown = [{key: value for key, value in entry.items() if key not in self.task} for entry in config["tasks"]]
        return config | {"tasks": [entry for both in zip(shown, config["tasks"], strict=True) for entry in both]}


class _Eval(Purpose):
    def finish(self, config: dict[str, Any]) -> dict[str, Any]:
        if not (test := config["splits"].get("test")):
            raise InputError("Too little of this material is held out for an eval. Add more of it.")
        most = max(config["splits"]["train"]["rows"] // 2, 10)
        rows = min(_EVAL_ROWS_AT_A_LENGTH, most) * len(test["lengths"])
        return config | {"splits": {"test": test | {"rows": rows, "paired": True}}}


_WITH_SOURCES = {"reserve": _RESERVE, "format": {"cite": True}}
PURPOSES = {
    "pretraining": _Pretraining(
        "For continued pre-training: every token carries loss. Four rows in five are the material as it is, and the "
        "rest have questions that are answered far from their evidence. Train on short text too.",
        task={"in_text": True, "per_context": _QUESTIONS_IN_A_TEXT},
        train={},
        test=None,
    ),
    "sft": Purpose(
        "For SFT: conversations with answers in prose, so that a long context earns several replies that carry loss. "
        "Train on short chats too. The test scores each conversation's last turn.",
        task={"per_context": _TURNS},
        train={"format": {"answer": "prose", "turns": True}},
        test={"reserve": _RESERVE, "format": {"answer": "prose", "turns": True}},
    ),
    "rl": _Rl(
        "For RL: replies cite their evidence, and the reward scores that too. Half of the questions are hidden "
        "behind a chain of keys. Use `longgen filter` to keep the rows that your model only sometimes gets right.",
        task={"hidden_question": True},
        train=_WITH_SOURCES,
        test=_WITH_SOURCES,
    ),
    "eval": _Eval(
        "For an eval: each question is asked at every length, so that only the length differs. It draws on the "
        "held-out documents alone. If you will not train on the rest, raise corpus.holdout."
    ),
}


def find_purpose(name: str | None) -> Purpose:
    """Return the purpose with a name, or with none, that of a config for SFT on single questions and an eval."""
    if name is not None and name not in PURPOSES:
        raise InputError(f"--for cannot be '{name}'. {nearest(name, PURPOSES)}")
    return PURPOSES[name] if name else Purpose()
