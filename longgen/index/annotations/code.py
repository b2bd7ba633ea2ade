"""The pieces of the source files, and the names in each repository that a question could be about."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, Literal, get_args

import numpy as np

from longgen.index.annotations.base import Arrays
from longgen.index.annotations.code_pieces import (
    COLUMNS,
    FUNCTION,
    IMPORT,
    UNUSABLE,
    CodePiece,
    hints_at,
    pieces_of,
    stems_of,
)
from longgen.index.annotations.records import Numbers, Records, StoredRecord, key_number
from longgen.index.corpus import Corpus
from longgen.reading.syntax.languages import language_of
from longgen.reading.syntax.uses import is_distinctive

CodeForm = Literal["callers", "definition", "importers", "callers_of_callers", "docstrings", "default"]
FORMS = get_args(CodeForm)
HEADER_TOKENS = 30
"""About what it costs to show a piece in a file of its own."""
PLAIN_NAME = re.compile(r"[\w$]{1,60}", re.ASCII)

_MOST_MEMBERS = 200
_MOST_DEFINED = 4
_SMALL_FUNCTION = 120

Member = tuple[int, int]
"""Two pieces that are shown together, or one piece twice."""


def family_of(path: str) -> str:
    """Return a file's language, with TypeScript counted as JavaScript."""
    language = language_of(path) or ""
    return "javascript" if language in ("typescript", "tsx") else language


class SourceCode(Records):
    """A record for each `CodePiece`, and the subjects of each project.

    A project is what one side has of a repository in one language. `project_files` lists the files of all in turn,
    from `project_starts`, and `project_tokens` has their usable lengths. `is_traceable` marks the functions whose name
    is distinctive and is defined once in their project.

    A subject is a name that one form could ask about. It has a `subject_name`, `subject_form` and `subject_project`.
    From `subject_starts`, `members` has the pieces that make its answer, by increasing `member_tokens`.
    """

    document_type = "code"
    columns = COLUMNS

    @classmethod
    def records_of(cls, corpus: Corpus, document: int) -> Iterator[StoredRecord]:
        return pieces_of(corpus, document)

    def pieces(self, records: Numbers | Sequence[int]) -> list[CodePiece]:
        """Return some pieces."""
        texts, width = self.read(records), len(CodePiece._fields)
        return list(map(CodePiece._make, zip(*(texts[n::width] for n in range(width)), strict=True)))

    def imports(self, file: int) -> str:
        """Return the text of a file's import statements."""
        first, last = self.firsts[file : file + 2]
        return "".join(self.read(first + np.flatnonzero(self.arrays["type"][first:last] == IMPORT)))

    def files(self, project: int) -> Numbers:
        """Return a project's files."""
        first, last = self.arrays["project_starts"][project : project + 2]
        return self.arrays["project_files"][first:last]

    @classmethod
    def combine(cls, corpus: Corpus, parts: Iterable[Arrays]) -> Arrays:
        code = cls(corpus, super().combine(corpus, parts))
        projects, tokens = list(code._projects()), code.arrays["tokens"]
        is_traceable, totals, found = np.zeros(len(tokens), bool), [], defaultdict[str, list[Any]](list)
        for number, files in enumerate(projects):
            records = [n for file in files for n in code.of_document(file)]
            project = _Project(code, [n for n in records if code.arrays["type"][n] != UNUSABLE])
            is_traceable[list(project.traceable.values())] = True
            totals.append(sum(project.tokens.values()))
            for form, name, members in project.subjects():
                members = sorted(members, key=project.cost)[:_MOST_MEMBERS]
                found["subjects"].append((FORMS.index(form), number, len(members)))
                found["names"].append(name)
                found["members"] += [(*member, project.cost(member)) for member in members]
        subjects, members_found = (np.array(found[name], np.int64).reshape(-1, 3) for name in ("subjects", "members"))
        return {
            **code.arrays,
            "is_traceable": is_traceable,
            "project_files": np.array([file for files in projects for file in files], np.int64),
            "project_starts": np.cumsum([0, *map(len, projects)]),
            "project_tokens": np.array(totals, np.int64),
            "subject_name": np.array(found["names"], "S60"),
            "subject_form": subjects[:, 0],
            "subject_project": subjects[:, 1],
            "subject_starts": np.append(0, subjects[:, 2].cumsum()),
            "members": members_found[:, :2],
            "member_tokens": members_found[:, 2],
        }

    def _projects(self) -> Iterator[list[int]]:
        """Yield each project's files. Those in no repository count as one, and no path comes twice."""
        corpus = self.corpus
        for side in (corpus.side(held_out, types=["code"]) for held_out in (False, True)):
            loose = corpus.without_collections(side).documents
            for documents in (*(work.documents for work in corpus.collections_of(side)), loose):
                by_path: dict[tuple[str | None, str], dict[str, int]] = defaultdict(dict)
                for file in documents[self.firsts[documents] < self.firsts[documents + 1]].tolist():
                    path = corpus.title(file)
                    by_path[corpus.source_of(file), family_of(path)].setdefault(path, file)
                yield from (list(files.values()) for files in by_path.values())


class _Project:
    """Which of a project's pieces call, mention and import each name."""

    def __init__(self, code: SourceCode, records: list[int]) -> None:
        self.tokens: dict[int, int] = dict(zip(records, code.arrays["tokens"][records].tolist(), strict=True))
        self._files: dict[int, int] = dict(zip(records, code.documents[records].tolist(), strict=True))
        self._corpus, self._names, self._summaries = code.corpus, dict[int, str](), dict[int, str]()
        self._users: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
        for n in sorted(records, key=self.tokens.__getitem__):
            piece = CodePiece(*code.read_run(n, n + 1))
            facts = piece.facts
            if code.arrays["type"][n] == FUNCTION and PLAIN_NAME.fullmatch(piece.name):
                self._names[n] = piece.name
                self._summaries |= {n: piece.stems} if "summary" in facts else {}
            for role in ("call", "mention") if n in self._names else ("import",):
                for name in set(facts.get(role, ())) - {piece.name, *facts.get("unclear", ())}:
                    if role == "import" or not hints_at(name, piece.name):
                        self._users[role][name].append(n)
        counts = Counter(self._names.values())
        self.traceable = {name: n for n, name in self._names.items() if counts[name] == 1 and is_distinctive(name)}

    def cost(self, member: Member) -> int:
        """Return about how many tokens it takes to show a member."""
        first, second = member
        apart = self._files[first] != self._files[second]
        return self.tokens[first] + self.tokens[second] * (first != second) + HEADER_TOKENS * (1 + apart)

    def _callers(self, name: str) -> list[int]:
        """Return the functions that call a name, the shortest first, with no two of one name."""
        return list({self._names[n]: n for n in reversed(self._users["call"].get(name, ()))}.values())[::-1]

    def subjects(self) -> Iterator[tuple[CodeForm, str, list[Member]]]:
        """Yield each subject's form, name and members."""
        callers = {name: self._callers(name) for name in self.traceable}
        for name, function in self.traceable.items():
            found = callers[name]
            if len(found) > 1:  # functions that only mention the name come along as traps, where there is room
                traps = dict(zip(found[2:4], self._users["mention"].get(name, ()), strict=False))
                yield "callers", name, [(n, traps.get(n, n)) for n in found]
            middles = {self._names[n] for n in found}
            chains = {
                outer: (middle, outer)
                for middle in found
                for outer in islice(callers.get(self._names[middle], ()), 2)
                if self._names[outer] not in middles and outer != function
            }
            if len(chains) > 1:
                yield "callers_of_callers", name, list(chains.values())
        yield from self._defined(callers)
        counts = Counter(self._summaries.values())
        for function, stems in self._summaries.items():
            if counts[stems] == 1:
                yield "docstrings", self._names[function], [(function, function)]
        yield from self._imported()

    def _defined(self, callers: dict[str, list[int]]) -> Iterator[tuple[CodeForm, str, list[Member]]]:
        """A file gives only a few, or a large one would be a good guess. A caller of like size comes as a trap."""
        given = Counter[int]()
        for name in sorted(self.traceable, key=key_number):
            function = self.traceable[name]
            file = self._files[function]
            if given[file] < _MOST_DEFINED and not any(
                stem in self._corpus.title(file).lower() for stem in stems_of(name)
            ):
                given[file] += 1
                gaps = (
                    (abs(self.tokens[n] - self.tokens[function]), n) for n in callers[name] if self._files[n] != file
                )
                gap, trap = min(gaps, default=(0, function))
                yield "definition", name, [(function, trap if gap <= _SMALL_FUNCTION else function)]

    def _imported(self) -> Iterator[tuple[CodeForm, str, list[Member]]]:
        """Each import comes with one of its file's shorter functions, so that a row is not all imports."""
        functions = defaultdict(list)
        for n in self._names:
            if self.tokens[n] <= _SMALL_FUNCTION:
                functions[self._files[n]].append(n)
        for name, found in sorted(self._users["import"].items()):
            by_file = {self._files[n]: n for n in reversed(found)}
            beside = {n: functions[file] or [n] for file, n in by_file.items()}
            if len(beside) > 1:
                yield "importers", name, [(n, others[n % len(others)]) for n, others in beside.items()]
