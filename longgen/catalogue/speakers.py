"""`speakers`: who said what in one real transcript, chat or mail thread, among others with the same labels."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from types import ModuleType
from typing import ClassVar, Literal

import regex
from pydantic import Field

from longgen.core.documents import Passage
from longgen.core.sampling import shuffled
from longgen.core.segments import Segment, find_turns
from longgen.drafting.blocks import Evidence
from longgen.drafting.context import Context
from longgen.drafting.draft import Question
from longgen.families.real_text.excerpts import Excerpt, part_of
from longgen.families.real_text.material import Asked, Material, evenly
from longgen.families.real_text.proofs import speakers as speakers_proof
from longgen.families.real_text.task import RealTextOptions, RealTextTask, instruction
from longgen.families.real_text.terms import find_names, find_nouns
from longgen.scoring.values import words

SpeakersForm = Literal["first_speaker", "last_speaker", "top_speaker", "all_speakers", "next_speaker", "last_turn"]
_PARTS = 4
_SMALLEST_PART = 200
_LARGEST_TRANSCRIPT = 12_000
_LONGEST_LABEL = 200
_SHORT_TURN, _LONG_TURN = 5, 12
"""A turn with at most the first, or at least the second, is under or over eight words however words are counted."""
_NOT_SPOKEN = regex.compile(r"""[{}\[\]<>"“”*_`|\n]|(?<!\S)[b-zB-HJ-Z](?!\S)""")
_SURE_WORD = regex.compile(r"(?<!\S)\p{L}{3,}(?![^\s,.?!])")
_QUOTED_WORDS = range(8, 41)


class SpeakersOptions(RealTextOptions):
    """The options of `speakers`."""

    forms: list[SpeakersForm] = Field(
        ["first_speaker", "all_speakers", "last_speaker", "next_speaker", "top_speaker", "last_turn"], min_length=1
    )
    """Who used a word first, last or most; all who did; who spoke after a remark; or one's last turn with a word."""


@dataclass(frozen=True, slots=True, eq=False)
class _Turn:
    part: Excerpt
    segment: Segment
    speaker: str
    speech: str

    def evidence(self, note: str = "") -> Evidence:
        return self.part.block.span(self.segment.start, self.segment.end, note)


class _Transcript:
    """An excerpt of one conversation, cut between turns into parts that will lie apart in the row."""

    def __init__(self, passage: Passage, segments: Sequence[Segment], material: Material) -> None:
        assert passage.tokens is not None
        self.title, self._material = passage.title, material
        count = max(min(_PARTS, int(passage.tokens[-1]) // _SMALLEST_PART), 1)
        size = (segments[-1].end - segments[0].start) / count
        self.parts: list[Excerpt] = []
        self.turns: list[_Turn] = []
        for _, group in groupby(segments, lambda own: (own.start - segments[0].start) // size):
            own = list(group)
            self.parts.append(part := Excerpt(part_of(passage, own[0].start, own[-1].end)))
            for turn in own:
                moved = replace(turn, start=turn.start - own[0].start, end=turn.end - own[0].start)
                speech = regex.split(r": ?|：", part.text[moved.start : moved.end], maxsplit=1)[1].strip()
                # A label may give the speaker's role in brackets, the first time only.
                self.turns.append(_Turn(part, moved, (turn.speaker or "").partition(" (")[0], speech))
        self.speakers = list(dict.fromkeys(turn.speaker for turn in self.turns))

    @cached_property
    def uses(self) -> dict[str, list[_Turn]]:
        """For each noun or name on whose uses all readers would agree, the turns that have it."""
        language, labels = self._material.language, " ".join(turn.segment.speaker or "" for turn in self.turns)
        found = (find_nouns(part.text, language) + find_names(part.text, language) for part in self.parts)
        turns = {part: [turn for turn in self.turns if turn.part is part] for part in self.parts}
        starts = {part: [turn.segment.start for turn in own] for part, own in turns.items()}
        uses = {}
        for word in dict.fromkeys(word.lower() for own in found for _, word in own if " " not in word):
            term = self._material.term(word, any_case=True)
            places = [(part, term.uses(part)) for part in self.parts]
            sure, doubtful = (
                list(
                    dict.fromkeys(
                        turns[part][bisect_right(starts[part], at) - 1] for part, own in places for at in own[n]
                    )
                )
                for n in (0, 1)
            )
            quotes_mail = any(regex.search(r"^\s*>", turn.speech, regex.MULTILINE) for turn in sure)
            if len(sure) > 1 and set(doubtful) <= set(sure) and not quotes_mail and not term.is_in_title(labels):
                uses[word] = sure
        return uses


def _clear_turns(passage: Passage) -> list[Segment]:
    """Return a passage's whole turns, or none if a reader could doubt who speaks any line."""
    turns = find_turns(passage.text)
    later_lines = (line for turn in turns for line in passage.text[turn.start : turn.end].split("\n")[1:])
    if any(regex.search(r":(?: |$)|：", line[:_LONGEST_LABEL]) for line in later_lines):
        return []
    return [] if any(";" in (turn.speaker or "") for turn in turns) else turns


class _Conversations(Material):
    """Several transcripts, whose parts are dealt through the row in turn."""

    def __init__(self, context: Context, budget: int) -> None:
        super().__init__(context, budget)
        self.transcripts: list[_Transcript] = []
        left, size = budget, min(budget // 2, _LARGEST_TRANSCRIPT)
        for number in self.unused():
            if left < _SMALLEST_PART:
                break
            passage = self.stage.excerpt(number, min(size, left) * 9 // 10)
            turns = _clear_turns(passage) if self.can_show(passage) else []
            if not self.stage.corpus.passage(number).text.endswith(passage.text):
                turns = turns[:-1]  # it may have been cut short
            if len(turns) > 2 and all(passage.title != own.title for own in self.transcripts):
                transcript = _Transcript(passage, turns, self)
                if (left := left - sum(self.cost(part.passage) for part in transcript.parts)) >= 0:
                    self.transcripts.append(transcript)
        placed = [
            ((n + self.rng.random()) / len(own.parts), part)
            for own in self.transcripts
            for n, part in enumerate(own.parts)
        ]
        self.shared = [part for _, part in sorted(placed, key=lambda own: own[0])]


def _gold(form: str, turns: Sequence[_Turn]) -> tuple[str, ...] | None:
    """Return the speakers that answer a question on a word, or None if it is not worth asking."""
    counts = Counter(turn.speaker for turn in turns)
    if len(counts) < 2:
        return None
    if form == "top_speaker":
        (top, most), (_, second) = counts.most_common(2)
        return (top,) if most > second else None
    return tuple(counts) if form == "all_speakers" else (turns[0 if form == "first_speaker" else -1].speaker,)


def _on_a_word(material: _Conversations, transcript: _Transcript, form: str, wanted: int) -> Iterator[Asked]:
    """Words in fewer turns are taken only if those in more leave some speakers out as the answer."""
    context, speakers = material.context, len(transcript.speakers)
    for fewest in range(wanted, 1, -1):
        by_gold = defaultdict(list)
        for word, turns in transcript.uses.items():
            if fewest <= len(turns) <= 3 * wanted and (gold := _gold(form, turns)):
                by_gold[gold[0]].append((word, gold))
        for word, gold in evenly(material.rng, by_gold, speakers):
            turns = transcript.uses[word]
            evidence = [turn.evidence(context.note("note_says", speaker=turn.speaker, term=word)) for turn in turns]
            asking = context.say(f"ask_{form}", title=transcript.title, term=word)
            several = form == "all_speakers"
            rules = instruction(context, "rule_parts", "give_speakers" if several else "give_speaker")
            question = Question(
                asking, list(gold) if several else gold[0], "sequence" if several else "text", evidence, rules
            )
            yield Asked(question, [(transcript.title, word)])


def _is_quotable(turn: _Turn) -> bool:
    return (
        len(_SURE_WORD.findall(turn.speech)) > 5
        and len(turn.speech.split()) in _QUOTED_WORDS
        and not _NOT_SPOKEN.search(turn.speech)
    )


def _next_speaker(material: _Conversations, transcript: _Transcript) -> Iterator[Asked]:
    """The answer is the speaker just before or just after the remark only as often as chance would have it."""
    context, rng, turns, speakers = material.context, material.rng, transcript.turns, len(transcript.speakers)
    wanted = (rng.random() < 1 / speakers, rng.random() < 1 / speakers)
    by_gold = defaultdict(list)
    for n, remark in enumerate(turns[:-1]):
        if n and _is_quotable(remark):
            end = next((k for k in range(n + 1, len(turns)) if len(words(turns[k].speech)) > _SHORT_TURN), n)
            gold = turns[end].speaker
            long = end > n and len(_SURE_WORD.findall(turns[end].speech)) >= _LONG_TURN
            if long and (gold == turns[n - 1].speaker, gold == turns[n + 1].speaker) == wanted:
                by_gold[gold].append((n, end))
    for n, end in evenly(rng, by_gold, speakers):
        if material.count_flat(quoted := " ".join(turns[n].speech.split())) == 1:
            asking = context.say("ask_next_speaker", title=transcript.title, text=quoted)
            evidence = [turn.evidence() for turn in turns[n : end + 1]]
            question = Question(
                asking, turns[end].speaker, "text", evidence, instruction(context, "rule_parts", "give_speaker")
            )
            question.conclusion = context.note("note_next", speaker=turns[end].speaker)
            yield Asked(question, [turns[n]])


def _last_turn(material: _Conversations, transcript: _Transcript, wanted: int) -> Iterator[Asked]:
    """The speaker has used the word before, and someone else uses it later, so both conditions matter."""
    context, found = material.context, []
    for word, turns in transcript.uses.items():
        for speaker in dict.fromkeys(turn.speaker for turn in turns):
            own = [turn for turn in turns if turn.speaker == speaker]
            if len(own) > 1 and own[-1] is not turns[-1] and _is_quotable(own[-1]):
                found.append((abs(len(own) - wanted) + wanted * material.rng.random(), word, own))
    for _, word, own in sorted(found, key=lambda option: option[0]):
        speaker, answer = own[0].speaker, " ".join(own[-1].speech.split())
        evidence = [turn.evidence(context.note("note_says", speaker=speaker, term=word)) for turn in own]
        asking = context.say("ask_last_turn", title=transcript.title, speaker=speaker, term=word)
        question = Question(asking, answer, "quotation", evidence, instruction(context, "rule_parts", "give_sentence"))
        yield Asked(question, [(transcript.title, word), own[-1]], [answer])


class Speakers(RealTextTask[SpeakersOptions, _Conversations]):
    """Track who says what in a real transcript, chat or mail thread that is spread among others."""

    name = "speakers"
    kind = "synthesis"
    options_type = SpeakersOptions
    needs = 'transcripts, chats or threads with several speakers, whose turns start with "Name: " (see thread_field)'
    proof: ClassVar[ModuleType] = speakers_proof
    finds_words = True

    def gather(self, context: Context, budget: int) -> _Conversations:
        return _Conversations(context, budget)

    def forms(self, material: _Conversations) -> Sequence[str]:
        return self.options.forms if material.transcripts else []

    def propose(self, material: _Conversations, form: str) -> Iterator[Asked]:
        wanted = self.wanted(material.context)
        for transcript in shuffled(material.rng, [own for own in material.transcripts if len(own.speakers) > 1]):
            if form == "next_speaker":
                proposals = _next_speaker(material, transcript)
            elif form == "last_turn":
                proposals = _last_turn(material, transcript, wanted)
            else:
                proposals = _on_a_word(material, transcript, form, wanted)
            yield from (replace(own, titles=[transcript.title]) for own in proposals)
