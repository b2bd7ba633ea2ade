"""One run of a command that reads datasets and writes another."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from longgen.core.errors import InputError
from longgen.core.seeding import fingerprint
from longgen.io.locations import is_url
from longgen.sizing.sources import DataSource
from longgen.storage.dataset import WORDING, describe_tokenizer, open_dataset
from longgen.storage.output import Output, Receipt, library_versions, open_output
from longgen.tokens import Tokenizer


class Run:
    """The output is opened only once the inputs have proved sound, so a refusal costs no earlier dataset."""

    def __init__(
        self,
        command: str,
        config: Mapping[str, Any],
        sources: Sequence[DataSource],
        tokenizer: Tokenizer,
        out: str | Path,
        overwrite: bool,
    ) -> None:
        if is_url(str(out)):
            raise InputError(f"`longgen {command}` cannot write to a URL. Give --out a local folder.")
        self.out = Path(out).expanduser()
        self._overwrite = overwrite
        self._roots = [source.root for source in sources if source.root]
        self._manifest = {
            "command": command,
            "config": dict(config),
            "inputs": [{"source": s.label, "split": s.split, "fingerprint": s.fingerprint()} for s in sources],
            "tokenizer": describe_tokenizer(tokenizer),
        }
        self.fingerprint = fingerprint([self._manifest, library_versions()])

    def earlier_result(self) -> dict[str, Any] | None:
        """The result of this same run, if it has finished there. Refuses an occupied folder early."""
        if self._overwrite or not self.out.exists():
            return None
        with self.open() as output:
            if not output.is_complete():
                return None
        return {**open_dataset(self.out).manifest["result"], "out": str(self.out)}

    @contextmanager
    def open(self) -> Iterator[Output]:
        with open_output(self.out, self.fingerprint, overwrite=self._overwrite, inputs=self._roots) as output:
            yield output

    def finish(
        self, output: Output, receipts: Sequence[Receipt], result: dict[str, Any], card: str, **manifest: Any
    ) -> dict[str, Any]:
        wordings = {file.read_text("utf-8") for root in self._roots if (file := root / WORDING).is_file()}
        if len(wordings) == 1 and manifest.get("form") not in ("packed", "tokenised"):
            output.put(WORDING, wordings.pop())  # so that `verify` can still read the generated rows
        output.finish(receipts, {**self._manifest, **manifest, "result": result}, card)
        return {**result, "out": str(self.out)}
