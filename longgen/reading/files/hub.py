"""Streams datasets from the Hugging Face Hub."""

from longgen.core.errors import InputError, LonggenError, first_line
from longgen.reading.files.json_records import NumberedRecords
from longgen.reading.files.splits import choose_split


def revision(name: str) -> str | None:
    """Return a dataset's current commit, or None if the hub cannot be reached or does not know it."""
    from huggingface_hub import HfApi

    try:
        return HfApi().dataset_info(name, timeout=10).sha
    except Exception:  # noqa: BLE001 - any problem is reported when the dataset is read
        return None


def read_hub(name: str, subset: str | None, split: str | None) -> NumberedRecords:
    """Yield the rows of one split of a hub dataset, numbered from 1."""
    import datasets

    try:
        splits = datasets.load_dataset(name, subset, streaming=True)
    except Exception as error:  # noqa: BLE001 - the hub client and each builder raise their own types
        raise InputError(
            f"'{name}' does not exist as a path, and cannot be loaded as a hub dataset: {first_line(error)}\n"
            "Check the path or name; a private or gated dataset needs HF_TOKEN."
        ) from None
    rows = splits[choose_split(name, [str(key) for key in splits], split)]
    try:
        yield from enumerate(rows, 1)
    except Exception as error:  # noqa: BLE001 - as above
        raise LonggenError(f"Reading '{name}' from the hub failed: {first_line(error)}. Try again.") from None
