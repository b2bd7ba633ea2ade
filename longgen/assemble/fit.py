"""The one assembler: fits any draft to the length rule.

Estimates by prefix sums choose the filler; a count of the finished row decides. Nearly every row needs
that count only once.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from longgen.assemble.filler import Filler, FillerDocument
from longgen.assemble.lay_out import GAP, Markers, Woven, weave
from longgen.core.documents import Passage
from longgen.core.rows import Message
from longgen.core.units import allowed_shortfall
from longgen.drafting.draft import Block, Draft, Redraw
from longgen.scoring.render import render_answer
from longgen.tokens import Tokenizer
from longgen.wording.groups import Groups

_PASSES = 16
_SEAMS_SAMPLED = 100
_LEAST_FILLER = 64
_LONGEST_QUOTE = 700


class TooShort(Redraw):
    """The parts that are never trimmed do not fit. `needed` is the smallest target that they fit in."""

    def __init__(self, needed: int) -> None:
        super().__init__("the evidence and question are too long for the target")
        self.needed = needed


class ReserveTooSmall(Redraw):
    def __init__(self, needed: int, by_program: bool) -> None:
        super().__init__("the gold answer is too long for the reserve")
        self.by_program = by_program
        self.needed = needed


@dataclass(slots=True)
class Fitted:
    woven: Woven
    answer: Any
    completion: list[Message]
    n_tokens: int


class Assembler:
    def __init__(self, tokenizer: Tokenizer, groups: Groups) -> None:
        self._tokenizer = tokenizer
        self._markers = Markers(groups)
        groups.check_slots("quote", ["number", "text"])
        self._quote = groups.parse("quote", groups.texts("quote")[0]).pattern
        turn: list[Message] = [{"role": "user", "content": "a"}, {"role": "assistant", "content": "a"}]
        self._first_turn = tokenizer.count_chat(turn) - 2
        self._next_turn = tokenizer.count_chat(turn * 2) - 4 - self._first_turn

    def _completion(self, draft: Draft, answer: Any, worked: bool) -> list[Message]:
        kind = draft.scoring["type"]
        text = render_answer(answer, kind)
        if kind == "overlap":
            return [{"role": "assistant", "content": text}]
        steps = [self._step(block) for block in draft.blocks if block.evidence] if worked else []
        if kind != "bullets":
            text = f"Answer: {text}"
        elif worked:
            text = f"Answer:\n{text}"
        working = "\n".join(f"{n}. {step}" for n, step in enumerate(filter(None, [*steps, draft.conclusion]), 1))
        return [{"role": "assistant", "content": f"{working}{GAP}{text}" if working else text}]

    def _step(self, block: Block) -> str:
        text = " ".join((f"{block.title} {block.text}" if block.stands == "turn" else block.text).split())
        if len(text) > _LONGEST_QUOTE:  # a whole document, from which the task's note quotes
            return block.note
        return f"{self._quote.format(number=max(block.document, 1), text=text)} {block.note}".rstrip()

    def _fixed_tokens(self, draft: Draft, worked: bool, reserve: int) -> int:
        """An estimate of everything but the filler."""
        parts = [draft.intro, GAP, self._markers.end, GAP, draft.question]
        turns = 0
        for n, block in enumerate(draft.blocks):
            block.document = n + 1
            if block.stands == "document":
                parts += [GAP, self._markers.header(n + 1, block.title, None), GAP]
            elif block.stands == "turn":
                parts.append(block.title)
                turns += 1
            else:
                parts.append("\n" if block.stands == "line" else " ")
            parts.append(block.text)
        if not reserve:
            parts.append(self._completion(draft, _gold(draft), worked)[0]["content"])
        return self._tokenizer.count("".join(parts)) + self._first_turn + turns * self._next_turn

    def _seam(self, hosts: Sequence[FillerDocument]) -> float:
        """How many tokens a sentence gains, on average, when a turn makes it the start of a paragraph."""
        step = max(sum(len(host.cuts) for host in hosts) // _SEAMS_SAMPLED, 1)
        starts = [host.text[cut : cut + 24].rstrip() for host in hosts for cut in host.cuts[:-1:step].tolist()]
        before = self._tokenizer.count(".".join(starts))
        after = self._tokenizer.count(".".join(GAP + start.lstrip() for start in starts))
        return (after - before) / max(len(starts), 1)

    def fit(self, draft: Draft, target: int, *, reserve: int = 0, worked: bool = False) -> Fitted:
        tokenizer = self._tokenizer
        plain = not draft.question
        draft.blocks.sort(key=lambda block: block.position)
        limit = target - reserve
        lowest = limit - allowed_shortfall(target)
        if plain:
            limit -= 1  # room for the EOS that packing adds
        aim = (limit + lowest) // 2
        fixed = tokenizer.added_to_plain_text if plain else self._fixed_tokens(draft, worked, reserve)
        if aim - fixed < _LEAST_FILLER:
            raise TooShort(target + _LEAST_FILLER + fixed - aim)
        sample_date = draft.clock(0.5) if draft.clock else None
        numbered = sum(block.stands == "document" for block in draft.blocks)

        def overhead(passage: Passage) -> int:
            nonlocal numbered
            numbered += 1
            header = "" if plain else GAP + self._markers.header(numbered, passage.title, passage.date or sample_date)
            if passage.tokens is None:
                return tokenizer.count(f"{header}{GAP}a") - 1
            # An excerpt's first piece was counted in its document, with the white space before it.
            return tokenizer.count(header + GAP + passage.text[: passage.cuts[0]]) - int(passage.tokens[0])

        # Citations count documents by their headers, so text that imitates one is kept out of such rows.
        guards = [*draft.guards, *filter(None, [self._markers.opening if callable(draft.answer) else ""])]
        filler = Filler(draft.filler, guards, tokenizer, overhead)
        budget, tolerance = aim - fixed, (limit - lowest) * 3 // 8
        if turns := sum(block.stands == "turn" for block in draft.blocks):
            budget = max(budget - round(turns * self._seam(filler.take(budget, tolerance, aim - lowest)[0])), 1)
        for attempt in range(_PASSES):
            hosts, estimate = filler.take(budget, tolerance >> (attempt // 2), aim - lowest)
            woven = weave(draft, hosts, self._markers)
            if plain:
                fitted = Fitted(woven, None, [], fixed + tokenizer.count(woven.messages[0]["content"]))
            else:
                answer = _gold(draft)
                completion = self._completion(draft, answer, worked)
                fitted = Fitted(woven, answer, completion, tokenizer.count_chat(woven.messages + completion))
            ruled = tokenizer.count_chat(woven.messages, generation_prompt=True) if reserve else fitted.n_tokens
            if fitted.n_tokens - ruled > reserve:
                raise ReserveTooSmall(fitted.n_tokens - ruled, draft.answer_source == "program")
            if lowest <= ruled <= limit:
                return fitted
            budget = estimate + aim - ruled
            if budget < 1:
                raise TooShort(target + ruled - aim)
        raise Redraw("no cut of the filler meets the length rule", filler_only=True)


def _gold(draft: Draft) -> Any:
    return draft.answer() if callable(draft.answer) else draft.answer
