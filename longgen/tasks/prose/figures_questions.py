"""Words a card of `figures` as a question, with its gold, its evidence, its worked steps and its answer in prose."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, replace
from decimal import ROUND_HALF_UP, Decimal
from functools import lru_cache
from itertools import pairwise
from typing import Any

from longgen.index.line_items import ItemName
from longgen.scoring.answer_types.figures import FigureStyle
from longgen.tasks.base.blocks import Evidence
from longgen.tasks.base.context import Context
from longgen.tasks.base.draft import Question
from longgen.tasks.base.layout import Layout
from longgen.tasks.prose.figures_decks import Card, Source
from longgen.tasks.real_text.excerpts import IndexedExcerpt
from longgen.wording.groups import Groups
from longgen.wording.table_words import TableWords

_SMALL_WORDS = 3
"""In a heading, words of at most so many letters stay in lower case."""
_DEFAULT_STYLE = asdict(FigureStyle())


@lru_cache(maxsize=32)
def _language_style(groups: Groups, thousands_mark: str) -> FigureStyle:
    return FigureStyle(
        money=groups.fixed("money", "currency", "number").pattern,
        scaled=groups.fixed("scaled", "number", "scale").pattern,
        percentage=groups.fixed("percentage", "number").pattern,
        scale_names=tuple(groups.texts("scale_names")),
        thousands_mark=thousands_mark,
        agreement=groups.texts("agreement")[0],
    )


@lru_cache(maxsize=32)
def _table_words(groups: Groups) -> TableWords:
    return TableWords(groups.wording)


@lru_cache(maxsize=512)
def _pattern(groups: Groups, group: str, slots: tuple[str, ...]) -> str:
    return groups.fixed(group, *slots).pattern


def _stored(figure: Decimal) -> float:
    return int(figure) if figure % 1 == 0 else float(figure)


def _percent(part: Decimal, whole: Decimal) -> Decimal:
    return (100 * part / whole).quantize(Decimal("0.1"), ROUND_HALF_UP) + 0


def _in_running_text(label: str, title: str) -> str:
    """Return a label as the middle of a sentence has it. Abbreviations, and names in the title, keep their capitals."""
    names = {word.lower(): word for word in title.split()[:1]}
    is_capitalised = label.isupper() or all(word[0].isupper() for word in label.split() if len(word) > _SMALL_WORDS)

    def recased(word: re.Match[str]) -> str:
        is_plain = (label.isupper() and (len(label) > 6 or " " in label)) or word[0][1:].islower()
        return names.get(word[0].lower(), word[0].lower()) if is_plain else word[0]

    return re.sub(r"[^\W\d_]+(?:[&.][^\W\d_]+)*", recased, label, count=0 if is_capitalised else 1)


class FigureQuestion:
    """One card, in one row.

    Args:
        context: The row's context.
        card: The question.
        runs: What the row shows of each report, by its document's number.
    """

    def __init__(self, context: Context, card: Card, runs: Mapping[int, IndexedExcerpt]) -> None:
        self._context, self._card, self._runs = context, card, runs
        self._groups, self._first = context.words.groups, card.sources[0]
        self._language = _language_style(self._groups, context.setting.language.locale.thousands_separator)
        self._percentage = replace(self._language, unit="%", places=1, is_rounded=True)
        self._style = self._style_of(*card.sources)
        self._item = self._named(card.name, self._question_quotes)

    def question(self) -> Question:
        """Return the question."""
        writers: dict[str, Callable[[], Question]] = {
            "value": self._value,
            "absent": self._absent,
            "growth": self._change,
            "difference": self._change,
            "share": self._ratio,
            "margin": self._ratio,
            "series": self._series,
            "best_year": self._best_year,
            "highest": self._highest,
            "agree": self._agree,
        }
        return writers[self._card.ask]()

    def _fixed(self, group: str, **slots: object) -> str:
        return _pattern(self._groups, group, tuple(slots)).format_map(slots)

    def _style_of(self, *sources: Source) -> FigureStyle:
        item = max((source.item for source in sources), key=lambda item: item.scale)
        places = -max(int(figure.as_tuple().exponent) for figure in item.figures.values())
        return replace(self._language, unit=item.unit, scale=item.scale, places=places)

    def _question_quotes(self, text: str) -> str:
        return self._fixed("in_quotes", text=text)

    def _label(self, label: str, quote: Callable[[str], str]) -> str:
        """Return a label as plain words if it says what it measures, and if the language allows, or else in quotes."""
        if self._fixed("plain_label", text="") or not _table_words(self._groups)["measure"].search(label):
            return quote(label)
        is_other_language = self._context.documents.corpus.languages.of(f" {label} ").code != "en"
        return quote(label) if is_other_language else _in_running_text(label, self._first.report.title)

    def _named(self, name: ItemName, quote: Callable[[str], str]) -> str:
        item = self._label(name.label, quote)
        if name.section:
            item = self._fixed("in_section", item=quote(name.label), text=quote(name.section))
        if name.place_text:
            return self._fixed(f"in_{name.place}", item=item, text=quote(name.place_text))
        return self._fixed(f"in_{name.place}", item=item) if name.place else item

    def _report(self, source: Source) -> str:
        title = source.report.title
        return self._fixed(
            "plain_report" if _table_words(self._groups)["report"].search(title) else "in_quotes", text=title
        )

    def _listed(self, items: Sequence[str]) -> str:
        first = items[0]
        for n, item in enumerate(items[1:], 2):
            first = self._fixed("list_and" if n == len(items) else "list_comma", first=first, second=item)
        return first

    def _reports(self) -> str:
        return self._listed(list(map(self._report, self._card.sources)))

    def _evidence(self, years_of: Callable[[Source], Sequence[int]]) -> list[Evidence]:
        """Return each line with all that it takes to read it. A worked answer notes its figures for some years."""
        notes: dict[tuple[int, int, int], str] = {}
        for source in self._card.sources:
            item, document, style = source.item, source.report.document, self._style_of(source)
            spans = [*item.context, *([item.total] if item.total and self._card.name.place == "total" else [])]
            notes = {(document, start, end): "" for start, end in spans} | notes
            years = [year for year in years_of(source) if year in item.figures] if self._context.worked else []
            read = (self._context.note("note_figure", year=y, figure=style.write(source.figure(y))) for y in years)
            notes[document, item.row[0], item.row[1]] = " ".join(read)
        order = [source.report.document for source in self._card.sources]
        return [
            (run := self._runs[document]).block.span(start - run.origin, end - run.origin, notes[document, start, end])
            for document, start, end in sorted(notes, key=lambda span: (order.index(span[0]), span))
        ]

    def _ask(
        self, gold: Any, style: FigureStyle, prose: Callable[[Layout], str], steps: Sequence[str] = (), **slots: object
    ) -> Question:
        card, context = self._card, self._context
        ask = "value" if card.ask == "absent" else card.ask
        nothing = style.agreement if ask == "agree" else context.setting.language.locale.not_stated
        how = "" if ask in ("share", "margin") else _how_to_answer(self._groups, ask, nothing)
        rounding = self._fixed("rule_rounding") if style.is_rounded else ""
        settings = {name: value for name, value in asdict(style).items() if value != _DEFAULT_STYLE[name]}
        kinds = {"series": "figure_series", "best_year": "winner_and_figure", "highest": "winner_and_figure"}
        return Question(
            context.say(f"ask_{ask}", item=self._item, **slots),
            gold,
            "agreement" if ask == "agree" else kinds.get(ask, "figure"),
            self._evidence(lambda source: card.years or [source.report.year]),
            " ".join(filter(None, [how, rounding])),
            "\n".join(steps) if context.worked else "",
            {"asks": ask, "reports": len({source.report.document for source in card.sources})},
            {"figure": settings},
            subject=f"{self._first.report.title}: {card.name.label}",
            prose=prose,
            prose_instruction=rounding,
        )

    def _source(self, layout: Layout, source: Source) -> str:
        """Return a report's name in prose, with the heading of the table."""
        prose, heading = self._context.prose, source.item.heading
        report = prose.source(layout, self._runs[source.report.document].block)
        if heading.isupper():
            heading = " ".join(w.capitalize() if len(w) > _SMALL_WORDS else w.lower() for w in heading.split())
            heading = heading[0].upper() + heading[1:]
        is_plain = heading and not re.search(r'[*"“”«»„「」]', heading)
        return prose.fill("source_heading", report=report, heading=heading) if is_plain else report

    def _say(self, group: str, layout: Layout, **slots: object) -> str:
        """Fill in a phrasing of an answer in prose. Any of them may name the item, its label and its sources."""
        prose, sources = self._context.prose, [self._source(layout, source) for source in self._card.sources]
        named = {"item": self._named(self._card.name, prose.quote), "label": prose.quote(self._first.item.label)}
        return prose.say(group, **named, source=sources[0], sources=prose.join(sources), **slots)

    def _printed(self, figure: Decimal) -> str:
        """Return a figure without its unit, for a sum."""
        return self._style.digits(figure / self._style.scale)

    def _value(self) -> Question:
        (year,), item, style = self._card.years, self._first.item, self._style
        figure = self._first.figure(year)

        def prose(layout: Layout) -> str:
            writer = self._context.prose
            said = [self._say("prose_value", layout, year=year, answer=writer.bold(style.write(figure)))]
            if item.is_outflow:
                said.append(writer.say("prose_outflow"))
            elif item.figures.get(year - 1):
                said.append(
                    writer.say("prose_previous", year=year - 1, figure=style.write(self._first.figure(year - 1)))
                )
            return " ".join(said)

        question = self._ask(_stored(figure), style, prose, report=self._report(self._first), year=year)
        if item.is_outflow:
            question.scoring["aliases"] = [_stored(-figure)]
        return question

    def _absent(self) -> Question:
        (year,), covered = self._card.years, list(map(str, sorted(self._first.item.figures)))

        def prose(layout: Layout) -> str:
            return self._say("prose_absent", layout, year=year, years=self._context.prose.join(covered))

        steps = [self._context.note("note_years", year=year)]
        return self._ask(None, self._style, prose, steps, report=self._report(self._first), year=year)

    def _growth_sum(self, old: Decimal, new: Decimal) -> str:
        start, growth = self._printed(old), self._percentage.write(_percent(new - old, old))
        return f"({self._printed(new)} − {start}) / {start} = {growth}"

    def _change(self) -> Question:
        start, year = self._card.years
        old, new = self._first.figure(start), self._first.figure(year)
        if self._card.ask == "growth":
            change, style, working = _percent(new - old, old), self._percentage, self._growth_sum(old, new)
        else:
            change, style = new - old, self._style
            working = f"{self._printed(new)} − {self._printed(old)} = {self._printed(change)}"

        def prose(layout: Layout) -> str:
            figures = {"old": self._style.write(old), "new": self._style.write(new), "start": start, "year": year}
            answer = self._context.prose.bold(style.write(change))
            return self._say("prose_rise" if new > old else "prose_fall", layout, answer=answer, sum=working, **figures)

        report = self._report(self._first)
        return self._ask(_stored(change), style, prose, [working], report=report, start=start, year=year)

    def _ratio(self) -> Question:
        (year,), total = self._card.years, self._card.sources[1].item.label
        part, whole = (source.figure(year) for source in self._card.sources)
        share = self._percentage.write(percent := _percent(part, whole))
        working = f"{self._printed(part)} / {self._printed(whole)} = {share}"

        def prose(layout: Layout) -> str:
            writer, figures = self._context.prose, {"part": self._style.write(part), "whole": self._style.write(whole)}
            named = self._label(total, writer.quote)
            return self._say(
                "prose_ratio", layout, year=year, answer=writer.bold(share), sum=working, total=named, **figures
            )

        slots = {"report": self._report(self._first), "total": self._label(total, self._question_quotes), "year": year}
        return self._ask(_stored(percent), self._percentage, prose, [working], **slots)

    def _by_year(self) -> dict[int, Decimal]:
        return dict(sorted({y: s.figure(y) for s in self._card.sources for y in s.item.figures}.items()))

    def _lines(self, figures: Mapping[Any, str]) -> str:
        return "\n".join(self._context.prose.fill("prose_line", name=name, figure=f) for name, f in figures.items())

    def _series(self) -> Question:
        figures, years = self._by_year(), self._card.years

        def prose(layout: Layout) -> str:
            written = {year: self._context.prose.bold(self._style.write(figure)) for year, figure in figures.items()}
            return self._say("prose_series", layout, lines=self._lines(written))

        gold = list(map(_stored, figures.values()))
        return self._ask(gold, self._style, prose, reports=self._reports(), start=years[0], year=years[-1])

    def _best_year(self) -> Question:
        figures, years = self._by_year(), self._card.years
        best = max(years[1:], key=lambda year: figures[year] / figures[year - 1])
        growth = {year: _percent(figures[year] - figures[start], figures[start]) for start, year in pairwise(years)}
        sums = {year: self._growth_sum(figures[year - 1], figures[year]) for year in growth}

        def prose(layout: Layout) -> str:
            bold, written = self._context.prose.bold, {year: self._style.write(f) for year, f in figures.items()}
            for year, percent in growth.items():
                written[year] += f" ({'+' * (percent > 0)}{self._percentage.write(percent)})"
            answer, lines = bold(self._percentage.write(growth[best])), self._lines(written)
            return self._say("prose_best_year", layout, year=bold(best), answer=answer, sum=sums[best], lines=lines)

        steps, slots = [f"{year}: {working}" for year, working in sums.items()], {"start": years[0], "year": years[-1]}
        return self._ask(
            [best, _stored(growth[best])], self._percentage, prose, steps, reports=self._reports(), **slots
        )

    def _highest(self) -> Question:
        latest = [(source.figure(source.report.year), source) for source in self._card.sources]
        latest.sort(key=lambda ranked: -ranked[0])
        (top, winner), (second, _) = latest[:2]
        working = f"{self._printed(top)} − {self._printed(second)} = {self._printed(top - second)}"

        def prose(layout: Layout) -> str:
            bold = self._context.prose.bold
            lines = self._lines({self._source(layout, s): self._style.write(figure) for figure, s in latest})
            answer, title = bold(self._style.write(top - second)), bold(winner.report.title)
            return self._say("prose_highest", layout, winner=title, answer=answer, sum=working, lines=lines)

        gold = [winner.report.title, _stored(top - second)]
        question = self._ask(gold, self._style, prose, [working], reports=self._reports())
        question.scoring["losers"] = [source.report.title for _, source in latest[1:]]
        return question

    def _agree(self) -> Question:
        (year,), style = self._card.years, self._style
        old, new = (source.figure(year) for source in self._card.sources)

        def prose(layout: Layout) -> str:
            bold, (first, second) = self._context.prose.bold, (self._source(layout, s) for s in self._card.sources)
            slots: dict[str, object] = {"year": year, "first": first, "second": second}
            if old == new:
                return self._say(
                    "prose_agree", layout, answer=bold(style.agreement.capitalize()), old=style.write(old), **slots
                )
            figures = {"old": bold(style.write(old)), "new": bold(style.write(new)), "gap": style.write(abs(new - old))}
            return self._say("prose_differ", layout, **figures, **slots)

        gold = "yes" if old == new else {"earlier": _stored(old), "later": _stored(new)}
        return self._ask(gold, style, prose, reports=self._reports(), year=year)


@lru_cache(maxsize=256)
def _how_to_answer(groups: Groups, ask: str, nothing: str) -> str:
    return groups.phrasings_within(f"give_{ask}", ["nothing"])[0].pattern.format(nothing=nothing)
