"""Writes a row's questions and its completion for `format.answer: prose` and `json`."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Any, ClassVar

from longgen.generation.assembly.prose_answer import write_prose
from longgen.generation.assembly.questions import QuestionWriter
from longgen.generation.assembly.written import Answered, Written
from longgen.scoring.json_answers import STEPS, answer_keys, write_json
from longgen.scoring.prose_claims import ReadingPatterns
from longgen.tasks.base.layout import Layout
from longgen.tasks.base.markers import GAP
from longgen.tasks.base.prose import without_bold
from longgen.tasks.base.task import Task
from longgen.wording.groups import Groups

_SENTENCE_GAP = re.compile(r"(?<=[.!?])(?<!\.\.)\s+(?=[A-Z])|(?<=。)")
_LONGEST_ASKED = 1000


class _PlainQuestionWriter(QuestionWriter):
    """What both formats share: a prompt that says nothing of an `Answer:` line or of separators."""

    answer_format: ClassVar[str]

    def __init__(self, task: type[Task[Any]], groups: Groups, *, worked: bool, thinks: bool, cite: bool) -> None:
        super().__init__(task, groups, worked=worked, thinks=thinks, cite=cite)
        self._reworded = lru_cache(maxsize=256)(self._reword)

    def _instructions(self, answers: Sequence[Answered]) -> list[str]:
        """Return what each question's instruction says about the answer itself."""
        return [
            question.prose_instruction
            or self._reworded(str(question.instruction), kind.locale.none, kind.in_bullets, kind.locale.answer_label)
            for question, kind, *_ in answers
        ]

    def _replacements(self, nothing: str, in_bullets: bool) -> Iterator[tuple[str, str]]:
        """Yield each text that says how to write a line, with what is said instead."""
        groups = self._groups
        for name in groups.names():
            instead = next(
                filter(groups.file_of, [f"instead_of_{name}_in_{self.answer_format}", f"instead_of_{name}"]), None
            )
            if instead or (name.startswith("give_") and not (in_bullets and self.answer_format == "prose")):
                for text in groups.texts(name):
                    if set((phrasing := groups.parse(name, text)).slots) <= {"nothing"}:
                        yield phrasing.pattern.format(nothing=nothing), self._fixed(instead) if instead else ""

    def _reword(self, instruction: str, nothing: str, in_bullets: bool, label: str) -> str:
        for text, instead in sorted(self._replacements(nothing, in_bullets), key=lambda pair: -len(pair[0])):
            instruction = instruction.replace(text, instead)
        sentences = map(str.strip, _SENTENCE_GAP.split(instruction))
        return " ".join(one for one in sentences if one and f"{label}:" not in one and "semicolon" not in one)

    def _for_scoring(self, answered: Answered, **more: object) -> Answered:
        """Return a question whose `scoring` settings say how to read a reply to it."""
        kind = answered.answer_type
        settings = {"answer_format": self.answer_format, **({} if kind.one_line else {"lines": True}), **more}
        return answered._replace(answer_type=type(kind)({**kind.scoring, **settings}))


class ProseQuestionWriter(_PlainQuestionWriter):
    """Writes completions in prose."""

    answer_format = "prose"
    sources_come_first = False

    @cached_property
    def _patterns(self) -> dict[str, Any]:
        """The `scoring` settings for reading the language, unless it is English."""
        own = {name: f"reads_as_{name}" for name in ReadingPatterns.names()}
        patterns = {name: self._groups.texts(group)[0] for name, group in own.items() if self._groups.file_of(group)}
        return {"patterns": patterns} if patterns else {}

    def _complete(self, answers: list[Answered], closing: str | None, layout: Layout) -> Written:
        several, instructions = len(answers) > 1, self._instructions(answers)
        # A summary is the whole reply, so it has no steps.
        has_steps = [self._worked and answered.answer_type.closing is not None for answered in answers]
        workings = [
            without_bold(self._working(one, layout)) if wanted else ""
            for one, wanted in zip(answers, has_steps, strict=True)
        ]
        # Steps in the reply have given the reasons already.
        texts = [
            write_prose(self._groups, answered, layout, with_reasons=self.thinks or not steps)
            for answered, steps in zip(answers, workings, strict=True)
        ]
        answer = GAP.join(f"{n}. {text}" for n, text in enumerate(texts, 1)) if several else texts[0]
        reply = answer
        if self.thinks:
            reply = GAP.join(filter(None, [self._joined(workings), answer]))  # only its length is used
        elif any(workings):
            reply = self._joined([GAP.join(filter(None, both)) for both in zip(workings, texts, strict=True)])
        ending = " ".join(
            map(self._fixed, ["prose_numbered"] * several + ["prose_worked"] * (any(has_steps) and not self.thinks))
        )
        asked, spans = self._ask_with(answers, instructions, ending)
        scored = [
            self._for_scoring(one, asked=f"{one.question.text} {how}".strip()[:_LONGEST_ASKED], **self._patterns)
            for one, how in zip(answers, instructions, strict=True)
        ]
        return Written(asked, spans, scored, reply, self._joined(workings), answer, "", needs_layout=True)


class JsonQuestionWriter(_PlainQuestionWriter):
    """Writes completions that are one JSON object."""

    answer_format = "json"

    def _complete(self, answers: list[Answered], closing: str | None, layout: Layout) -> Written:
        working = self._joined([self._working(answered, layout) for answered in answers]) if self._worked else ""
        golds = [(answered.answer_type, answered.answer) for answered in answers]
        fields = [f'"{key}": {kind.json_shape}' for key, (kind, _) in zip(answer_keys(len(golds)), golds, strict=True)]
        has_steps = self._worked and not self.thinks
        shape = ", ".join([*[f'"{STEPS}": [<text>, ...]'] * has_steps, *fields])
        shape = re.sub(r"<(text|number|document)>", lambda word: f"<{self._fixed(f'json_{word[1]}')}>", shape)
        ending = " ".join(
            [self._fixed("json_closing", shape=f"{{{shape}}}"), *[self._fixed("json_worked")] * has_steps]
        )
        asked, spans = self._ask_with(answers, self._instructions(answers), ending)
        answer = write_json(golds)
        steps = list(filter(None, working.split("\n")))
        reply = write_json(golds, steps) if has_steps else GAP.join(filter(None, [working, answer]))
        needs_layout = self._worked or any(callable(answered.question.answer) for answered in answers)
        return Written(asked, spans, list(map(self._for_scoring, answers)), reply, working, answer, "", needs_layout)
