"""The public Python surface, which `longgen` re-exports. Anything not named here may change."""

from longgen.core.errors import InputError, LonggenError
from longgen.corpora.survey import corpus
from longgen.drafting.draft import Block, Draft, Redraw
from longgen.drafting.task import Candidate, Context, Task, TaskOptions, Unsolvable, spread
from longgen.evaluate.reward import compute_score, reward
from longgen.evaluate.run import eval
from longgen.evaluate.score import score
from longgen.exporters.export import export
from longgen.packing.check_trainer import check_trainer
from longgen.packing.collate import PackedCollator, block_diagonal_mask, cu_seqlens, position_ids
from longgen.packing.pack import pack
from longgen.packing.rope import rope
from longgen.pipeline.answering import answer
from longgen.pipeline.generate import generate
from longgen.pipeline.preview import preview
from longgen.registry import tasks
from longgen.reporting.page import report
from longgen.sizing.balance import balance
from longgen.sizing.lengths import lengths
from longgen.sizing.mix import mix
from longgen.sizing.sampler import LengthGroupedBatchSampler
from longgen.storage.hub import push
from longgen.verification.run import verify
from longgen.wording.grammar import Statement

__all__ = [
    "Block",
    "Candidate",
    "Context",
    "Draft",
    "InputError",
    "LengthGroupedBatchSampler",
    "LonggenError",
    "PackedCollator",
    "Redraw",
    "Statement",
    "Task",
    "TaskOptions",
    "Unsolvable",
    "answer",
    "balance",
    "block_diagonal_mask",
    "check_trainer",
    "compute_score",
    "corpus",
    "cu_seqlens",
    "eval",
    "export",
    "generate",
    "lengths",
    "mix",
    "pack",
    "position_ids",
    "preview",
    "push",
    "report",
    "reward",
    "rope",
    "score",
    "spread",
    "tasks",
    "verify",
]
