"""The sections of each work's revisions, and the changes between them on which any two readers would agree."""

import json
import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations, groupby, pairwise, starmap
from typing import Any, NamedTuple

import numpy as np
from stringzilla import count as count_in

from longgen.core.documents import OMISSION
from longgen.core.seeding import stable_hash
from longgen.core.segments import find_paragraphs
from longgen.core.spacing import on_one_line
from longgen.index.annotations.base import Annotation, Arrays
from longgen.index.annotations.quotable import Quotable, is_plain
from longgen.index.corpus import Corpus
from longgen.index.revisions import OPENING, around_change, is_minor_change, sure_wording, wording_key
from longgen.index.text_width import width

CHANGE_KINDS = ("first_revision", "last_revision", "in_force", "changed", "added", "removed")
GOLD_IS_A_REVISION = ("first_revision", "last_revision", "changed")
FEWEST_REVISIONS, FEWEST_GOLDS = 3, 5
_MOST_ADVANTAGE = 0.06
_FURTHEST_COMPARED = 4
_MOST_SENTENCES = 4
_SHORTEST_SECTION = 200
_BULLET = re.compile(r"\A(?:[-*+]|\d+[.)])\s+")


class RevisedWork(NamedTuple):
    """A work's dated revisions, oldest first, and what changed. Revisions are numbered by their places here.

    Attributes:
        title: The work's name.
        documents: Each revision's document. `dates` has its date.
        edges: For each revision, the corpus's sentence that opens each section, and then the one after the last.
        changes: For each of `CHANGE_KINDS`, groups of changes that have the same gold. In each change, `places` has a
            sentence for each revision, or None. It is the one that is asked about, or its section's heading.
    """

    title: str
    documents: list[int]
    dates: list[str]
    edges: list[list[int]]
    changes: dict[str, list[list[dict[str, Any]]]]


@dataclass(eq=False)
class _RevisedSection:
    """A heading, if there is one, and the text up to the next. Revisions that have the same text share one."""

    heading: str
    pieces: Sequence[str]

    @cached_property
    def text(self) -> str:
        return "".join(self.pieces).strip()

    @cached_property
    def wordings(self) -> tuple[str, str]:
        """The wording by the strictest reading, and by the most lenient."""
        return wording_key(self.text, keep_case=True), sure_wording(self.text)

    @cached_property
    def sentences(self) -> dict[str, str]:
        """The sentences and list items under the heading, each on one line, with their wording."""
        lines = (_BULLET.sub("", on_one_line(piece).strip()) for piece in self.pieces[1 + self.heading.count("\n") :])
        return {line: key for line in lines if (key := wording_key(line, keep_case=True))}

    def only_here(self, other: "_RevisedSection") -> list[str]:
        """Return the sentences that another lacks, or none if any change is not that of a plain sentence."""
        known, kept = set(other.sentences.values()), set(self.sentences.values())
        new = [line for line, key in self.sentences.items() if key not in known]
        # Quoting the whole section must not come near the answer.
        if len(new) > min(_MOST_SENTENCES, len(kept) // 4):
            return []
        if not all(is_plain(line) and not line[-1].isalpha() for line in new):
            return []
        # Nor must picking among the plain sentences be much better than picking among all.
        if not new or 1 / sum(map(is_plain, self.sentences)) - 1 / len(self.sentences) > _MOST_ADVANTAGE:
            return []
        gone = [line for line, key in other.sentences.items() if key not in kept]
        # Readers differ on a corrected typo, and on where a sentence starts if no stop comes before it.
        if any(is_minor_change(line, old) for line in new for old in gone):
            return []
        lines, flat = list(self.sentences), on_one_line(self.text)
        follows_stop = (not n or lines[n - 1][-1] in ".!?。！？।؟:;" for n in map(lines.index, new))
        return new if all(follows_stop) and all(flat.count(line) == 1 for line in new) else []


class _Revision:
    """One revision. In one without headings, each paragraph is a section.

    Attributes:
        named: The sections that a question can name, by their headings' wording, each with its first sentence.
        plain: The number of each plain sentence, by its text.
    """

    def __init__(self, corpus: Corpus, document: int, known: dict[tuple[str, ...], _RevisedSection]) -> None:
        text, cuts, low = (
            corpus.text(document),
            corpus.pieces(document).cuts.tolist(),
            corpus.sentence_bounds(document)[0],
        )
        pieces, segments = [text[start:end] for start, end in pairwise([0, *cuts])], find_paragraphs(text)
        headings = [segment for segment in segments if segment.type == "heading"]
        names = Counter(wording_key(text[heading.start : heading.end]) for heading in headings)
        starts = {0: ""}
        for segment in headings if len(headings) > 1 else segments:
            first = bisect_right(cuts, segment.start)
            is_aligned = cuts[first] - len(pieces[first].lstrip()) == segment.start
            starts[first] = text[segment.start : segment.end] * (is_aligned and segment.type == "heading")
        edges = [*starts, len(cuts)]
        self.edges = [low + edge for edge in edges]
        runs = ((starts[first], tuple(pieces[first:last])) for first, last in pairwise(edges))
        sections = [known.setdefault(run, _RevisedSection(heading, run)) for heading, run in runs]
        self._wording = f" {' '.join(section.wordings[0] for section in sections).lower()} "
        self.named: dict[str, tuple[_RevisedSection, int]] = {}
        for section, following, first in zip(sections, [*sections[1:], None], self.edges, strict=False):
            # Readers differ on whether a section includes its subsections. One with an omission would seem changed.
            is_whole = not following or (
                following.heading and _mark(section.heading).startswith(_mark(following.heading))
            )
            if (
                is_whole
                and (name := wording_key(section.heading))
                and names[name] == 1
                and OMISSION not in section.text
            ):
                self.named[name] = section, first
        is_quotable = np.flatnonzero(Quotable.of(corpus).flags[low : low + len(cuts)]).tolist()
        self.plain = {on_one_line(pieces[n]).strip(): low + n for n in is_quotable}

    def count(self, sentence: str) -> int:
        """Return how often it has a sentence's wording, in any section."""
        return int(count_in(self._wording, f" {wording_key(sentence)} ", allowoverlap=True))


def _mark(heading: str) -> str:
    """Return a heading's leading `#` signs, or the character that underlines it."""
    return heading[-1] if "\n" in heading else heading[: len(heading) - len(heading.lstrip("#"))]


def _sentence_changes(revisions: Sequence[_Revision]) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield the sentences that some revisions lack, and those that have other words in one place."""
    changed = {}
    for text in dict.fromkeys(text for revision in revisions for text in revision.plain):
        places = [revision.plain.get(text) for revision in revisions]
        if None in places and all(r.count(text) == (at is not None) for r, at in zip(revisions, places, strict=True)):
            changed[text] = places
            holders = [n for n, place in enumerate(places) if place is not None]
            # With one holder, finding the sentence would be enough.
            for kind, end in (("first_revision", 0), ("last_revision", -1)) if len(holders) > 1 else ():
                yield kind, {"text": text, "places": places, "revision": holders[end]}
    for _, group in groupby(sorted(changed), lambda text: text[:OPENING]):
        texts, seen = list(group), set()
        for before, after in dict.fromkeys(filter(None, starmap(around_change, combinations(texts, 2)))):
            fitting = {
                text: text[len(before) : -len(after)]
                for text in texts
                if text.startswith(before) and text.endswith(after)
            }
            is_distinct = len(set(map(wording_key, fitting.values())) - {""}) == len(fitting)
            if (
                is_distinct
                and tuple(fitting) not in seen
                and not any(starmap(is_minor_change, combinations(fitting, 2)))
            ):
                seen.add(tuple(fitting))
                found = [[text for text in fitting if changed[text][n] is not None] for n in range(len(revisions))]
                places = [changed[held[0]][n] if len(held) == 1 else None for n, held in enumerate(found)]
                wordings = [fitting[held[0]] if len(held) == 1 else None for held in found]
                yield "in_force", {"text": before, "after": after, "wordings": wordings, "places": places}


def _section_changes(revisions: Sequence[_Revision], name: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield how a section changed. A run is the consecutive revisions that have one wording of it."""
    sections = {n: revision.named[name][0] for n, revision in enumerate(revisions) if name in revision.named}
    runs = [list(run) for _, run in groupby(sections, lambda n: sections[n].wordings)]
    heading = on_one_line(sections[runs[-1][-1]].heading.partition("\n")[0].strip("# "))
    places = [revision.named[name][1] if name in revision.named else None for revision in revisions]
    about, steps, seen = {"text": heading, "places": places, "is_section": True}, [], set()
    for early, late in combinations(range(len(runs) * (wording_key(heading) == name)), 2):
        old, new = sections[runs[early][-1]], sections[runs[late][0]]
        if late - early > _FURTHEST_COMPARED or any(map(str.__eq__, old.wordings, new.wordings)):
            continue
        has_prose = all(
            len(section.sentences) > 1 and width(section.text) > _SHORTEST_SECTION for section in (old, new)
        )
        if has_prose and not is_minor_change(old.text, new.text):
            steps.append((early, late))
        pair = runs[early][-1], runs[late][0]
        for kind, having, lacking in (("added", new, pair[0]), ("removed", old, pair[1])):
            found = having.only_here(sections[lacking])
            # A sentence that only moved to another section must not seem to be gone.
            if found and (key := (kind, *found)) not in seen and not any(map(revisions[lacking].count, found)):
                seen.add(key)
                lines = list(having.sentences)
                cues = [line in found for line in (lines[0], lines[-1], max(lines, key=len), min(lines, key=len))]
                yield kind, {**about, "pair": pair, "sentences": found, "cues": cues, "chance": len(found) / len(lines)}
    run_of = [next((run for run, members in enumerate(runs) if n in members), None) for n in range(len(revisions))]
    for run in (late for early, late in steps if late == early + 1):
        yield "changed", {**about, "revision": runs[run][0], "runs": run_of, "steps": steps}


def _by_revision(changes: Iterable[dict[str, Any]]) -> list[list[dict[str, Any]]]:
    """Group changes by the revision that is their gold. With few such revisions, their dates would tell which it is."""
    groups = defaultdict(list)
    for change in changes:
        groups[change["revision"]].append(change)
    return list(groups.values()) if len(groups) >= FEWEST_GOLDS else []


def _at_chance(changes: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Leave out some changes, so that a section's first, last, longest or shortest sentence is no better a guess."""
    kept, surplus = list[dict[str, Any]](), np.zeros(4)
    for change in sorted(changes, key=lambda change: (sum(change["cues"]), stable_hash(change["sentences"][0]))):
        step = (np.array(change.pop("cues")) - change.pop("chance")) / len(change["sentences"])
        if (surplus + step).max() <= max(len(kept) / 30, 0.5):
            kept.append(change)
            surplus += step
    return kept


def _read_work(corpus: Corpus, members: Sequence[int]) -> RevisedWork:
    """Revisions without a date of their own cannot be ordered, and are left out."""
    dates = {n: corpus.passage(n, 1).date or "" for n in members}
    counts, known = Counter(dates.values()), dict[tuple[str, ...], _RevisedSection]()
    documents = sorted((n for n in members if dates[n] and counts[dates[n]] == 1), key=dates.__getitem__)
    revisions = [_Revision(corpus, n, known) for n in documents if len(documents) >= FEWEST_REVISIONS]
    names = dict.fromkeys(name for revision in revisions for name in revision.named)
    changes: dict[str, list[dict[str, Any]]] = {kind: [] for kind in CHANGE_KINDS}
    for found in (_sentence_changes(revisions), *(_section_changes(revisions, name) for name in names)):
        for kind, change in found:
            changes[kind].append(change)
    changes |= {kind: _at_chance(changes[kind]) for kind in ("added", "removed")}
    if any(len(dates[n]) < len("2000-01-01") for n in documents):
        changes["in_force"] = []
    groups = {
        kind: _by_revision(found) if kind in GOLD_IS_A_REVISION else [[change] for change in found]
        for kind, found in changes.items()
    }
    title = on_one_line(corpus.document(members[0]).collection or "").strip()
    edges = [revision.edges for revision in revisions]
    return RevisedWork(title, documents, [dates[n] for n in documents], edges, groups)


class Changes(Annotation):
    """Numbers the works that have revisions.

    Attributes:
        work_of: Each document's work, or -1.
        titles: Each work's name.
        counts: How many groups of changes each work has, of each of `CHANGE_KINDS`.
    """

    def __init__(self, corpus: Corpus, arrays: Arrays) -> None:
        super().__init__(corpus, arrays)
        self.work_of, self.titles, self.counts = arrays["work_of"], arrays["titles"], arrays["counts"]
        self.work = lru_cache(64)(self._work)
        """Gives a `RevisedWork` by its number."""

    @classmethod
    def annotate(cls, corpus: Corpus, documents: range) -> Arrays:
        """A work is read with its first document."""
        firsts, works = dict[int, int](), []
        for n in documents:
            if n not in firsts and corpus.is_revision(n):
                firsts |= dict.fromkeys(members := corpus.collection(n), min(members))
                works += [_read_work(corpus, members)] if min(members) == n else []
        texts = [json.dumps(work).encode() for work in works]
        counts = [[len(work.changes[kind]) for kind in CHANGE_KINDS] for work in works]
        return {
            "work_of": np.array([firsts.get(n, -1) for n in documents], np.int64),
            "titles": np.array([work.title for work in works], np.str_),
            "counts": np.array(counts, np.int64).reshape(-1, len(CHANGE_KINDS)),
            "json": np.frombuffer(b"".join(texts), np.uint8),
            "ends": np.array(list(map(len, texts)), np.int64),
        }

    @classmethod
    def combine(cls, corpus: Corpus, parts: Iterable[Arrays]) -> Arrays:
        arrays = super().combine(corpus, parts)
        work_of = np.unique(np.append(arrays["work_of"], -1), return_inverse=True)[1][:-1] - 1
        return {**arrays, "work_of": work_of, "ends": np.append(0, arrays["ends"].cumsum())}

    def _work(self, number: int) -> RevisedWork:
        start, end = self.arrays["ends"][number : number + 2]
        return RevisedWork(*json.loads(self.arrays["json"][start:end].tobytes()))
