"""The subjects of one form that suit rows of some length, and the pieces that are shown for each."""

from functools import lru_cache
from random import Random

import numpy as np

from longgen.core.sampling import shuffled
from longgen.index.annotations.code import FORMS, SourceCode
from longgen.index.annotations.records import Numbers
from longgen.index.side import Side

LISTING_FORMS = ("callers", "callers_of_callers", "importers")
"""The forms whose answer has several members."""

_SUBJECTS_SHOWN = 13
"""A subject's pieces take at most this part of a row, so that a guess at which is asked about is seldom right."""
_FEWEST_SUBJECTS = 12
"""A project with fewer is not asked a form, since its few answers could be learnt by heart."""
_FEWEST_KEPT = 30


def projects_of(code: SourceCode, side: Side, length: int = 0) -> Numbers:
    """Return the projects of a side that have at least `length` tokens."""
    firsts = code.arrays["project_files"][code.arrays["project_starts"][:-1]]
    return np.flatnonzero(np.isin(firsts, side.documents) & (code.arrays["project_tokens"] >= length))


class Deck:
    """Some subjects, project by project. Those with the fewest members are left out if `needed` others remain.

    Args:
        code: The corpus's annotation.
        side: The side that the subjects are from.
        form: Their form.
        length: The rows' length.
        wanted: The most members to show of a subject.
        needed: How many subjects are enough.
    """

    def __init__(self, code: SourceCode, side: Side, form: str, length: int, wanted: int, needed: float) -> None:
        arrays, self._code, self._share = code.arrays, code, length // _SUBJECTS_SHOWN
        is_suited = arrays["subject_form"] == FORMS.index("definition" if form == "default" else form)
        subjects = np.flatnonzero(is_suited & np.isin(arrays["subject_project"], projects_of(code, side, length)))
        firsts, lasts = arrays["subject_starts"][subjects], arrays["subject_starts"][subjects + 1]
        totals = np.append(0, arrays["member_tokens"].cumsum())
        fitting = np.minimum(totals.searchsorted(totals[firsts] + self._share, "right") - 1, lasts) - firsts
        usable = np.flatnonzero(fitting > (form in LISTING_FORMS))
        counts, projects, kept = fitting.clip(max=max(wanted, 2)), arrays["subject_project"][subjects], [usable[:0]]
        for part in np.split(usable, np.flatnonzero(np.diff(projects[usable])) + 1):
            if len(part) >= _FEWEST_SUBJECTS:
                best = int(min(max(needed * len(part) / len(usable) + 1, _FEWEST_KEPT), len(part)))
                kept.append(part[counts[part] >= np.sort(counts[part])[-best]])
        cards = np.concatenate(kept)
        self.subjects, self.projects, self._counts = subjects[cards], projects[cards], counts[cards]

    def __len__(self) -> int:
        return len(self.subjects)

    def name(self, card: int) -> str:
        """Return a subject's name."""
        return str(self._code.arrays["subject_name"][self.subjects[card]], "ascii")

    def cards_of(self, project: int) -> range:
        """Return the numbers of a project's subjects."""
        return range(*self.projects.searchsorted([project, project + 1]).tolist())

    def pieces(self, card: int, rng: Random) -> list[int]:
        """Return the pieces of as many of a subject's members as fit its share of a row."""
        arrays, subject, count = self._code.arrays, self.subjects[card], int(self._counts[card])
        first, last = arrays["subject_starts"][subject : subject + 2].tolist()
        small = int(arrays["member_tokens"][first:last].searchsorted(self._share // count, "right"))
        members = shuffled(rng, arrays["members"][first : first + max(small, count)].tolist())[:count]
        return [piece for member in members for piece in member]


deck_for = lru_cache(maxsize=256)(Deck)
