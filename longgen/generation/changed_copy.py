"""The manifest and the card of a copy of a dataset in which rows were changed or left out."""

from collections.abc import Mapping, Sequence
from typing import Any

from longgen.core.tally import Tally
from longgen.generation.manifest import write_card
from longgen.generation.teacher.account import card_section
from longgen.reading.files.own_output import WORDING
from longgen.storage.dataset import StoredDataset
from longgen.storage.writer import DatasetWriter, Receipt

_COUNTED_BEFORE = (
    *("sources", "supervised_tokens", "corpus_sources", "tasks", "questions", "proofs", "caveats", "without_reward"),
)


def publish_copy(
    source: StoredDataset, writer: DatasetWriter, receipts: Sequence[Receipt], changes: Mapping[str, Any]
) -> dict[str, Any]:
    """Publish the copy with its splits counted again, and return its manifest.

    Args:
        source: The dataset that was copied.
        writer: Holds the staged shards.
        receipts: Those of the shards.
        changes: The keys of the manifest that differ from the source's.
    """
    splits = {
        split: {
            **{key: value for key, value in before.items() if key not in _COUNTED_BEFORE},
            **Tally(receipt.stats for receipt in receipts if receipt.split == split).split_summary(),
        }
        for split, before in source.manifest["splits"].items()
        if any(receipt.rows for receipt in receipts if receipt.split == split)
    }
    kept = {key: value for key, value in source.manifest.items() if key not in ("fingerprint", "libraries", "result")}
    manifest = {**kept, **changes, "splits": splits}
    if wording := source.wording():
        writer.run.stage(WORDING, wording)
    config = manifest.get("config", {})
    generated = "tasks" in config and not config.get("mix")
    card = write_card(manifest) if generated else f"# A dataset made with longgen\n{card_section(manifest)}"
    card += "\n## Filters\n\n" if manifest.get("filters") else ""
    for step in manifest.get("filters", ()):
        counts = (f"{count['kept']:,} of {count['rows']:,} rows of `{name}`" for name, count in step["splits"].items())
        card += f"- {step['criteria']}: kept {', '.join(counts)}\n"
    return writer.finish(receipts, manifest, card)
