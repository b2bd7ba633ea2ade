"""`longgen push`: uploads a finished dataset to the Hugging Face Hub.

The shards go up first, under names that hold their hashes, so they replace nothing and no card names them yet. One
last commit then switches the repository from its earlier dataset to the new one.
"""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from longgen.core.errors import InputError, LonggenError, cause_of
from longgen.reading.files.own_output import (
    CARD,
    FAILURES,
    HELD_OUT,
    MANIFEST,
    local_reader,
    read_object,
    written_files,
)
from longgen.storage.dataset import open_dataset
from longgen.storage.writer import dataset_files

if TYPE_CHECKING:
    from huggingface_hub import HfApi

SHARDS_PER_COMMIT = 50
_SHARD = re.compile(r"(.+)/data-[^/]*\.arrow")


def _checked_shards(folder: Path) -> list[dict[str, Any]]:
    """Return the manifests' entries for a dataset's shards, with those of the held-out dataset inside it."""
    shards = []
    has_held_out = "format_version" in read_object(local_reader(folder), f"{HELD_OUT}/{MANIFEST}")
    for prefix in ("", f"{HELD_OUT}/") if has_held_out else ("",):
        dataset = open_dataset(folder / prefix)
        dataset.check_companions()
        for name, split in dataset.manifest["splits"].items():
            dataset.shards(name)  # checks their hashes
            shards += [{**shard, "path": prefix + shard["path"]} for shard in split["shards"]]
    return shards


def _outdated(there: set[str], new: set[str]) -> list[str]:
    """Return a repository's earlier shards and the files that describe them, apart from those that are replaced."""
    shards = {name for name in there if _SHARD.fullmatch(name)}
    splits = {name.rpartition("/")[0] for name in shards}
    beside = {f"{split}/{name}" for split in splits for name in ("state.json", "dataset_info.json")}
    for prefix in (prefix for prefix in ("", f"{HELD_OUT}/") if prefix + MANIFEST in there):
        beside |= {prefix + name for name in dataset_files(())}
    return sorted((shards | beside) & there - new)


def _upload(api: "HfApi", repo: str, folder: Path, shards: Sequence[str], others: Sequence[str]) -> None:
    """Upload the shards that the repository lacks, and then everything else in one commit."""
    from huggingface_hub import CommitOperationAdd, CommitOperationDelete

    def commit(message: str, added: Sequence[str], deleted: Sequence[str] = (), parent: str | None = None) -> None:
        operations = [CommitOperationAdd(name, folder / name) for name in added]
        deletions = [CommitOperationDelete(name) for name in deleted]
        api.create_commit(
            repo, [*operations, *deletions], commit_message=message, repo_type="dataset", parent_commit=parent
        )

    there = set(api.list_repo_files(repo, repo_type="dataset"))
    lacking = [name for name in shards if name not in there]
    for start in range(0, len(lacking), SHARDS_PER_COMMIT):
        commit("Add shards with longgen", lacking[start : start + SHARDS_PER_COMMIT])
    # The Hub refuses the switch if someone else commits after this, so the shards that it names are all there.
    head = api.dataset_info(repo).sha
    there = set(api.list_repo_files(repo, repo_type="dataset", revision=head))
    for name in (name for name in shards if name not in there):
        raise LonggenError(
            f"{name} is not in {repo} after its upload, so the repository's dataset was not replaced. "
            "Check that its .gitignore allows the file and that no other push is running, and repeat the command."
        )
    commit("Upload with longgen", others, _outdated(there, {*shards, *others}), head)


def push(path: str | Path, repo: str, *, public: bool = False) -> dict[str, Any]:
    """Upload a dataset to the Hugging Face Hub, where it replaces the repository's earlier dataset in one commit.

    The shards are uploaded before that commit, so an interruption leaves the earlier dataset whole, and repeating the
    call uploads only what is missing. The token comes from `HF_TOKEN` or `hf auth login`.

    Args:
        path: A dataset that longgen wrote.
        repo: The dataset repository, as `owner/name`. It is created if it does not exist.
        public: Create a public repository, or allow an existing public one. Otherwise it must be private.

    Returns:
        A dict with the repository's `url`, whether it is `private`, and the dataset's `shards` and `bytes`.
    """
    from huggingface_hub import HfApi, get_token

    folder = open_dataset(path).path
    shards = _checked_shards(folder)
    if get_token() is None:
        raise InputError("There is no Hugging Face token. Set HF_TOKEN to one that may write, or run: hf auth login")
    # Only longgen's own files go up: not the user's, nor the caches that `datasets` leaves in the folder.
    written = written_files(local_reader(folder)) - {FAILURES, f"{HELD_OUT}/{FAILURES}"}
    others = sorted(name for name in written if not _SHARD.fullmatch(name) and (folder / name).is_file())
    if CARD not in others:
        raise InputError(f"{folder} has no {CARD}, which names its shards. Copy or make the dataset again.")
    api = HfApi()
    try:
        url = api.create_repo(repo, repo_type="dataset", private=not public, exist_ok=True)
        private = bool(api.dataset_info(url.repo_id).private)
        if not private and not public:
            raise InputError(f"{url} exists and is public. Add --public to upload there, or name another repository.")
        _upload(api, url.repo_id, folder, [shard["path"] for shard in shards], others)
    except LonggenError:
        raise
    except Exception as error:  # noqa: BLE001 - the hub client and its transport raise their own types
        raise LonggenError(
            f"Cannot upload to {repo}: {cause_of(error)}\nCheck the name, the network and that the token may write "
            "there. Then repeat the command, which skips the shards that are there."
        ) from None
    return {"url": str(url), "private": private, "shards": len(shards), "bytes": sum(s["bytes"] for s in shards)}
