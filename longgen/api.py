"""The public Python surface, which `longgen` re-exports. Anything not named here may change."""

from longgen.ablation.run import ablate
from longgen.core.documents import Document, Passage
from longgen.core.errors import InputError, LonggenError, Redraw
from longgen.core.model import Reply, Request
from longgen.core.segments import Segment
from longgen.corpora.survey import corpus
from longgen.drafting.blocks import DocumentBlock, Evidence, LineBlock, SentenceBlock, ShownDocument, TurnBlock, spread
from longgen.drafting.context import Context
from longgen.drafting.draft import Draft, Question
from longgen.drafting.errors import Unsolvable
from longgen.drafting.layout import Layout
from longgen.drafting.prompt import Guess, Prompt
from longgen.drafting.shorthand import Block
from longgen.drafting.task import Task, TaskOptions
from longgen.evaluate.reward import compute_score, reward
from longgen.evaluate.run import eval
from longgen.evaluate.score import score
from longgen.exporters.export import export
from longgen.families.planted import Candidate, PlantedTask
from longgen.packing.check_trainer import check_trainer
from longgen.packing.collate import PackedCollator, block_diagonal_mask, cu_seqlens, position_ids
from longgen.packing.pack import pack
from longgen.packing.rope import rope
from longgen.pipeline.answering import answer
from longgen.pipeline.filtering import filter
from longgen.pipeline.generate import generate
from longgen.pipeline.init import init
from longgen.pipeline.preview import preview
from longgen.registry import tasks
from longgen.reporting.page import report
from longgen.scoring.answer_types.base import AnswerType
from longgen.scoring.result import Score
from longgen.sizing.balance import balance
from longgen.sizing.lengths import lengths
from longgen.sizing.mix import mix
from longgen.sizing.sampler import LengthGroupedBatchSampler
from longgen.storage.hub import push
from longgen.verification.run import verify
from longgen.wording.grammar import Statement
from longgen.wording.groups import Groups

__all__ = [
    "AnswerType",
    "Block",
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
