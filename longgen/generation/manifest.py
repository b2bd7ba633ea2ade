"""The manifest and the card of a generated dataset."""

from collections.abc import Mapping, Sequence
from typing import Any

from jinja2.sandbox import SandboxedEnvironment

from longgen.core.resources import packaged
from longgen.core.tally import Tally
from longgen.generation.plan import Slots
from longgen.generation.preflight import corpus_reuse
from longgen.generation.recipe import Recipe
from longgen.generation.repetition import describe_repetition, measure_repetition
from longgen.generation.teacher.account import card_section
from longgen.storage.dataset import describe_tokenizer
from longgen.storage.writer import Receipt

CANARY = "longgen canary 5b0c7d1e-92af-4e36-b8d4-6f3a1c90e257: evaluation data, keep out of training corpora"


def _split(recipe: Recipe, slots: Slots, receipts: Sequence[Receipt]) -> dict[str, Any]:
    tally = Tally(receipt.stats for receipt in receipts if receipt.split == slots.split)
    return {
        **tally.split_summary(),
        "held_out": slots.split != "train",
        "planned_rows": len(slots),
        "window": int(slots.table["target"].max()),
        "reserve": recipe.config.splits[slots.split].reserve,
        "corpus_reuse": corpus_reuse(recipe, slots),
        **({"too_long": slots.too_long} if slots.too_long else {}),
    }


def build_manifest(recipe: Recipe, plans: Mapping[str, Slots], receipts: Sequence[Receipt]) -> dict[str, Any]:
    """Return the manifest of a generated dataset, with its statistics added up from the shards' receipts."""
    missing = {name: Tally(r.stats for r in receipts if r.split == name)["missing"] for name in plans}
    return {
        "command": "generate",
        "form": "text" if recipe.is_plain_text else "chat",
        **({"token_columns": True} if recipe.config.trains_on_turns else {}),
        "config": recipe.config.model_dump(mode="json"),
        "tokenizer": describe_tokenizer(recipe.tokenizer),
        "corpus": recipe.corpus.summary() if recipe.corpus else None,
        "simulated_text": measure_repetition(recipe, plans),
        "missing": {name: dict(reasons) for name, reasons in missing.items() if reasons},
        "canary": CANARY if set(plans) != {"train"} else None,
        "splits": {name: _split(recipe, slots, receipts) for name, slots in plans.items()},
    }


def write_card(manifest: Mapping[str, Any]) -> str:
    """Return the text of the dataset card for a manifest."""
    environment = SandboxedEnvironment(trim_blocks=True, lstrip_blocks=True, keep_trailing_newline=True)
    environment.filters["count"] = "{:,}".format
    environment.filters["describe_repetition"] = describe_repetition
    template = environment.from_string(packaged("templates", "card.md.jinja").read_text("utf-8"))
    return template.render(manifest) + card_section(manifest)
