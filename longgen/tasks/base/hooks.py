"""The parts of a task that most tasks leave alone. `Task` inherits them, so a task overrides any like its own."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar

from longgen.core.documents import DocumentType
from longgen.index.corpus import Corpus
from longgen.index.side import Side
from longgen.tasks.base.prompt import Prompt, ShownRecord
from longgen.wording.groups import Groups
from longgen.wording.phrasebook import Phrasebook


class PlanningHooks:
    """What `preview`, `init` and `generate` ask of a task before its first row."""

    document_types: ClassVar[tuple[DocumentType, ...]]
    needs_model: ClassVar[bool] = False
    """Whether `draft` asks a model, through `context.ask`."""
    multilingual: ClassVar[bool] = False
    """Whether its wording is in the files of `templates/languages/`, so that it follows the config's `language`."""
    asks_users_questions: ClassVar[bool] = False
    """Whether it asks the questions that came with the corpus. The plan then deals them out, as `RowSpec.asks`."""

    @classmethod
    def is_on_prose(cls) -> bool:
        """Return whether it draws on prose, and on other text only for want of that."""
        return cls.document_types == ("prose",)

    def check_lengths(self, corpus: Corpus, side: Side, lengths: Sequence[int]) -> list[str]:
        """Return notes on a split's increasing `lengths` before a run. Raise `InputError` if some cannot be filled."""
        return []

    def count_questions(self, corpus: Corpus, side: Side, length: int) -> int | None:
        """Return about how many distinct questions a side holds for rows of `length`, or None if they do not run out.

        `preview` and `init` show it, and `generate` says before it starts if a split has more rows than that.
        """
        return None

    def check_options(self, words: Phrasebook, longest: int) -> list[str]:
        """Return notes on options that a split's share of the wording, or a limit, cannot meet in its longest rows."""
        return []

    def expected_requests(self, room: int) -> tuple[int, int]:
        """Return about how many requests, and how many prompt tokens, drafting a row sends to the model."""
        return 1, room


class VerificationHooks:
    """What `verify` asks of a task besides its answers and shortcuts."""

    name: ClassVar[str]
    kind: ClassVar[str]
    finds_words: ClassVar[bool] = False
    """Whether finding the question's words is the task. The audit then does not judge the solvers that do so."""
    needs_evidence: ClassVar[bool] = False
    """Whether `verify` fails an answer that comes with no evidence. Evidence that is given is always checked."""

    @classmethod
    def cheap_answers(cls, prompt: Prompt) -> Mapping[str, Any]:
        """Return the whole answers of further cheating solvers, by name. The audit scores each as a reply."""
        return {}

    @classmethod
    def follow_steps(cls, prompt: Prompt, working: str) -> Any:
        """Return the answer that the numbered steps of a worked answer lead to. `verify` compares it with the gold.

        Raise `Unsolvable` where a step does not follow from those before it.
        """
        raise NotImplementedError

    @classmethod
    def prompt_parser(cls, groups: Groups) -> Callable[[Prompt], Prompt]:
        """Return a function that prepares each prompt once, before `derive` and `shortcuts` see it."""
        return lambda prompt: prompt

    @classmethod
    def proof_caveat(cls, difficulty: Mapping[str, Any]) -> str | None:
        """Return what weakens the proof of a question, if anything does. `verify` and the card repeat it."""
        return None

    @classmethod
    def check_reference(cls, prompt: Prompt, answer: Any, evidence: Sequence[tuple[int, int]]) -> list[str]:
        """Return what is wrong with a gold that is a person's, given where its evidence lies in the prompt's `body`.

        By default, such evidence must be whole documents.
        """
        # A document may itself hold a line that looks like a header, so starts and ends are matched apart.
        starts, ends = {d.start for d in prompt.documents}, {d.start + len(d.text) for d in prompt.documents}
        whole = evidence and all(start in starts and end in ends for start, end in evidence)
        return [] if whole else ["its evidence is not a set of whole documents"]

    @classmethod
    def audit_group(cls, difficulty: Mapping[str, Any]) -> str | None:
        """Return the line of the shortcut audit that a question counts under, or None to leave it out."""
        return cls.name

    @classmethod
    def is_lookup(cls, difficulty: Mapping[str, Any]) -> bool:
        """Return whether matching a question's words is all it takes. The audit's solvers then may not use them."""
        return cls.kind == "retrieval"

    @classmethod
    def question_key(cls, prompt: Prompt, answer: Any) -> str:
        """Return text that is equal for questions that repeat each other. `verify` warns if many do."""
        return f"{prompt.question} {answer}"

    @classmethod
    def audit_subject(cls, prompt: Prompt, part: int) -> str | None:
        """Return what a question, or its gap `part`, is about, if many rows ask about it.

        The audit's ranker is then tested only on subjects that it was not fitted to.
        """
        return None

    @classmethod
    def records(cls, prompt: Prompt) -> dict[str, set[ShownRecord]] | None:
        """Return the records of a prompt's tables by title, for `verify` to compare in place of their wording."""
        return None
