"""Words a card of `figures` as a question, with its gold, its evidence, its worked steps and its answer in prose."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, replace
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise
from typing import Any

from longgen.index.line_items import ItemName
from longgen.scoring.answer_types.figures import FigureStyle
from longgen.tasks.base.blocks import Evidence
from longgen.tasks.base.context import Context
from longgen.tasks.base.draft import Question
from longgen.tasks.base.layout import Layout
from longgen.tasks.base.prose import as_inner_text
from longgen.tasks.prose.figures_decks import FigureCard, Source, percent
from longgen.tasks.prose.figures_names import figure_names
from longgen.tasks.real_text.excerpts import IndexedExcerpt
from longgen.wording.groups import Groups

_SMALL_WORDS = 3
"""In a heading, words of at most so many letters stay in lower case."""
_THOUSAND = 1000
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


def _stored(figure: Decimal) -> float:
    return int(figure) if figure % 1 == 0 else float(figure)


def _unshouted(heading: str) -> str:
    if not heading.isupper():
        return heading
    words = heading.lower().split()
    return " ".join(word if n and len(word) <= _SMALL_WORDS else word.capitalize() for n, word in enumerate(words))


class FigureQuestion:
    """One card, in one row.

    Args:
        context: The row's context.
        card: The question.
        runs: What the row shows of each report, by its document's number.
    """

    def __init__(self, context: Context, card: FigureCard, runs: Mapping[int, IndexedExcerpt]) -> None:
        self._context, self._card, self._runs = context, card, runs
        self._groups, self._first = context.words.groups, card.sources[0]
        self._language = _language_style(self._groups, context.setting.language.locale.thousands_separator)
        self._percentage = replace(self._language, unit="%", places=1, is_rounded=True)
        self._style = self._style_of(*card.sources)
        self._names = figure_names(self._groups, context.setting.language.code)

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

    def _style_of(self, *sources: Source) -> FigureStyle:
        item = max((source.item for source in sources), key=lambda item: item.scale)
        places = -max(int(figure.as_tuple().exponent) for figure in item.figures.values())
        return replace(self._language, unit=item.unit, scale=item.scale, places=places, either_sign=item.is_outflow)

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
        how = "" if ask in ("share", "margin") else self._groups.texts(f"give_{ask}")[0]
        rounding = self._names.fixed("rule_rounding") if style.is_rounded else ""
        reports = list({source.report.document: source.report for source in card.sources}.values())
        slots["reports" if reports[1:] else "report"] = self._names.reports(reports)
        settings = {
            name: value for name, default in _DEFAULT_STYLE.items() if (value := getattr(style, name)) != default
        }
        kinds = {"series": "figure_series", "best_year": "winner_and_figure", "highest": "winner_and_figure"}
        return Question(
            context.say(f"ask_{ask}", item=self._names.item(card.name, reports[0], self._names.quoted), **slots),
            gold,
            "agreement" if ask == "agree" else kinds.get(ask, "figure"),
            self._evidence(lambda source: card.years or [source.report.year]),
            " ".join(filter(None, [how, rounding])),
            "\n".join(steps) if context.worked else "",
            {"asks": ask, "reports": len(reports)},
            {"figure": settings},
            subject=f"{self._first.report.title}: {card.name.label}",
            prose=prose,
            prose_instruction=rounding,
        )

    def _source(self, layout: Layout, *sources: Source) -> str:
        """Return the names of some reports in prose, with the heading of their tables if they have the same."""
        prose, item = self._context.prose, sources[0].item
        reports = prose.join(prose.source(layout, self._runs[source.report.document].block) for source in sources)
        if not item.heading or any(source.item.heading != item.heading for source in sources):
            return reports
        if item.is_in_statement:
            return prose.fill("source_statement", report=reports, heading=_unshouted(item.heading))
        return prose.fill("source_heading", report=reports, heading=prose.quote(item.heading))

    def _say(self, group: str, **slots: object) -> str:
        """Fill in a phrasing of an answer in prose, which may name the item. The source says which table it is in."""
        prose, name = self._context.prose, self._card.name
        if name.place == "total" and not self._names.reads_plainly(name.label):
            name = ItemName(name.label, name.place_text)
        name = ItemName(name.label, name.section)
        return prose.say(group, item=self._names.item(name, self._first.report, prose.quote), **slots)

    def _line(self) -> str:
        """Return the words by which to find the row, in quotes."""
        quote, (label, section, *_) = self._context.prose.quote, self._card.name
        is_needed = section and not section.isupper()
        return self._names.fixed("in_section", item=quote(label), text=quote(section)) if is_needed else quote(label)

    def _with_source(self, layout: Layout, *sentences: str) -> str:
        """Return an answer with a last paragraph on where its figures stand. It quotes before it names a report."""
        prose, sources = self._context.prose, self._card.sources
        is_ratio = self._card.ask in ("share", "margin")
        slots = {"label": self._line(), "source": self._source(layout, *sources[: 1 if is_ratio else None])}
        notes = [
            prose.say("prose_sources", total=prose.quote(sources[1].item.label), **slots)
            if is_ratio
            else prose.say("prose_source", **slots)
        ]
        if all(source.item.scale == _THOUSAND for source in sources):
            notes.append(prose.say("prose_thousands"))
        elif len({source.item.scale for source in sources}) > 1:
            notes.append(prose.say("prose_converted"))
        if self._first.item.is_outflow:
            notes.append(prose.say("prose_outflow"))
        return f"{' '.join(sentences)}\n\n{' '.join(notes)}"

    def _printed(self, figure: Decimal) -> str:
        """Return a figure without its unit, for a sum."""
        style = self._style
        return (
            replace(style, places=0).digits(figure) if style.scale == _THOUSAND else style.digits(figure / style.scale)
        )

    def _division(self, dividend: str, part: Decimal, whole: Decimal) -> str:
        sign = "=" if percent(part, whole) * whole == 100 * part else "≈"
        return f"{dividend} / {self._printed(whole)} {sign} {self._percentage.write(percent(part, whole))}"

    def _growth_sum(self, old: Decimal, new: Decimal) -> str:
        return self._division(f"({self._printed(new)} − {self._printed(old)})", new - old, old)

    def _value(self) -> Question:
        (year,), item, style = self._card.years, self._first.item, self._style
        figure = self._first.figure(year)

        def prose(layout: Layout) -> str:
            said = [self._say("prose_value", year=year, answer=self._context.prose.bold(style.write(figure)))]
            if item.figures.get(year - 1):
                said.append(
                    self._say("prose_previous", year=year - 1, figure=style.write(self._first.figure(year - 1)))
                )
            return self._with_source(layout, *said)

        return self._ask(_stored(figure), style, prose, year=year)

    def _absent(self) -> Question:
        (year,), item = self._card.years, self._first.item

        def prose(layout: Layout) -> str:
            writer = self._context.prose
            slots = {"label": self._line(), "years": writer.join(map(str, sorted(item.figures)))}
            return self._say("prose_absent", year=year, source=self._source(layout, self._first), **slots)

        return self._ask(None, self._style, prose, [self._context.note("note_years", year=year)], year=year)

    def _change(self) -> Question:
        start, year = self._card.years
        old, new = self._first.figure(start), self._first.figure(year)
        if self._card.ask == "growth":
            change, style, working = percent(new - old, old), self._percentage, self._growth_sum(old, new)
        else:
            change, style = new - old, self._style
            working = f"{self._printed(new)} − {self._printed(old)} = {self._printed(change)}"

        def prose(layout: Layout) -> str:
            figures = {"old": self._style.write(old), "new": self._style.write(new), "start": start, "year": year}
            answer, group = self._context.prose.bold(style.write(change)), "prose_rise" if new > old else "prose_fall"
            return self._with_source(layout, self._say(group, answer=answer, sum=working, **figures))

        return self._ask(_stored(change), style, prose, [working], start=start, year=year)

    def _ratio(self) -> Question:
        (year,), total, report = self._card.years, self._card.sources[1].item.label, self._first.report
        part, whole = (source.figure(year) for source in self._card.sources)
        share, working = percent(part, whole), self._division(self._printed(part), part, whole)

        def prose(layout: Layout) -> str:
            writer, figures = self._context.prose, {"part": self._style.write(part), "whole": self._style.write(whole)}
            named = {
                "answer": writer.bold(self._percentage.write(share)),
                "total": self._names.label(total, report, writer.quote),
            }
            return self._with_source(layout, self._say("prose_ratio", year=year, sum=working, **named, **figures))

        asked = self._names.label(total, report, self._names.quoted)
        return self._ask(_stored(share), self._percentage, prose, [working], total=asked, year=year)

    def _by_year(self) -> dict[int, Decimal]:
        return dict(sorted({y: s.figure(y) for s in self._card.sources for y in s.item.figures}.items()))

    def _lines(self, figures: Mapping[Any, str]) -> str:
        return "\n".join(self._context.prose.fill("prose_line", name=name, figure=f) for name, f in figures.items())

    def _series(self) -> Question:
        figures, years = self._by_year(), self._card.years

        def prose(layout: Layout) -> str:
            written = {year: self._context.prose.bold(self._style.write(figure)) for year, figure in figures.items()}
            return self._with_source(layout, self._say("prose_series", lines=self._lines(written)))

        return self._ask(list(map(_stored, figures.values())), self._style, prose, start=years[0], year=years[-1])

    def _best_year(self) -> Question:
        figures, years = self._by_year(), self._card.years
        best = max(years[1:], key=lambda year: figures[year] / figures[year - 1])
        growth = {year: percent(figures[year] - figures[start], figures[start]) for start, year in pairwise(years)}
        sums = {year: self._growth_sum(figures[year - 1], figures[year]) for year in growth}

        def prose(layout: Layout) -> str:
            bold, written = self._context.prose.bold, {year: self._style.write(f) for year, f in figures.items()}
            for year, rate in growth.items():
                written[year] += f" ({'+' * (rate > 0)}{self._percentage.write(rate)})"
            answer, lines = bold(self._percentage.write(growth[best])), self._lines(written)
            said = self._say("prose_best_year", year=bold(best), answer=answer, sum=sums[best], lines=lines)
            return self._with_source(layout, said)

        steps, slots = [f"{year}: {working}" for year, working in sums.items()], {"start": years[0], "year": years[-1]}
        return self._ask([best, _stored(growth[best])], self._percentage, prose, steps, **slots)

    def _highest(self) -> Question:
        ranked = sorted(self._card.sources, key=lambda source: -source.figure(source.report.year))
        figures, owners = [s.figure(s.report.year) for s in ranked], [self._names.owner(s.report) for s in ranked]
        lead = figures[0] - figures[1]
        first, second, said = map(self._style.rounded, (*figures[:2], lead))
        sign = "=" if first - second == said else "≈"
        working = f"{self._printed(first)} − {self._printed(second)} {sign} {self._printed(said)}"

        def prose(layout: Layout) -> str:
            writer = self._context.prose
            lines = {
                writer.fill("prose_owner", owner=as_inner_text(owner), year=source.report.year): self._style.write(
                    figure
                )
                for owner, source, figure in zip(owners, ranked, figures, strict=True)
            }
            named = {"winner": writer.bold(owners[0]), "answer": writer.bold(self._style.write(lead))}
            return self._with_source(layout, self._say("prose_highest", sum=working, lines=self._lines(lines), **named))

        question = self._ask([owners[0], _stored(lead)], self._style, prose, [working])
        question.scoring["losers"] = owners[1:]
        return question

    def _agree(self) -> Question:
        (year,), style = self._card.years, self._style
        old, new = (source.figure(year) for source in self._card.sources)

        def prose(layout: Layout) -> str:
            bold = self._context.prose.bold
            if old == new:
                said = self._say(
                    "prose_agree", year=year, answer=bold(style.agreement.capitalize()), old=style.write(old)
                )
            else:
                figures = {
                    "old": bold(style.write(old)),
                    "new": bold(style.write(new)),
                    "gap": style.write(abs(new - old)),
                }
                first, second = (source.report.year for source in self._card.sources)
                said = self._say("prose_differ", year=year, first=first, second=second, **figures)
            return self._with_source(layout, said)

        gold = "yes" if old == new else {"earlier": _stored(old), "later": _stored(new)}
        return self._ask(gold, style, prose, year=year)
