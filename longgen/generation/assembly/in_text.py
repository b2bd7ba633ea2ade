"""Plain text with questions and their answers in it, between its sections or at its end."""

from itertools import groupby
from operator import attrgetter
from random import Random

from longgen.core.errors import InputError
from longgen.core.sampling import pick
from longgen.generation.assembly.follow_ups import as_follow_up, standing_rules, without_repeats
from longgen.generation.assembly.interleaver import Interleaved, Interleaver, PlacedQuestion
from longgen.generation.assembly.splice import Splice
from longgen.generation.assembly.stops import plan_stops
from longgen.generation.assembly.written import Written
from longgen.tasks.base.layout import Layout

_STOPS_BEFORE_THE_END = (0, 1, 2, 3)
_FAR = 0.2
_RULE = "---"


class QuestionsInText(Interleaver):
    """Makes one text, in one of the wording's styles."""

    kind = "in_text"

    def opening(self, intro: str, rng: Random) -> str:
        return intro * self.tools.keeps_intro

    def tokens(self, reserve: int) -> int:
        standing = standing_rules(self.tools.groups, self.trials)
        asked = [as_follow_up(self.tools.groups, written, None, list(standing))[0] for written in self.trials]
        return self.count_with_frames([*standing.values(), *asked, *(written.reply for written in self.trials)])

    def _label(self, group: str, style: float, number: int) -> str:
        """Return a style's phrasing in one of the groups that list the styles in the same order."""
        choices = self.tools.groups.phrasings_within(group, ["number"])
        return choices[int(style * len(choices))].pattern.format(number=number)

    def place(self, each: list[Written], layout: Layout, splice: Splice, rng: Random) -> Interleaved:
        if len(layout.messages) > 1:
            raise InputError("A task whose context is a chat cannot be written as plain text. Remove its 'in_text'.")
        groups, answers, (message, end) = self.tools.groups, [own.answers[0] for own in each], splice.end
        style, most = rng.random(), pick(rng, _STOPS_BEFORE_THE_END)
        runs = plan_stops(answers, layout, self.draft.breaks, end, rng, most, _FAR)
        in_turn = iter(without_repeats(groups, [each[n] for run in runs for n in run.numbers], layout))
        placed, standing = list[PlacedQuestion](), dict[str, str]()
        for stop, together in groupby(runs, attrgetter("stop")):
            here = [next(in_turn) for run in together for _ in run.numbers]
            new = {rule: once for rule, once in standing_rules(groups, here).items() if rule not in standing}
            standing |= new
            splice.copy_to((message, stop))
            for text in filter(None, [_RULE, self._label("in_text_heading", style, 0), " ".join(new.values())]):
                splice.paragraph(text)
            for written, earlier in zip(here, [None, *here], strict=False):
                text, refers = as_follow_up(groups, written, earlier, list(standing))
                splice.paragraph(self._label("in_text_question", style, len(placed) + 1) + " ")
                asked = splice.append(text)
                gap = "\n" if written.reply.startswith("- ") else " "
                splice.paragraph(self._label("in_text_answer", style, len(placed) + 1) + gap)
                placed.append(PlacedQuestion(written, asked, splice.append(written.reply), refers))
            if stop < end:
                splice.paragraph(_RULE)
        return Interleaved(self.kind, self.draft.intro, splice, placed, answers)
