"""`speakers`: who said what in one real transcript, chat or mail thread, among others with the same labels."""

import math
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import groupby
from types import ModuleType
from typing import ClassVar, Literal, TypeVar

import regex
from pydantic import Field

from longgen.core.documents import Passage
from longgen.core.sampling import shuffled
from longgen.core.segments import Segment, find_turns
from longgen.index.names import find_names, find_nouns
from longgen.scoring.values import words
from longgen.tasks.base.blocks import Evidence
from longgen.tasks.base.context import Context
from longgen.tasks.base.draft import Question
from longgen.tasks.base.prompt import Prompt
from longgen.tasks.prose import speakers_proof
from longgen.tasks.real_text.balance import at_chance, evenly
from longgen.tasks.real_text.excerpts import Excerpt, part_of
from longgen.tasks.real_text.material import Material, QuestionProposal, deal
from longgen.tasks.real_text.proof_tools import question_of
from longgen.tasks.real_text.task import RealTextOptions, RealTextTask, instruction

SpeakersForm = Literal["first_speaker", "last_speaker", "top_speaker", "all_speakers", "next_speaker", "last_turn"]
Answer = TypeVar("Answer")
_PARTS = 4
_LIKELY_GOLDS_DROPPED = 0.6
_COMMON_IN_SPEECH = 0.12
_QUOTED_MAIL = regex.compile(r"^\s*>", regex.MULTILINE)
_AFTER_LABEL = regex.compile(r": ?|：")
_LIKE_A_LABEL = regex.compile(r":(?: |$)|：")
_SMALLEST_PART = 200
_LARGEST_TRANSCRIPT = 12_000
_LONGEST_LABEL = 200
_SHORT_TURN, _LONG_TURN = 5, 12
"""A turn with at most the first, or at least the second, is under or over eight words however words are counted."""
_NOT_SPOKEN = regex.compile(r"""[{}\[\]<>"“”*_`|\n]|(?<!\S)[b-zB-HJ-Z](?!\S)""")
_SURE_WORD = regex.compile(r"(?<!\S)\p{L}{3,}(?![^\s,.?!])")
_QUOTED_WORDS = range(6, 61)


class SpeakersOptions(RealTextOptions):
    """The options of `speakers`."""

    forms: list[SpeakersForm] = Field(
        ["first_speaker", "all_speakers", "last_speaker", "next_speaker", "top_speaker", "last_turn"], min_length=1
    )
    """Who used a word first, last or most; all who did; who spoke after a remark; or one's last turn with a word."""


@dataclass(frozen=True, slots=True, eq=False)
class _Turn:
    number: int
    part: Excerpt
    segment: Segment
    speaker: str
    speech: str

    def evidence(self, note: str = "") -> Evidence:
        return self.part.block.span(self.segment.start, self.segment.end, note)


@dataclass(frozen=True, slots=True)
class _Word:
    """A word, the turns that have it, in order, and the other turns that have something like it."""

    text: str
    turns: Sequence[_Turn]
    doubtful: Collection[_Turn]

    def agreed(self, answer: Callable[[Sequence[_Turn]], Answer]) -> Answer | None:
        """Return the answer that the word's turns give, unless counting any doubtful ones could change it."""
        found = answer(self.turns)
        speakers = {turn.speaker for turn in self.doubtful}
        extras = [[turn] for turn in self.doubtful] + [
            [t for t in self.doubtful if t.speaker == own] for own in speakers
        ]
        readings = (sorted([*self.turns, *extra], key=lambda turn: turn.number) for extra in extras)
        return found if all(answer(reading) == found for reading in readings) else None


class _Transcript:
    """An excerpt of one conversation, cut between turns into parts that will lie apart in the row."""

    def __init__(self, number: int, passage: Passage, segments: Sequence[Segment], material: Material) -> None:
        assert passage.tokens is not None
        self.title, self._number, self._material = passage.title, number, material
        count = max(min(_PARTS, int(passage.tokens[-1]) // _SMALLEST_PART), 1)
        size = (segments[-1].end - segments[0].start) / count
        self.size = len(passage.text)
        self.parts: list[Excerpt] = []
        self.turns: list[_Turn] = []
        for _, group in groupby(segments, lambda own: (own.start - segments[0].start) // size):
            own = list(group)
            self.parts.append(part := Excerpt(part_of(passage, own[0].start, own[-1].end)))
            for turn in own:
                moved = Segment(turn.type, turn.start - own[0].start, turn.end - own[0].start, turn.speaker)
                speech = _AFTER_LABEL.split(part.text[moved.start : moved.end], maxsplit=1)[1].strip()
                # A label may give the speaker's role in brackets, the first time only.
                self.turns.append(_Turn(len(self.turns), part, moved, (turn.speaker or "").partition(" (")[0], speech))
        self._by_part = {part: list(own) for part, own in groupby(self.turns, lambda turn: turn.part)}
        self.speakers = list(dict.fromkeys(turn.speaker for turn in self.turns))

    @cached_property
    def words(self) -> list[_Word]:
        """The nouns and names that several turns have."""
        material, labels = self._material, " ".join(turn.segment.speaker or "" for turn in self.turns)
        text = material.stage.excerpt(self._number, _LARGEST_TRANSCRIPT).text  # more text shows more words as nouns
        found = find_nouns(text, material.language) + find_names(text, material.language)
        usable = []
        # One use after an article may be an adjective's. A word that is both a noun and a name is spelt as the noun.
        attested = (word for word, count in Counter(word for _, word in found).items() if count > 1 and " " not in word)
        for word in {word.lower(): word for word in reversed(list(attested))}.values():
            term = material.term(word, any_case=word.islower())
            uses = [(part, term.uses(part)) for part in self.parts]
            sure = list(dict.fromkeys(self._turn_at(part, at) for part, own in uses for at in own.sure))
            if len(sure) < 2 or term.is_in_title(labels) or any(_QUOTED_MAIL.search(turn.speech) for turn in sure):
                continue
            if not material.is_overused(word, _COMMON_IN_SPEECH):
                doubtful = {self._turn_at(part, at) for part, own in uses for at in own.doubtful}
                usable.append(_Word(word, sure, doubtful.difference(sure)))
        return usable

    def _turn_at(self, part: Excerpt, offset: int) -> _Turn:
        turns = self._by_part[part]
        return turns[bisect_right(turns, offset, key=lambda turn: turn.segment.start) - 1]


def _clear_turns(passage: Passage) -> list[Segment]:
    """Return a passage's whole turns, or none if a reader could doubt who speaks any line."""
    turns = find_turns(passage.text)
    later_lines = (line for turn in turns for line in passage.text[turn.start : turn.end].split("\n")[1:])
    if any(_LIKE_A_LABEL.search(line[:_LONGEST_LABEL]) for line in later_lines):
        return []
    return [] if any(";" in (turn.speaker or "") for turn in turns) else turns


class _Conversations(Material):
    """Several transcripts, whose parts are dealt through the row in turn."""

    def __init__(self, context: Context, budget: int) -> None:
        super().__init__(context, budget)
        self.transcripts: list[_Transcript] = []
        left, size = budget, min(3 * budget // 4, _LARGEST_TRANSCRIPT)
        for number in self.unused():
            if left < _SMALLEST_PART:
                break
            passage = self.stage.excerpt(number, min(size, left) * 9 // 10)
            turns = _clear_turns(passage) if self.can_show(passage) else []
            if not self.stage.corpus.passage(number).text.endswith(passage.text):
                turns = turns[:-1]  # it may have been cut short
            if len(turns) > 2 and all(passage.title != own.title for own in self.transcripts):
                transcript = _Transcript(number, passage, turns, self)
                if (left := left - sum(self.cost(part.passage) for part in transcript.parts)) >= 0:
                    self.transcripts.append(transcript)
        self.shared = deal(self.rng, [own.parts for own in self.transcripts])


def _reach(turns: Sequence[_Turn], wanted: int) -> float:
    """Rate some evidence by how near it comes to `wanted` turns, and by how many parts it lies in."""
    return 1.5 * len({turn.part for turn in turns}) - 3 * abs(math.log(len(turns) / wanted))


def _is_enough(turns: Sequence[_Turn], wanted: int, redraws: int) -> bool:
    """Return whether some evidence is near `wanted` turns and far enough apart. Later draws settle for less."""
    fewest = wanted * 2 // 3 - redraws // 2
    return len(turns) >= fewest and len({turn.part for turn in turns}) >= min(fewest, _PARTS - 1)


def _gold(form: str, turns: Sequence[_Turn]) -> tuple[str, ...] | None:
    """Return the speakers that answer a question on a word, or None if it is not worth asking."""
    counts = Counter(turn.speaker for turn in turns)
    if len(counts) < 2:
        return None
    if form == "top_speaker":
        (top, most), (_, second) = counts.most_common(2)
        return (top,) if most > second else None
    return tuple(counts) if form == "all_speakers" else (turns[0 if form == "first_speaker" else -1].speaker,)


def _on_a_word(material: _Conversations, transcript: _Transcript, form: str, wanted: int) -> Iterator[QuestionProposal]:
    """The gold is drawn first. Of the words that give it, those in more turns and more parts are preferred."""
    context, by_gold = material.context, defaultdict(list)
    ((most_talkative, _),) = Counter(turn.speaker for turn in transcript.turns).most_common(1)
    for word in transcript.words:
        suits = len(word.turns) <= 4 * wanted and _is_enough(word.turns, wanted, context.redraws)
        gold = (word.agreed(partial(_gold, form)) if suits else None) or ()
        # Those who speak most are likelier to have used any word.
        likely = 1 < len(gold) < len(transcript.speakers) and gold[-1] == most_talkative
        if gold and not (likely and material.rng.random() < _LIKELY_GOLDS_DROPPED):
            by_gold[gold[0]].append((word, gold))

    def merit(option: tuple[_Word, tuple[str, ...]]) -> float:
        return _reach(option[0].turns, wanted) + len(option[1]) / 2

    for word, gold in evenly(material.rng, by_gold, len(transcript.speakers), merit):
        several, notes = form == "all_speakers", partial(context.note, "note_says", term=word.text)
        evidence = [turn.evidence(notes(speaker=turn.speaker)) for turn in word.turns]
        asking = context.say(f"ask_{form}", title=transcript.title, term=word.text)
        rules = instruction(context, "give_speakers" if several else "give_speaker", "rule_parts")
        question = Question(
            asking, list(gold) if several else gold[0], "speakers" if several else "speaker", evidence, rules
        )
        yield QuestionProposal(question, [(transcript.title, word.text)])


def _is_quotable(turn: _Turn) -> bool:
    return (
        len(_SURE_WORD.findall(turn.speech)) > 3
        and len(turn.speech.split()) in _QUOTED_WORDS
        and not _NOT_SPOKEN.search(turn.speech)
    )


def _next_speaker(material: _Conversations, transcript: _Transcript) -> Iterator[QuestionProposal]:
    """The answer is the remark's own speaker, or the one just before or after it, only by chance."""
    context, turns, options = material.context, transcript.turns, []
    for n, remark in enumerate(turns[:-1]):
        if n and _is_quotable(remark) and find_nouns(remark.speech, material.language):
            end = next((k for k in range(n + 1, len(turns)) if len(words(turns[k].speech)) > _SHORT_TURN), n)
            if end > n and turns[end].part is remark.part and len(_SURE_WORD.findall(turns[end].speech)) >= _LONG_TURN:
                options.append((n, end))
    cues = [[turns[end].speaker == speaker for _, end in options] for speaker in transcript.speakers]
    cues += [[turns[end].speaker == turns[n + step].speaker for n, end in options] for step in (-1, 0, 1)]
    for n, end in at_chance(material.rng, options, cues, 1 / len(transcript.speakers)):
        if material.count_flat(quoted := " ".join(turns[n].speech.split())) == 1:
            asking = context.say("ask_next_speaker", title=transcript.title, text=quoted)
            evidence = [turn.evidence() for turn in turns[n : end + 1]]
            question = Question(asking, turns[end].speaker, "speaker", evidence, instruction(context, "give_speaker"))
            question.conclusion = context.note("note_next", speaker=turns[end].speaker)
            yield QuestionProposal(question, [turns[n]])


def _last_turn(material: _Conversations, transcript: _Transcript, wanted: int) -> Iterator[QuestionProposal]:
    """The speaker has used the word before and speaks again, and another uses it later, so every condition matters."""
    context, found = material.context, []
    last_turns = {turn.speaker: turn for turn in transcript.turns}
    for word in transcript.words:
        for speaker in dict.fromkeys(turn.speaker for turn in word.turns):
            own = [turn for turn in word.turns if turn.speaker == speaker]
            agreed = all(turn.speaker != speaker or turn.number < own[-1].number for turn in word.doubtful)
            if (
                agreed
                and len(own) > 1
                and _is_enough(own, wanted, context.redraws)
                and own[-1] not in (word.turns[-1], last_turns[speaker])
                and _is_quotable(own[-1])
            ):
                found.append((material.rng.random() - _reach(own, wanted), word.text, own))
    for _, term, own in sorted(found, key=lambda option: option[0]):
        speaker, answer = own[0].speaker, " ".join(own[-1].speech.split())
        evidence = [turn.evidence(context.note("note_says", speaker=speaker, term=term)) for turn in own]
        asking = context.say("ask_last_turn", title=transcript.title, speaker=speaker, term=term)
        question = Question(asking, answer, "quotation", evidence, instruction(context, "give_sentence", "rule_parts"))
        yield QuestionProposal(question, [(transcript.title, term), own[-1]], [answer])


class Speakers(RealTextTask[SpeakersOptions, _Conversations]):
    """Track who says what in a real transcript, chat or mail thread that is spread among others."""

    name = "speakers"
    kind = "synthesis"
    options_type = SpeakersOptions
    needs = 'transcripts, chats or threads with several speakers, whose turns start with "Name: " (see thread_field)'
    proof: ClassVar[ModuleType] = speakers_proof
    finds_words = True
    last_resorts = ("last_turn",)

    @classmethod
    def audit_subject(cls, prompt: Prompt, part: int) -> str | None:
        """A few transcripts give many rows, and a ranker would learn their turns by heart."""
        return question_of(prompt)["title"]

    def gather(self, context: Context, budget: int) -> _Conversations:
        return _Conversations(context, budget)

    def forms(self, material: _Conversations) -> Sequence[str]:
        return self.options.forms if material.transcripts else []

    def propose(self, material: _Conversations, form: str) -> Iterator[QuestionProposal]:
        wanted = self.wanted(material.context)
        # The short transcripts that fill the last of the row have too few turns to choose among.
        most = max(own.size for own in material.transcripts)
        long = [own for own in material.transcripts if len(own.speakers) > 1 and 2 * own.size > most]
        for transcript in shuffled(material.rng, long):
            if form == "next_speaker":
                proposals = _next_speaker(material, transcript)
            elif form == "last_turn":
                proposals = _last_turn(material, transcript, wanted)
            else:
                proposals = _on_a_word(material, transcript, form, wanted)
            labels = {
                turn.segment.speaker: turn.speaker for turn in transcript.turns if turn.segment.speaker != turn.speaker
            }
            for proposed in proposals:
                proposed.question.scoring = {"long_labels": labels} if labels else {}
                yield replace(proposed, titles=[transcript.title])
