"""What an answer in prose says after its first sentence, for each form of `mentions`."""

from collections.abc import Sequence

from longgen.tasks.base.blocks import Evidence
from longgen.tasks.base.citations import MOST_QUOTED, Citations, bullets, run_on
from longgen.tasks.base.prose import as_inner_text, find_words

_AROUND_A_TERM = 100


def which(term: str, uses: Sequence[Evidence], prose: Citations) -> str:
    """Quote a term in each of its documents."""
    return prose.passages(uses, term)


def count(term: str, uses: Sequence[Evidence], prose: Citations) -> str:
    """Name every document that was counted."""
    unquoted = prose.say("why_counted", documents=prose.numbers(uses)) if len(uses) > MOST_QUOTED else ""
    return run_on(unquoted, prose.passages(uses, term))


def two_terms(form: str, terms: Sequence[str], uses: Sequence[Sequence[Evidence]], prose: Citations) -> str:
    """Quote the documents that count, and name those that the second term rules out.

    `uses` has the use of the first term in each document, and then that of the second if there is one.
    """

    def line(found: Sequence[Evidence]) -> str:
        source = prose.name(found[0])
        quotes = [prose.excerpt(use, term, most=_AROUND_A_TERM) for use, term in zip(found, terms, strict=False)]
        with_both = [quote for quote in quotes if all(find_words(quote, term) >= 0 for term in terms)]
        return prose.fill("passage", source=source, quote=prose.join(with_both[:1] or quotes))

    kept = [found for found in uses if (len(found) == 2) == (form == "both")]
    others = prose.numbers(found[0] for found in uses if found not in kept)
    slots = {"term": as_inner_text(terms[0]), "other": as_inner_text(terms[1]), "documents": others}
    if not kept:
        return prose.say("why_only_in", **slots)
    lead = prose.say("examples") if len(kept) > MOST_QUOTED else ""
    return run_on(lead, bullets(map(line, kept[:3] if lead else kept)), prose.say(f"why_not_{form}", **slots))


def by_date(form: str, term: str, uses: Sequence[Evidence], prose: Citations) -> str:
    """Quote the first of some uses that are in order of date, and name the runner-up."""
    quote = prose.say("it_says", quote=prose.excerpt(uses[0], term))
    return run_on(quote, prose.say(f"why_{form}", source=prose.name(uses[1]), documents=prose.numbers(uses)))


def order(terms: Sequence[str], uses: Sequence[Evidence], prose: Citations) -> str:
    """Give the place of each term's first use, with a quote unless there are many."""
    pairs = zip(map(as_inner_text, terms), terms, uses, strict=True)
    if len(terms) > MOST_QUOTED:
        lines = (prose.fill("item_in", item=item, source=prose.name(use)) for item, _, use in pairs)
    else:
        lines = (prose.passage(use, term, item=item, most=_AROUND_A_TERM) for item, term, use in pairs)
    return run_on(prose.say("why_first_uses"), bullets(lines))
