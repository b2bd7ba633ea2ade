"""The unit of work: one shard. Every executor calls a `ShardWorker`, and making a shard twice does no harm."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import pyarrow as pa

from longgen.core.rows import Row
from longgen.core.tally import Tally
from longgen.generation.drawing import draw_rows
from longgen.generation.plan import Slots
from longgen.generation.row_maker import RowMaker
from longgen.generation.teacher.account import ModelAccount
from longgen.models.rounds import Rounds
from longgen.models.tokens import Tokenizer
from longgen.storage.shards import batched
from longgen.storage.writer import DatasetWriter, Receipt
from longgen.tasks.grading import has_reward, proof_caveats, proof_grade
from longgen.training.examples.encoding import Encoder, token_columns


@dataclass(frozen=True)
class ShardJob:
    """The slots of one shard, and its number within its split."""

    number: int
    slots: Slots

    @property
    def key(self) -> tuple[str, int]:
        """The split and the number."""
        return self.slots.split, self.number


@dataclass(frozen=True)
class ShardWorker:
    """Makes shards. Each worker process is sent one copy, and keeps it from shard to shard."""

    maker: RowMaker
    writer: DatasetWriter

    def __call__(
        self,
        job: ShardJob,
        rounds: Rounds | None = None,
        advance: Callable[[float], object] | None = None,
        earlier: ModelAccount | None = None,
    ) -> Receipt:
        """Stage a shard unless it is staged already, and return its receipt.

        Args:
            job: The shard.
            rounds: Sends requests to the model, if the config has one.
            advance: Is called with the target tokens of each finished row.
            earlier: Work of the model's that is to be counted with this shard.
        """
        if receipt := self.writer.receipt(*job.key):
            return receipt
        account = earlier or ModelAccount(Tally())

        def rows() -> Iterator[Row]:
            for row in draw_rows(self.maker, job.slots, account, rounds):
                if advance:
                    advance(row.target_tokens)
                yield row

        return write_rows(self.writer, *job.key, self.maker.recipe.schema, rows(), account, self.maker.recipe.tokenizer)


def write_rows(
    writer: DatasetWriter,
    split: str,
    number: int,
    schema: pa.Schema,
    rows: Iterable[Row],
    account: ModelAccount,
    tokenizer: Tokenizer | None = None,
) -> Receipt:
    """Stage rows as one shard, with their tally in its receipt and the model's rejected replies beside it.

    With a `tokenizer`, any `input_ids` and `labels` of the schema are made from each row's text.
    """
    tally, encoder = account.tally, Encoder(tokenizer) if tokenizer and "input_ids" in schema.names else None

    def counted() -> Iterator[Mapping[str, Any]]:
        for row in rows:
            tally.add_row(row, proof_grade(row) if (is_graded := row.is_graded) else None)
            for caveat in proof_caveats(row) if is_graded else ():
                tally["caveats"][caveat] += 1
            if is_graded and not has_reward(row.gold):
                tally["without_reward"][row.task] += 1
            yield {**row.columns, **token_columns(row.columns, encoder)} if encoder else row.columns
        account.save_failures(writer.run, split, number)

    return writer.write_shard(split, number, schema, batched(counted(), schema), tally.plain)
