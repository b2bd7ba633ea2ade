"""Puts a card of `clauses` into words: the question, its evidence with the worked steps, and the answer in prose."""

from dataclasses import dataclass

from longgen.index.annotations.clauses.cards import Card, Step, with_cuts_marked
from longgen.tasks.base.blocks import Evidence
from longgen.tasks.base.context import Context
from longgen.tasks.base.draft import Question
from longgen.tasks.base.layout import Layout
from longgen.tasks.real_text.excerpts import IndexedExcerpt
from longgen.tasks.real_text.task import instruction

_ANSWERS = {
    "definition": ("defined_terms", "give_terms", "rule_terms"),
    "impact": ("sections", "give_sections", "rule_impact"),
    "impact_by_title": ("sections", "give_sections", "rule_impact_by_title"),
    "broken": ("sections", "give_sections", "rule_broken"),
    "terms": ("section_values", "", "rule_values"),
    "heading": ("heading", "give_heading", ""),
    "follow": ("stated_value", "give_value", ""),
}
"""The answer type, the group that says how to write the answer, and the one that bears on the answer itself."""
_NEARLY_ALL = 0.9
"""With this share of a document shown, a reader could seldom tell that any is left out."""


@dataclass(slots=True)
class _EvidencePiece:
    """A piece of evidence, its turn in a worked answer, and what that concludes from it."""

    start: int
    end: int
    turn: float
    notes: list[str]


class CardWriter:
    """Writes one card's question on a document that the row shows."""

    def __init__(self, context: Context, run: IndexedExcerpt, card: Card) -> None:
        self.context, self.run, self.card, self._text = context, run, card, card.shown(run.text)

    def question(self) -> Question:
        """Return the question, with its gold, its evidence and its answer in prose."""
        card = self.card
        answer_type, how, rule = _ANSWERS.get(card.wanted or card.ask) or _ANSWERS[card.form]
        about = card.subject or card.section or card.gold
        return Question(
            self._asking(),
            card.gold,
            answer_type,
            self._evidence(),
            instruction(self.context, *filter(None, [rule, how])),
            conclusion="" if card.gold else self.context.note(f"note_no_{card.form}"),
            difficulty={"unanswerable": card.gold is None} | ({"hops": int(card.ask[-1])} if card.wanted else {}),
            subject=f"{self.run.passage.title}: {card.ask} {about} {card.wanted}".strip(),
            prose=self._prose,
            prose_instruction=instruction(self.context, *filter(None, [rule])),
        )

    def _name(self, label: str) -> str:
        """Return what to call a section: the document's own word for it, or else the question's language's."""
        return label if " " in label else self.context.prose.fill("section_name", number=label)

    def _asking(self) -> str:
        card, slots = self.card, {"title": self.run.passage.title}
        if card.form == "terms":
            name = self._name(card.section)
            slots["section"] = f"{name} ({card.subject})" if card.subject else name
        elif card.ask == "impact_by_title":
            slots["section"] = self._name(card.section)
        elif card.subject:
            slots["term" if card.form == "definition" else "heading"] = card.subject
        asking = self.context.say(f"ask_{card.ask}", **slots)
        return f"{asking} {self.context.say(f'want_{card.wanted}')}" if card.wanted else asking

    def _note(self, step: Step) -> str:
        if step.role in ("defines", "uses"):
            return self.context.note(f"note_term_{step.role}", term=step.detail)
        detail = step.detail if step.role == "states" else self._name(step.detail)
        return self.context.note(f"note_section_{step.role}", section=self._name(step.section), other=detail)

    def _evidence(self) -> list[Evidence]:
        """Return the steps' words, each after the label of its section. Those that touch become one piece."""
        card, text, origin = self.card, self._text, self.run.origin
        first_step = {step.section: n for n, step in reversed(list(enumerate(card.steps)))}
        spans = [
            (step.start, step.end, n + 0.5, self._note(step))
            for n, step in enumerate(card.steps)
            if step.role != "opens"
        ]
        for n, (start, end, label) in enumerate(card.labels):
            spans.append((start, end, first_step.get(label, len(card.steps)) if n else -1, ""))
        pieces: list[_EvidencePiece] = []
        for start, end, turn, note in sorted(spans):
            if not pieces or text[pieces[-1].end : start - origin].strip(" \t\n.:*_"):
                pieces.append(_EvidencePiece(start - origin, end - origin, turn, []))
            pieces[-1].end, pieces[-1].turn = max(pieces[-1].end, end - origin), min(pieces[-1].turn, turn)
            pieces[-1].notes += [note] if note else []
        in_turn = sorted(pieces, key=lambda piece: piece.turn)
        return [self.run.block.span(piece.start, piece.end, " ".join(piece.notes)) for piece in in_turn]

    def _quote(self, start: int, end: int) -> str:
        """Return some of the document's words in quotation marks, with `…` where they leave a sentence open."""
        words = self._text[start - self.run.origin : end - self.run.origin]
        words = with_cuts_marked(words).removeprefix("…" * (start == self.card.wording))
        return self.context.prose.quote(words, most=len(words))

    def _prose(self, layout: Layout) -> str:
        """Return the answer. One that rests on a search of the whole document says so if only a part is shown."""
        is_search = self.card.form == "impact" or (self.card.form == "definition" and self.card.gold is None)
        whole = self.context.documents.corpus.characters(self.run.document)
        is_part = len(self.run.block.passage.text) < _NEARLY_ALL * whole
        caveat = [self.context.prose.say("prose_only_a_part")] if is_search and is_part else []
        return " ".join([*caveat, self._findings(layout)])

    def _findings(self, layout: Layout) -> str:
        card, prose = self.card, self.context.prose
        slots = {"source": prose.source(layout, self.run.block), "subject": prose.quote(card.subject)}
        slots["section"] = self._name(card.section) if card.section else ""
        if card.gold is None:
            return " ".join([prose.say(f"prose_no_{card.form}", **slots), *map(self._told, card.steps)])
        if card.form == "definition":
            return self._definition(slots)
        if card.form == "terms":
            return prose.say("prose_terms", **slots)
        if card.form == "follow":
            group = "prose_heading" if card.wanted == "heading" else "prose_value"
            return "\n\n".join([prose.say(group, answer=prose.bold(card.gold), **slots), *map(self._told, card.steps)])
        bullets, told = [], set()
        for step in card.steps:
            key = step.detail if card.form == "broken" else step.section
            bullets.append(self._told(step._replace(role="refers") if key in told else step, bold=key not in told))
            told.add(key)
        if len(bullets) == 1 and card.ask != "impact_by_title":
            return f"{prose.say(f'prose_{card.form}_one', **slots)}\n\n{bullets[0]}"
        return "\n".join([prose.say(f"prose_{card.ask}", **slots), "", *(f"- {line}" for line in bullets)])

    def _told(self, step: Step, *, bold: bool = False) -> str:
        """Return a sentence that says where a step stands and quotes it. The answer's item in it may be in bold."""
        prose, section, other = self.context.prose, self._name(step.section), self._name(step.detail)
        if bold:
            section, other = (section, prose.bold(other)) if step.role == "lacks" else (prose.bold(section), other)
        if step.heading and step.role in ("refers", "lacks"):
            section = prose.fill("with_remark", text=section, remark=prose.quote(step.heading))
        return prose.say(f"prose_{step.role}", section=section, other=other, quote=self._quote(step.start, step.end))

    def _definition(self, slots: dict[str, str]) -> str:
        prose, (defined, *used) = self.context.prose, self.card.steps
        if defined.section:
            slots["source"] = prose.fill("section_of", text=slots["source"], section=self._name(defined.section))
        terms = [prose.bold(step.detail) for step in used]
        for n, step in enumerate(used):
            if step.section and step.section != defined.section:
                terms[n] = prose.fill("with_remark", text=terms[n], remark=self._name(step.section))
        meaning = prose.say("prose_definition", quote=self._quote(self.card.wording, defined.end), **slots)
        return f"{meaning}\n\n{prose.say('prose_uses' if used[1:] else 'prose_uses_one', terms=prose.join(terms))}"
