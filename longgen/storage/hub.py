"""`longgen push`: uploads a finished dataset to the Hugging Face Hub."""

from pathlib import Path
from typing import Any

from longgen.core.errors import InputError, LonggenError
from longgen.io.own_output import FAILURES, HELD_OUT, WORK, local_reader, written_files
from longgen.storage.dataset import open_dataset
from longgen.storage.files import sha256


def push(path: str | Path, repo: str, *, public: bool = False) -> dict[str, Any]:
    """Upload a dataset to the Hugging Face Hub, in one commit that replaces the repository's earlier shards.

    The token comes from `HF_TOKEN` or `hf auth login`.

    Args:
        path: A dataset that longgen wrote.
        repo: The dataset repository, as `owner/name`. It is created if it does not exist.
        public: Create a public repository, or allow an existing public one. Otherwise it must be private.

    Returns:
        A dict with the repository's `url`, whether it is `private`, and the `shards` and `bytes` that were uploaded.
    """
    from huggingface_hub import HfApi, get_token

    dataset = open_dataset(path)
    shards = [shard for split in dataset.manifest["splits"].values() for shard in split["shards"]]
    for shard in shards:
        if not (file := dataset.path / shard["path"]).is_file() or sha256(file) != shard["sha256"]:
            raise InputError(f"{file} is missing, or is not the shard in the manifest. Copy or make the dataset again.")
    if get_token() is None:
        raise InputError("There is no Hugging Face token. Set HF_TOKEN to one that may write, or run: hf auth login")
    # Only longgen's own files go up: not the user's, nor the caches that `datasets` leaves in the folder.
    names = sorted(written_files(local_reader(dataset.path)) - {FAILURES, f"{HELD_OUT}/{FAILURES}"})
    api = HfApi()
    try:
        url = api.create_repo(repo, repo_type="dataset", private=not public, exist_ok=True)
        private = bool(api.dataset_info(url.repo_id).private)
        if not private and not public:
            raise InputError(f"{url} exists and is public. Add --public to upload there, or name another repository.")
        api.upload_folder(
            repo_id=url.repo_id,
            repo_type="dataset",
            folder_path=dataset.path,
            allow_patterns=names,
            ignore_patterns=[f"*{WORK}/*"],
            delete_patterns=["*/data-*.arrow"],
            commit_message="Upload with longgen",
        )
    except LonggenError:
        raise
    except Exception as error:  # noqa: BLE001 - the hub client and its transport raise their own types
        cause = " ".join(str(error).split())[:300] or type(error).__name__
        raise LonggenError(
            f"Cannot upload to {repo}: {cause}\nCheck the name, the network and that the token may write there."
        ) from None
    return {"url": str(url), "private": private, "shards": len(shards), "bytes": sum(s["bytes"] for s in shards)}
