"""Answers that are figures from a report. A gold is in the base unit, so $2,853 million is stored as 2853000000."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

from longgen.scoring.answer_types.base import AnswerType
from longgen.scoring.quantities import find_quantities
from longgen.scoring.result import UNPARSED, Score
from longgen.scoring.same_quantity import QuestionTerms, same_quantity
from longgen.scoring.values import is_in_doubt, with_english_separators, words

_SCALE_NAMES = {10**3: "thousand", 10**6: "million", 10**9: "billion"}
_YEAR = re.compile(r"(?<![\d.,$€£])(?:19|20)\d\d(?![.,]?\d)")
_YEAR_LABEL = re.compile(rf"^[^\d$€£(-]*{_YEAR.pattern}\w? ?[:：=] ?| ?\([^\d()]*{_YEAR.pattern}[^\d()]*\)$")


@dataclass(frozen=True, slots=True)
class FigureStyle:
    """How a question's figures are written. A row keeps the fields that differ from these in `scoring["figure"]`.

    Attributes:
        unit: A currency's sign, `%`, or nothing for a count.
        scale: The scale of the table, in which a reply may give a figure with no unit.
        places: The fewest decimal places to write.
        is_rounded: Whether the question asks for just so many.
        either_sign: Whether it is a cost or a payment that is printed as negative, and may be given as positive.
        money: The pattern of a number with its currency.
        scaled: The pattern of a number with its scale.
        percentage: The pattern of a percentage.
        scale_names: The language's words for a thousand, a million and a billion.
        thousands_mark: What stands between groups of three digits. If it is no comma, a comma stands before decimals.
        agreement: The language's `yes`.
    """

    unit: str = ""
    scale: int = 1
    places: int = 0
    is_rounded: bool = False
    either_sign: bool = False
    money: str = "{currency}{number}"
    scaled: str = "{number} {scale}"
    percentage: str = "{number}%"
    scale_names: Sequence[str] = tuple(_SCALE_NAMES.values())
    thousands_mark: str = ","
    agreement: str = "yes"

    def digits(self, number: Decimal) -> str:
        """Return a number as the language writes it, with at least `places` decimals."""
        places = max(self.places, -int(number.normalize().as_tuple().exponent))
        written = f"{number:,.{places}f}"
        return written if self.thousands_mark == "," else written.translate({44: self.thousands_mark, 46: ","})

    def rounded(self, figure: Decimal) -> Decimal:
        """Return a figure in millions or billions without the further digits that a finer table may have given it."""
        step = Decimal(self.scale).scaleb(-self.places)
        return (figure / step).to_integral_value(ROUND_HALF_UP) * step if self.scale > 10**3 else figure

    def write(self, figure: float | Decimal) -> str:
        """Return a figure with its unit. Thousands are written out, as people say them."""
        size, sign = abs(self.rounded(Decimal(str(figure)))), "-" * (figure < 0)
        if self.unit == "%":
            return sign + self.percentage.format(number=self.digits(size))
        if self.scale > 10**3:
            name = self.scale_names[list(_SCALE_NAMES).index(self.scale)]
            number = self.scaled.format(number=self.digits(size / self.scale), scale=name)
        else:
            number = (
                self.digits(size) if self.scale == 1 else FigureStyle(thousands_mark=self.thousands_mark).digits(size)
            )
        return sign + (self.money.format(currency=self.unit, number=number) if self.unit else number)

    def is_given(self, text: str, figure: float) -> bool | None:
        """Return whether a text gives a figure, in any equivalent unit. It is None if the text has no figure."""
        if self.either_sign and figure < 0 and self.is_given(text, -figure):
            return True
        for name, english in sorted(
            zip(self.scale_names, _SCALE_NAMES.values(), strict=True), key=lambda n: -len(n[0])
        ):
            text = text if name == english else re.sub(rf"(?<=\d) ?{re.escape(name)}(?![a-z])", f" {english}", text)
        scale, number = _SCALE_NAMES.get(self.scale, ""), FigureStyle(places=self.places).digits
        printed = number(Decimal(str(figure)) / self.scale)
        gold = f"{printed}%" if self.unit == "%" else f"{self.unit}{printed} {scale}".strip()
        terms = QuestionTerms(scale, self.places if self.is_rounded else None)
        readings = [text] if self.thousands_mark == "," else [with_english_separators(text), text]
        if not any(map(find_quantities, readings)):
            return None
        verdicts = [same_quantity(reading, gold, terms) for reading in readings]
        # The right value among words that cannot be read, such as another language's, counts if it is the only one.
        is_alone = len(find_quantities(_YEAR.sub("", readings[0]))) == 1
        return any(verdict or (verdict is None and is_alone) for verdict in verdicts)


class FigureAnswer(AnswerType):
    """An amount, a count or a percentage. It is right within its rounding, in any equivalent unit."""

    name = "figure"
    metric = "same quantity"

    def __init__(self, scoring: Mapping[str, Any]) -> None:
        super().__init__(scoring)
        self.style = FigureStyle(**scoring.get("figure", {}))

    def write(self, gold: Any) -> str:
        return self.style.write(gold)

    def parts(self, gold: Any) -> list[str]:
        return self.render(gold).rsplit("; ", len(gold) - 1 if isinstance(gold, list | dict) else 0)

    def score(self, text: str, gold: Any) -> Score:
        if (is_right := self.style.is_given(text, gold)) is None:
            return Score(0.0) if self.says_none(text) else UNPARSED
        return Score(float(is_right))

    def _score_each(self, text: str, figures: Sequence[float]) -> Score:
        """Score figures that must all be there in order. Each may have its year before or after it."""
        text = unicodedata.normalize("NFKC", text)
        items = re.split("[;؛]" if re.search("[;؛]", text) else r",? and |, ", text.strip(" ;"))
        items = [_YEAR_LABEL.sub("", item.strip()) for item in items]
        return Score(float(len(items) == len(figures) and all(map(self.style.is_given, items, figures))))


class FigureSeriesAnswer(FigureAnswer):
    """A figure for each year, in order."""

    name = "figure_series"

    def write(self, gold: Any) -> str:
        return "; ".join(map(self.style.write, gold))

    def score(self, text: str, gold: Any) -> Score:
        return self._score_each(text, gold)


class WinnerAnswer(FigureAnswer):
    """A year or a report's title, and then a figure. `scoring["losers"]` lists the titles that it was compared with."""

    name = "winner_and_figure"

    def write(self, gold: Any) -> str:
        return f"{gold[0]}; {self.style.write(gold[1])}" if isinstance(gold, list) else str(gold)

    def score(self, text: str, gold: Any) -> Score:
        text = unicodedata.normalize("NFKC", text)
        marks = list(re.finditer("[;؛]", text)) or list(re.finditer(r", |: ", text))
        if not marks:
            return UNPARSED
        named, figure = text[: marks[-1].start()], text[marks[-1].end() :]
        return Score(float(self._names(named, str(gold[0])) and bool(self.style.is_given(figure.strip(), gold[1]))))

    def _names(self, text: str, winner: str) -> bool:
        """Return whether a text has a word that only the winner's name has, and none that only a loser's has."""
        if not (losers := self.scoring.get("losers")):
            return _YEAR.findall(text) == [winner] and not is_in_doubt(text)
        said, own = set(words(text)), set(words(winner))
        others = {word for loser in losers for word in words(loser)}
        return said == own or (bool(said & (own - others)) and not said & (others - own))


class AgreementAnswer(FigureAnswer):
    """`yes` if two reports agree, or else `{"earlier", "later"}` with the figure that each gives."""

    name = "agreement"

    def write(self, gold: Any) -> str:
        if not isinstance(gold, dict):
            return self.style.agreement
        return f"{self.style.write(gold['earlier'])}; {self.style.write(gold['later'])}"

    def score(self, text: str, gold: Any) -> Score:
        if isinstance(gold, dict):
            return self._score_each(re.sub(r"(?i)^no\W+?(?=[-$€£(\d])", "", text), [gold["earlier"], gold["later"]])
        opening = re.split(r"[,;:.(，、。]", text)[0]
        return Score(float(words(opening) in (words(self.style.agreement), ["yes"]) and not is_in_doubt(text)))

    def item_key(self, item: Any) -> str:
        """A guess is only at whether they agree."""
        return "no" if isinstance(item, dict) else "yes"

    def comparable(self, answer: Any) -> str:
        return super().item_key(answer)
