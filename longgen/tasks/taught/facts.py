"""Has a teacher list the facts in a passage, and keeps those that their sentences bear out.

A request holds the passage and nothing of any task, row or length. So the reply cache shares it among them all.
"""

from collections import Counter
from dataclasses import dataclass
from functools import cache

from pydantic import Field, create_model

from longgen.core.model import Reply, Request
from longgen.core.spacing import on_one_line
from longgen.index.corpus import Corpus
from longgen.index.names import find_names
from longgen.tasks.taught.grounding import contains_phrase, has_value, invented_figures
from longgen.tasks.taught.replies import JsonReply, Line, Prompts, Rejected
from longgen.tasks.taught.sentences import Sentences, dated_title, merged

REASON = "reason"
"""The attribute of a fact that gives a cause, a motive or a purpose."""

_TOKENS_READ_PER_FACT, _TOKENS_WRITTEN_PER_FACT, _FEWEST_FACTS = 170, 130, 3
_MOST_SENTENCES, _MOST_NAMES = 6, 12


class ListedFact(JsonReply):
    """A fact as the teacher lists it."""

    sentences: list[int] = Field(json_schema_extra={"maxItems": _MOST_SENTENCES})
    statement: Line
    subject: Line
    attribute: Line
    value: Line
    time: Line = ""


class ListedFacts(JsonReply):
    """The facts of one passage, the most important first."""

    facts: list[ListedFact]


@cache
def _up_to(count: int) -> type[ListedFacts]:
    """Return the reply whose schema allows so many facts. A small model would otherwise go on until it is cut."""
    limited = Field(json_schema_extra={"maxItems": count})
    return create_model("ListedFacts", __base__=ListedFacts, facts=(list[ListedFact], limited))


@dataclass(frozen=True, eq=False)
class Fact:
    """Something that a passage says.

    Attributes:
        statement: It in a sentence that stands alone.
        subject: Who or what it is about.
        attribute: What it tells of the subject.
        value: The words of the evidence that tell it.
        time: When it holds, if the text says.
        evidence: The sentences that it rests on.
        core: Those of them that have the value.
        passage: The passage that has them.
        rank: Its place in that passage's list, from 0 for the most important.
    """

    statement: str
    subject: str
    attribute: str
    value: str
    time: str
    evidence: tuple[Sentences, ...]
    core: Sentences
    passage: Sentences
    rank: int

    def quote(self, corpus: Corpus) -> str:
        """Return the text of its evidence, on one line."""
        return on_one_line(" … ".join(run.text(corpus) for run in self.evidence))


def reading_request(corpus: Corpus, prompts: Prompts, passage: Sentences) -> Request:
    """Return the request for a passage's facts."""
    text, numbers = passage.text(corpus), range(passage.first, passage.last)
    lines = (on_one_line(Sentences(passage.document, n, n + 1).text(corpus)) for n in numbers)
    names = Counter(name for _, name in find_names(text, corpus.languages.of(text)))
    count = min(passage.tokens(corpus) // _TOKENS_READ_PER_FACT, prompts.max_tokens // _TOKENS_WRITTEN_PER_FACT)
    count = max(count, _FEWEST_FACTS)
    asked = prompts.say(
        "read_passage",
        title=dated_title(corpus, passage.document),
        section=on_one_line(passage.section(corpus)) or "-",
        names="; ".join(name for name, _ in names.most_common(_MOST_NAMES)) or "-",
        sentences="\n".join(f"[{n}] {line}" for n, line in enumerate(lines, 1)),
        count=count,
    )
    return prompts.to_write("read", asked, _up_to(count))


def _kept(corpus: Corpus, passage: Sentences, listed: ListedFact, rank: int) -> Fact | Rejected:
    cited, said = {passage.first + n - 1 for n in listed.sentences}, listed.model_dump_json()
    if not 0 < len(cited) <= _MOST_SENTENCES or not cited <= {*range(passage.first, passage.last)}:
        return Rejected("misquoted", f"it must cite 1 to {_MOST_SENTENCES} of the passage's sentences", said)
    evidence = tuple(merged(Sentences(passage.document, n, n + 1) for n in cited))
    holders = (run for has in (contains_phrase, has_value) for run in evidence if has(run.text(corpus), listed.value))
    if not (core := next(holders, None)):
        return Rejected(
            "misquoted", f"'{listed.value}' is not in the sentences that it cites: {listed.statement}", said
        )
    told = (listed.statement, listed.subject, listed.attribute.lower(), listed.value, listed.time)
    fact = Fact(*told, evidence, core, passage, rank)
    source = "\n".join([dated_title(corpus, passage.document), passage.section(corpus), passage.text(corpus)])
    if invented := invented_figures(fact.statement, source):
        return Rejected("ungrounded", f"the passage lacks {', '.join(invented)}: {fact.statement}", said)
    return fact


def read_facts(corpus: Corpus, passage: Sentences, reply: Reply) -> list[Fact | Rejected]:
    """Return each fact in a reply, or why it is dropped."""
    try:
        return [_kept(corpus, passage, listed, n) for n, listed in enumerate(ListedFacts.read(reply).facts)]
    except Rejected as rejected:
        return [rejected]
