"""The public Python surface, which `longgen` re-exports. Anything not named here may change."""

from longgen.core.documents import Document, Passage
from longgen.core.errors import InputError, LonggenError, Redraw
from longgen.core.model import Reply, Request
from longgen.core.segments import Segment
from longgen.evaluation.ablation.ablate import ablate
from longgen.evaluation.evaluate import eval
from longgen.evaluation.report.page import report
from longgen.evaluation.results import score
from longgen.evaluation.reward import compute_score, reward
from longgen.exporters.export import export
from longgen.generation.answering import answer
from longgen.generation.filtering import filter
from longgen.generation.generate import generate
from longgen.generation.init import init
from longgen.generation.preview import preview
from longgen.index.survey import corpus
from longgen.scoring.answer_types.base import AnswerType
from longgen.scoring.result import Score
from longgen.storage.push import push
from longgen.tasks.base.blocks import (
    DocumentBlock,
    Evidence,
    LineBlock,
    SentenceBlock,
    ShownDocument,
    TurnBlock,
    spread,
)
from longgen.tasks.base.context import Context
from longgen.tasks.base.draft import Draft, Question
from longgen.tasks.base.errors import Unsolvable
from longgen.tasks.base.layout import Layout
from longgen.tasks.base.prompt import Guess, Prompt
from longgen.tasks.base.task import Task, TaskOptions
from longgen.tasks.planted import Candidate, PlantedTask
from longgen.tasks.registry import tasks
from longgen.training.lengths import lengths
from longgen.training.packing.check_trainer import check_trainer
from longgen.training.packing.collate import (
    LengthGroupedBatchSampler,
    PackedCollator,
    block_diagonal_mask,
    cu_seqlens,
    position_ids,
)
from longgen.training.packing.pack import pack
from longgen.training.resampling.balance import balance
from longgen.training.resampling.mix import mix
from longgen.training.rope import rope
from longgen.verification.run import verify
from longgen.wording.grammar import Statement
from longgen.wording.groups import Groups

__all__ = [
    "AnswerType",
    "Candidate",
    "Context",
    "Document",
    "DocumentBlock",
    "Draft",
    "Evidence",
    "Groups",
    "Guess",
    "InputError",
    "Layout",
    "LengthGroupedBatchSampler",
    "LineBlock",
    "LonggenError",
    "PackedCollator",
    "Passage",
    "PlantedTask",
    "Prompt",
    "Question",
    "Redraw",
    "Reply",
    "Request",
    "Score",
    "Segment",
    "SentenceBlock",
    "ShownDocument",
    "Statement",
    "Task",
    "TaskOptions",
    "TurnBlock",
    "Unsolvable",
    "ablate",
    "answer",
    "balance",
    "block_diagonal_mask",
    "check_trainer",
    "compute_score",
    "corpus",
    "cu_seqlens",
    "eval",
    "export",
    "filter",
    "generate",
    "init",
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
