"""The words and signs that give a number its scale and its unit, all in lower case."""

import re
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple


class Unit(NamedTuple):
    """A unit of measure or a currency.

    Attributes:
        kind: What it measures. Units of one kind can be converted into each other.
        size: Its size, in the base unit of its kind.
        variety: Which of several units with one name it is, such as a country's dollar. Empty if that is left open.
    """

    kind: str
    size: Fraction = Fraction(1)
    variety: str = ""

    def converts_to(self, other: "Unit") -> bool:
        """Return whether amounts in the two units can be compared."""
        return self.kind == other.kind and (self.variety == other.variety or not (self.variety and other.variety))


_HUNDREDTH = Fraction(1, 100)
_PREFIXES = [(long[:1], long, Fraction(1000**power)) for power, long in enumerate(["", "kilo", "mega", "giga", "tera"])]
_SCALES = {
    12: "dozen",
    10**2: "hundred",
    10**3: "thousand, thousands, 千, тыс",
    10**4: "万, 萬",
    10**5: "lakh, lakhs",
    10**6: "million, millions, mn, mln, mil, mio, millionen, millones, millón, 百万, млн",
    10**7: "crore, crores",
    10**8: "亿, 億",
    10**9: "billion, billions, bn, bln, bil, mrd, milliard, milliards, milliarden, млрд",
    10**12: "trillion, trillions, tn, trn",
}
_CURRENCIES = {
    Unit("dollar"): "$, dollar, dollars",
    Unit("dollar", _HUNDREDTH): "¢, cent, cents",
    Unit("dollar", variety="United States"): "usd, us$, us $, u.s.$, us dollar, us dollars, u.s. dollars",
    Unit("dollar", variety="Australia"): "aud, a$, au$, australian dollars",
    Unit("dollar", variety="Canada"): "cad, c$, ca$, canadian dollars",
    Unit("dollar", variety="Hong Kong"): "hkd, hk$, hong kong dollars",
    Unit("dollar", variety="Singapore"): "sgd, s$, singapore dollars",
    Unit("euro"): "€, eur, euro, euros",
    Unit("pound"): "pound, pounds",
    Unit("pound", variety="sterling"): "£, gbp, pounds sterling",
    Unit("pound", _HUNDREDTH, "sterling"): "pence",
    Unit("yen or yuan"): "¥",
    Unit("yen or yuan", variety="Japan"): "jpy, yen, 円",
    Unit("yen or yuan", variety="China"): "cny, rmb, yuan, 元",
    Unit("rupee"): "₹, inr, rs, rupee, rupees",
    Unit("franc"): "chf, franc, francs",
}
_MEASURES = {
    Unit("ratio", _HUNDREDTH): "%, percent, percents, per cent, pct, percentage, percentage point, percentage points",
    Unit("ratio", _HUNDREDTH**2): "bp, bps, basis point, basis points",
    Unit("multiple"): "x, times",
    Unit("time"): "sec, second, seconds",
    Unit("time", Fraction(60)): "min, minute, minutes",
    Unit("time", Fraction(3600)): "hr, hrs, hour, hours",
    Unit("time", Fraction(86400)): "day, days",
    Unit("time", Fraction(7 * 86400)): "week, weeks",
    Unit("calendar time"): "month, months",
    Unit("calendar time", Fraction(12)): "yr, yrs, year, years",
    Unit("length", Fraction(1, 1000)): "mm, millimetre, millimetres, millimeter, millimeters",
    Unit("length", _HUNDREDTH): "cm, centimetre, centimetres, centimeter, centimeters",
    Unit("length"): "m, metre, metres, meter, meters",
    Unit("length", Fraction(1000)): "km, kilometre, kilometres, kilometer, kilometers",
    Unit("length", Fraction("0.3048")): "ft, foot, feet",
    Unit("length", Fraction("1609.344")): "mi, mile, miles",
    Unit("mass", Fraction(1, 1000)): "mg, milligram, milligrams",
    Unit("mass"): "g, gram, grams",
    Unit("mass", Fraction(1000)): "kg, kilogram, kilograms",
    Unit("mass", Fraction(10**6)): "t, tonne, tonnes, metric ton, metric tons",
    Unit("volume", Fraction(1, 1000)): "ml, millilitre, millilitres, milliliter, milliliters",
    Unit("volume"): "litre, litres, liter, liters",
    **{Unit("power", size): f"{short}w, {long}watt, {long}watts" for short, long, size in _PREFIXES},
    **{Unit("energy", size): f"{short}wh, {long}watt hours, {long}watt-hours" for short, long, size in _PREFIXES},
    **{Unit("data", size): f"{short}b, {long}byte, {long}bytes" for short, long, size in _PREFIXES[1:]},
    Unit("pound", variety="weight"): "lb, lbs",
}

SCALES = {name: scale for scale, names in _SCALES.items() for name in names.split(", ")}
SUFFIXES = {"k": 10**3, "m": 10**6, "mm": 10**6, "b": 10**9, "t": 10**12}
"""Short scales. Some are also units: `5 m` can be five million or five metres."""
CURRENCIES = {name: unit for unit, names in _CURRENCIES.items() for name in names.split(", ")}
UNITS = CURRENCIES | {name: unit for unit, names in _MEASURES.items() for name in names.split(", ")}


def any_of(names: Iterable[str]) -> str:
    """Return a pattern for the longest of some names that does not end in the middle of a word."""
    longest_first = sorted(names, key=lambda name: (-len(name), name))
    return f"(?:{'|'.join(map(re.escape, longest_first))})(?!(?<=[a-zа-я])[a-zа-я])"


TERM = any_of({*SCALES, *SUFFIXES, *UNITS})
"""A pattern for any scale or unit."""
TERMS = rf"{TERM}(?: ?(?:of )?{TERM}){{0,3}}"
"""A pattern for a run of them, such as `millions of dollars`."""
