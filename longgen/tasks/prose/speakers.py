"""`speakers`: who said what in one real transcript, chat or mail thread, among others with the same labels."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache, partial
from itertools import pairwise
from statistics import mode
from types import ModuleType
from typing import Any, ClassVar, Literal

import numpy as np
from pydantic import Field

from longgen.core.sampling import between, shuffled
from longgen.core.segments import find_label
from longgen.core.spacing import on_one_line
from longgen.index.annotations.languages import DocumentLanguages
from longgen.index.annotations.turns import HAS_ROLE, QUOTABLE, STARTS_SENTENCE, UNCLEAR, Turns, speech_of
from longgen.index.corpus import Corpus
from longgen.index.side import Side
from longgen.tasks.base.blocks import Evidence
from longgen.tasks.base.context import Context
from longgen.tasks.base.draft import Question
from longgen.tasks.base.prompt import Prompt
from longgen.tasks.prose import speakers_proof, speakers_reasons
from longgen.tasks.real_text.balance import evenly
from longgen.tasks.real_text.excerpts import Excerpt
from longgen.tasks.real_text.material import Material, QuestionProposal
from longgen.tasks.real_text.proof_tools import question_of
from longgen.tasks.real_text.task import RealTextOptions, RealTextTask, even_target, instruction
from longgen.tasks.real_text.terms import Phrase, Term

SpeakersForm = Literal["first_speaker", "last_speaker", "top_speaker", "all_speakers", "next_speaker", "last_turn"]
_PARTS, _SMALLEST_PART = 4, 200
_USUAL_TRANSCRIPT, _LARGEST_TRANSCRIPT = 2500, 12_000
_LIKELY_GOLDS_DROPPED = 0.6
_TRANSCRIPTS_TRIED = 24
_HEADER_TOKENS = 100
_APOSTROPHES = ("'", "’")
_ON_ONE_TRANSCRIPT = 3
"""About how many questions of a conversation, or of plain text, share a transcript."""
_DIRECT_REPLIES = 22
"""In so many of 100 `next_speaker` questions, the gold also speaks the very next turn. That is about chance."""
_COMMON_WORD = 25
"""A word that is in more conversations than this is passed over at times."""


class SpeakersOptions(RealTextOptions):
    """The options of `speakers`."""

    forms: list[SpeakersForm] = Field(
        ["first_speaker", "all_speakers", "last_speaker", "top_speaker", "last_turn"], min_length=1
    )
    """Who used a word first, last or most; all who did; or one's last turn with a word. `next_speaker` asks who spoke
    after a remark, and has a shortcut."""


@lru_cache(maxsize=256)
def _stretches(corpus: Corpus, side: Side, tokens: int) -> list[int]:
    """Return a turn from each stretch of `tokens` in a side's conversations."""
    documents, _, before = Turns.of(corpus).arrays["columns"][:3]
    opens = (np.diff(documents, prepend=-1) > 0) | (np.diff(before // tokens, prepend=0) > 0)
    return list(np.flatnonzero(opens & np.isin(documents, side.documents)).tolist())


def _stretch_tokens(transcript_tokens: int) -> int:
    """Return a power of two, so that rows of nearly one length are dealt the same stretches."""
    return 1 << max(transcript_tokens // 2, 1).bit_length() - 1


class _Transcript:
    """The turns `first:last` of one conversation. Its text is read only once a question has been found in it."""

    def __init__(self, turns: Turns, turn: int, tokens: int, before: int, most_parts: int) -> None:
        self._most_parts = most_parts
        self.turns, self.corpus, self.document = turns, turns.corpus, turns.documents[turn]
        low, high = bisect_left(turns.documents, self.document), bisect_right(turns.documents, self.document)
        self._end, length = high, self.corpus.lengths.item(self.document)
        start = max(min(turns.tokens[turn] - before, length - tokens), 0)
        self.first = self._cut_from(bisect_left(turns.tokens, start, low, high), high)
        last = high if start + tokens >= length else bisect_right(turns.tokens, start + tokens, low, high) - 1
        self.last = max(self._cut_from(last, high), self.first)
        self.flags = set(turns.flags[self.first : self.last])
        self.speakers = turns.speakers[self.first : self.last].tolist()
        self.speaker_count = len(set(self.speakers))

    def _cut_from(self, turn: int, end: int) -> int:
        return next((n for n in range(turn, end) if self.turns.flags[n] & STARTS_SENTENCE), end)

    @cached_property
    def words(self) -> dict[int, list[int]]:
        """The turns that have each word."""
        turns, found = self.turns, defaultdict(list)
        low, high = bisect_left(turns.use_turns, self.first), bisect_left(turns.use_turns, self.last)
        for word, turn in zip(turns.use_words[low:high], turns.use_turns[low:high], strict=True):
            found[word].append(turn)
        return found

    @cached_property
    def edges(self) -> list[int]:
        """The first turn of each of the parts that will lie apart in the row, and then `last`."""
        tokens, first, last = self.turns.tokens, self.first, self.last
        size = tokens[last - 1] - tokens[first]
        count = max(min(self._most_parts, size // _SMALLEST_PART), 1)
        aims = (bisect_left(tokens, tokens[first] + size * n // count, first, last) for n in range(count))
        return sorted({*(self._cut_from(turn, last) for turn in aims), last})

    @cached_property
    def parts(self) -> list[Excerpt]:
        """Those parts."""
        end = self.corpus.sentence_bounds(self.document)[1]
        sentences = [self.turns.sentences[turn] if turn < self._end else end for turn in self.edges]
        return [Excerpt(self.corpus.span(self.document, *bounds)) for bounds in pairwise(sentences)]

    def is_inside(self, turn: int) -> bool:
        """Return whether a turn is well away from both ends, which would give the answer if they were read alone."""
        first, last = self.turns.tokens[self.first], self.turns.tokens[self.last - 1]
        return bool(0.1 < (self.turns.tokens[turn] - first) / (last - first + 1) < 0.88)

    def _place(self, turn: int) -> tuple[Excerpt, int, int]:
        part = bisect_right(self.edges, turn) - 1
        origin = self.turns.starts[self.edges[part]]
        return self.parts[part], self.turns.starts[turn] - origin, self.turns.ends[turn] - origin

    def evidence(self, turn: int, note: str = "") -> Evidence:
        part, start, end = self._place(turn)
        return part.block.span(start, end, note)

    def speech(self, turn: int) -> str:
        part, start, end = self._place(turn)
        return on_one_line(speech_of(part.text[start:end]))

    def label(self, turn: int) -> str:
        part, start, end = self._place(turn)
        return find_label(part.text, start, end) or ""

    def speaker(self, turn: int) -> str:
        return self.label(turn).partition(" (")[0]

    def agree(self, term: Term, turns: list[int], answer: Callable[[list[int]], object]) -> bool:
        """Return whether just these turns surely have a term, and counting any doubtful use gives the same answer."""
        starts, sure, doubtful = self.turns.starts, set[int](), set[int]()
        for first, part in zip(self.edges, self.parts, strict=False):
            if any(part.text.startswith(_APOSTROPHES, at + len(term.text)) for at in term.uses(part).sure):
                return False  # `Master's` may or may not be the word `Master`
            for found, offsets in zip((sure, doubtful), term.uses(part), strict=True):
                for at in offsets:
                    found.add(bisect_right(starts, starts[first] + at, first, self.last) - 1)
        by_speaker = defaultdict(list)
        for turn in doubtful - sure:
            by_speaker[self.turns.speakers[turn]].append(turn)
        extras = [*([turn] for turn in doubtful - sure), *by_speaker.values()]
        return sure == set(turns) and all(answer(sorted(turns + extra)) == answer(turns) for extra in extras)


class _Conversations(Material):
    """The transcripts that a row asks about. Each question has its own while there is room for one."""

    def __init__(self, context: Context, budget: int, questions: int) -> None:
        super().__init__(context, budget)
        self.turns, self.transcripts = Turns.of(self.stage.corpus), list[_Transcript]()
        self.most = max(min(questions, budget // _USUAL_TRANSCRIPT), 1)
        usual = _transcript_tokens(budget // self.most)
        self.tokens = max(budget // self.most - _HEADER_TOKENS, usual) if self.stage.whole else usual
        self.stretches = _stretches(self.stage.corpus, self.stage.side, _stretch_tokens(usual))

    def word(self, transcript: _Transcript, number: int) -> Term:
        text = self.turns.words.item(number)
        return Term(text, DocumentLanguages.of(self.stage.corpus)[transcript.document], any_case=text.islower())

    def keeps(self, word: int) -> bool:
        spread = self.turns.spread[word]
        return spread <= _COMMON_WORD or self.rng.random() * (spread + 3 * _COMMON_WORD) < 4 * _COMMON_WORD

    def rarity(self, word: int) -> float:
        """Rate a word at random, and lower the more conversations have it, so that none is asked about in many rows."""
        return float(self.rng.random() ** self.turns.spread[word])


def _transcript_tokens(budget: int) -> int:
    return min(budget * 9 // 10, _LARGEST_TRANSCRIPT)


def _gold(form: str, speaker_of: Sequence[int], turns: list[int]) -> list[int]:
    """Return the speakers that answer a question on a word, or none if it is not worth asking."""
    speakers = list(map(speaker_of.__getitem__, turns))
    if len(distinct := list(dict.fromkeys(speakers))) < 2:
        return []
    if form == "top_speaker":
        *_, second, top = sorted(distinct, key=speakers.count)
        return [top] * (speakers.count(top) > speakers.count(second))
    return distinct if form == "all_speakers" else [speakers[0 if form == "first_speaker" else -1]]


def _on_a_word(material: _Conversations, transcript: _Transcript, form: str, fewest: int) -> Iterator[Question]:
    """The gold is drawn first, and then a word that gives it."""
    context, speakers, by_gold = material.context, material.turns.speakers, defaultdict(list)
    count, gold_of = transcript.speaker_count, partial(_gold, form, speakers)
    most_talkative = mode(transcript.speakers) if form == "all_speakers" else None
    for word, turns in transcript.words.items():
        if fewest <= len(turns) <= 6 * fewest and material.keeps(word) and (gold := gold_of(turns)):
            # Those who speak most are likelier to have used any word.
            is_likely = 1 < len(gold) < count and gold[-1] == most_talkative
            if not (is_likely and material.rng.random() < _LIKELY_GOLDS_DROPPED):
                by_gold[gold[0]].append(word)

    def merit(word: int) -> float:
        return material.rarity(word) + transcript.is_inside(transcript.words[word][-(form == "last_speaker")])

    for word in evenly(material.rng, by_gold, count, merit):
        term, turns = material.word(transcript, word), transcript.words[word]
        if transcript.agree(term, turns, gold_of):
            names = {speakers[turn]: transcript.speaker(turn) for turn in turns}
            notes = [context.note("note_says", term=term.text, speaker=names[speakers[turn]]) for turn in turns]
            answer, plural = [names[speaker] for speaker in gold_of(turns)], "s" * (form == "all_speakers")
            evidence, said_by = list(map(transcript.evidence, turns, notes)), [names[speakers[turn]] for turn in turns]
            yield Question(
                context.say(f"ask_{form}", title=transcript.parts[0].passage.title, term=term.text),
                answer if plural else answer[0],
                f"speaker{plural}",
                evidence,
                instruction(context, f"give_speaker{plural}", "rule_parts"),
                subject=term.text,
                reasons=partial(speakers_reasons.on_a_word, form, term.text, said_by, evidence),
            )


def _next_speaker(material: _Conversations, transcript: _Transcript) -> Iterator[Question]:
    """The gold is drawn first. It is the remark's own speaker, or the one before or after it, about as often as any."""
    context, speakers, replies = material.context, material.turns.speakers, material.turns.replies
    by_gold, count, rng = defaultdict(list), transcript.speaker_count, material.rng
    is_before, is_same = (rng.random() * count < 1 for _ in range(2))
    is_after = even_target(context, len(material.asked), 1, 100) <= _DIRECT_REPLIES
    for turn, step in enumerate(replies[transcript.first + 1 : transcript.last], transcript.first + 1):
        if step and turn + step < transcript.last and (speakers[turn + step] == speakers[turn + 1]) == is_after:
            by_gold[speakers[turn + step]].append(turn)

    def suits(turn: int) -> int:
        gold = speakers[turn + replies[turn]]
        return [(gold == speakers[turn - 1]) == is_before, (gold == speakers[turn]) == is_same].count(True)

    for turn in evenly(rng, by_gold, count, suits):
        quoted, reply = transcript.speech(turn), turn + replies[turn]
        evidence, phrase = list(map(transcript.evidence, range(turn, reply + 1))), Phrase(quoted)
        if evidence[0].within is evidence[-1].within and sum(phrase.count(part.text) for part in transcript.parts) == 1:
            asking = context.say("ask_next_speaker", title=transcript.parts[0].passage.title, text=quoted)
            answer, how = transcript.speaker(reply), instruction(context, "give_speaker")
            note, reasons = (
                context.note("note_next", speaker=answer),
                partial(speakers_reasons.next_speaker, evidence[-1]),
            )
            yield Question(asking, answer, "speaker", evidence, how, note, subject=quoted, reasons=reasons)


def _last_by(speaker_of: Sequence[int], speaker: int, turns: Sequence[int]) -> int:
    return next(turn for turn in reversed(turns) if speaker_of[turn] == speaker)


def _last_turn(material: _Conversations, transcript: _Transcript, fewest: int, name: str = "") -> Iterator[Question]:
    """The speaker has used the word before and speaks again, and another uses it later, so every condition matters."""
    context, speakers = material.context, material.turns.speakers
    words = [word for word, turns in transcript.words.items() if len(turns) > fewest and material.keeps(word)]
    for word in sorted(words, key=material.rarity, reverse=True):
        turns = transcript.words[word]
        for speaker in shuffled(material.rng, list(dict.fromkeys(speakers[turn] for turn in turns))):
            said, last_of = [turn for turn in turns if speakers[turn] == speaker], partial(_last_by, speakers, speaker)
            # Were only the last one short enough to quote, its length would give it away.
            if len(said) < fewest or not all(material.turns.flags[turn] & QUOTABLE for turn in said):
                continue
            if said[-1] in (turns[-1], last_of(range(transcript.first, transcript.last))):
                continue
            if name and transcript.speaker(said[0]) != name:
                continue
            if not transcript.is_inside(said[-1]) and material.rng.random() < 0.8:
                continue
            if transcript.agree(term := material.word(transcript, word), turns, last_of):
                slots = {"speaker": transcript.speaker(said[0]), "term": term.text}
                evidence = [transcript.evidence(turn, context.note("note_says", **slots)) for turn in said]
                asking = context.say("ask_last_turn", title=transcript.parts[0].passage.title, **slots)
                how = instruction(context, "give_sentence", "rule_parts")
                gold, reasons = transcript.speech(said[-1]), partial(speakers_reasons.last_turn, evidence)
                yield Question(asking, gold, "quotation", evidence, how, subject=term.text, reasons=reasons)


class Speakers(RealTextTask[SpeakersOptions, _Conversations]):
    """Track who says what in a real transcript, chat or mail thread that is spread among others."""

    name = "speakers"
    kind = "synthesis"
    options_type = SpeakersOptions
    annotations = (DocumentLanguages, Turns)
    needs = 'transcripts, chats or threads with several speakers, whose turns start with "Name: " (see thread_field)'
    proof: ClassVar[ModuleType] = speakers_proof
    reads_whole_row = False
    finds_words = True
    last_resorts = ("last_turn",)

    @classmethod
    def audit_subject(cls, prompt: Prompt, part: int) -> str | None:
        """Return the transcript's title, to group the cross-validation folds."""
        return question_of(prompt)["title"]

    def count_questions(self, corpus: Corpus, side: Side, length: int) -> int:
        """Return one question of each form for each stretch of a conversation."""
        return len(set(self.options.forms)) * len(_stretches(corpus, side, _stretch_tokens(_transcript_tokens(length))))

    def gather(self, context: Context, budget: int) -> _Conversations:
        sharing = _ON_ONE_TRANSCRIPT if context.setting.asks_in_series else 1
        return _Conversations(context, budget, -(-self.options.per_context // sharing))

    def forms(self, material: _Conversations) -> Sequence[str]:
        """Few short excerpts let every speaker be the gold of the other two, so those few would be asked too often."""
        forms = self.options.forms if material.stretches and material.tokens > 0 else []
        is_long = material.tokens > _LARGEST_TRANSCRIPT // 2
        return [form for form in forms if is_long or form not in ("top_speaker", "next_speaker")] or forms

    def _transcripts(self, material: _Conversations) -> Iterator[_Transcript]:
        """Yield new transcripts while the row has room for one, and then those that it has."""
        titles = {title for proposal in material.asked for title in proposal.titles}
        cards = material.context.deal(len(material.stretches), _TRANSCRIPTS_TRIED, every=len(self.forms(material)))
        parts = 1 if material.stage.whole else _PARTS
        for card in cards if len(titles) < material.most else ():
            before = between(material.rng, 0, material.tokens // 2)
            found = _Transcript(material.turns, material.stretches[card], material.tokens, before, parts)
            is_clear = found.speaker_count > 1 and not any(flags & UNCLEAR for flags in found.flags)
            if is_clear and not (titles and found.corpus.title(found.document) in titles):
                yield found
        blocks = material.blocks
        yield from shuffled(material.rng, [each for each in material.transcripts if each.parts[0].block in blocks])

    def propose(self, material: _Conversations, form: str) -> Iterator[QuestionProposal]:
        fewest = max(self.wanted(material.context) * 2 // 3 - material.context.redraws, 2)
        finders: dict[str, Any] = {"next_speaker": _next_speaker, "last_turn": partial(_last_turn, fewest=fewest)}
        find = finders.get(form) or partial(_on_a_word, form=form, fewest=fewest)
        return self._proposals(material, form, find, self._transcripts(material))

    def follow_up(self, material: _Conversations, earlier: Question) -> Iterator[QuestionProposal]:
        """Ask for a turn of the speaker who was the answer."""
        if earlier.answer_type == "speaker" and "last_turn" in self.options.forms:
            title, blocks = material.asked[-1].titles[0], material.blocks
            shown = (own for own in material.transcripts if own.parts[0].block in blocks)
            same = (own for own in shown if own.parts[0].passage.title == title)
            for proposal in self._proposals(
                material, "last_turn", partial(_last_turn, fewest=2, name=earlier.answer), same
            ):
                proposal.question.follows, proposal.question.difficulty = "speaker", {"form": "last_turn"}
                yield proposal

    def _proposals(
        self,
        material: _Conversations,
        form: str,
        find: Callable[..., Iterator[Question]],
        transcripts: Iterator[_Transcript],
    ) -> Iterator[QuestionProposal]:
        for transcript in transcripts:
            is_new = transcript not in material.transcripts
            for question in find(material, transcript):
                if not all(material.can_show(part.passage) for part in transcript.parts):
                    break
                if any(flags & HAS_ROLE for flags in transcript.flags):
                    turns = (n for n in range(transcript.first, transcript.last) if material.turns.flags[n] & HAS_ROLE)
                    question.scoring = {"long_labels": {transcript.label(n): transcript.speaker(n) for n in turns}}
                if transcript not in material.transcripts:
                    material.transcripts.append(transcript)
                if not material.asked:
                    material.stage.move_to(material.stage.side, transcript.document)
                title, blocks = transcript.parts[0].passage.title, [part.block for part in transcript.parts if is_new]
                secrets = [question.answer] if form == "last_turn" else []
                yield QuestionProposal(question, [(title, question.subject)], secrets, titles=[title], blocks=blocks)
