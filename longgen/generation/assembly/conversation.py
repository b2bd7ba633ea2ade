"""`format.turns`: each question is a turn, and the documents arrive before the turns that need them."""

from itertools import islice
from random import Random

from longgen.generation.assembly.follow_ups import as_follow_up, standing_rules, without_repeats
from longgen.generation.assembly.interleaver import Interleaved, Interleaver, PlacedQuestion
from longgen.generation.assembly.splice import Splice
from longgen.generation.assembly.stops import QuestionRun, plan_stops
from longgen.generation.assembly.written import Written
from longgen.tasks.base.layout import Layout

_QUESTIONS_TO_AN_ARRIVAL, _MOST_ARRIVALS = 3, 3
_WITH_A_LEAD_IN = 0.3


class Conversation(Interleaver):
    """Makes a chat whose last turn is the row's question, and whose earlier turns are its history."""

    kind = "turns"

    def opening(self, intro: str, rng: Random) -> str:
        opening = intro if self.tools.keeps_intro else self.say(rng, "chat_opening")
        return " ".join([opening, *standing_rules(self.tools.groups, self.trials).values()])

    def _reply(self, written: Written) -> str:
        """A chat template drops the reasoning of earlier turns."""
        return written.answer if self.tools.writer.thinks else written.reply

    def tokens(self, reserve: int) -> int:
        groups, standing = self.tools.groups, list(standing_rules(self.tools.groups, self.trials))
        asked = [as_follow_up(groups, written, None, standing)[0] for written in self.trials]
        return self.count_with_frames([*asked, *map(self._reply, self.trials[: -1 if reserve else None])])

    def _lead_in(self, run: QuestionRun, earlier: QuestionRun | None, arrived: int, rng: Random) -> str:
        """Return what opens a turn's question. `arrived` is where the text starts that came last."""
        luck, words = rng.random(), Random(rng.random())
        if not earlier or run.document == earlier.document:
            return ""
        if run.earliest <= arrived:
            return self.say(words, "going_back")
        return self.say(words, "next_question") if luck < _WITH_A_LEAD_IN and run.stop == earlier.stop else ""

    def place(self, each: list[Written], layout: Layout, splice: Splice, rng: Random) -> Interleaved:
        groups, answers, (message, end) = self.tools.groups, [own.answers[0] for own in each], splice.end
        most = min(max(len(each) // _QUESTIONS_TO_AN_ARRIVAL, 1), _MOST_ARRIVALS)
        runs = plan_stops(answers, layout, self.draft.breaks, end, rng, most, 0)
        in_turn = iter(without_repeats(groups, [each[n] for run in runs for n in run.numbers], layout))
        standing, placed, arrived = list(standing_rules(groups, self.trials)), list[PlacedQuestion](), -1
        for run, earlier in zip(runs, [None, *runs], strict=False):
            is_repeated = answers[run.numbers[0]].question.is_repeated
            if brings_text := not earlier or run.stop > earlier.stop:
                if earlier:
                    arrived, group = earlier.stop, "more_documents" if earlier.stop in layout.ends else "more_text"
                    splice.append(self.say(rng, "more_revisions" if is_repeated else group))
                splice.copy_to((message, run.stop))
                if not splice.is_blank:
                    splice.paragraph(self.tools.markers.end)
            lead = self.say(rng, "once_more") if is_repeated else self._lead_in(run, earlier, arrived, rng)
            for written in islice(in_turn, len(run.numbers)):
                text, refers = as_follow_up(groups, written, None if brings_text else placed[-1].written, standing)
                text, lead, brings_text = f"{lead} {text}".strip(), "", False
                placed.append(question := PlacedQuestion(written, refers=refers))
                if len(placed) < len(each):
                    question.asked = splice.paragraph(text)
                    splice.start("assistant")
                    question.reply = splice.append(self._reply(written))
                    splice.start("user")
        last = written._replace(asked=text, spans=[(0, len(text))])
        return Interleaved(self.kind, self.draft.intro, splice, placed, answers, last)
