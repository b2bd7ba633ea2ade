"""What an answer in prose says after its first sentence, for each form of `versions`."""

from collections.abc import Sequence

from longgen.index.revisions import largest_change
from longgen.tasks.base.blocks import DocumentBlock, Evidence
from longgen.tasks.base.citations import MOST_QUOTED, Citations, bullets, quoted_text, run_on


def first_or_last(form: str, holders: Sequence[Evidence], lacking: DocumentBlock | None, prose: Citations) -> str:
    """Name the neighbouring revision that lacks the sentence, and the others that have it. `holders` are by date."""
    others = holders[1:] if form == "first_revision" else holders[:-1]
    edge = prose.say(f"why_{form}", source=prose.name(lacking)) if lacking else prose.say(f"why_{form}_shown")
    return run_on(edge, prose.say(f"why_{form}_others", documents=prose.numbers(others)))


def in_force(wording: str, sentences: Sequence[Evidence], rank: int, prose: Citations) -> str:
    """Quote the revision that was in force, and name the one that replaced it."""
    quote = prose.cite("why_in_force", sentences[rank], wording)
    later = sentences[rank + 1 :]
    return run_on(quote, prose.say("why_next", source=prose.name(later[0])) if later else prose.say("why_no_next"))


def changed(pairs: Sequence[tuple[Evidence, Evidence]], prose: Citations) -> str:
    """Quote the largest change that each revision made to the section. `pairs` has the section before and after it."""

    def line(before: Evidence, after: Evidence) -> str:
        source, spans = prose.name(after), largest_change(quoted_text(before), quoted_text(after))
        quotes = {
            slot: prose.excerpt(section.within.span(section.start + span[0], section.start + span[1]))
            for slot, section, span in zip(("old", "quote"), (before, after), spans, strict=True)
            if span
        }
        group = "why_reworded" if all(spans) else "why_added" if spans[1] else "why_dropped"
        return prose.say(group, source=source, other=prose.name(before), **quotes)

    return bullets(line(*pair) for pair in pairs)


def compared(sections: Sequence[Evidence], prose: Citations) -> str:
    """Name the two revisions."""
    return prose.say("why_compared", source=prose.name(sections[0]), other=prose.name(sections[1]))


def majority(disputes: Sequence[tuple[str, Sequence[str], Sequence[Evidence]]], prose: Citations) -> str:
    """Count the copies for each blank. A dispute has the majority's value, and each copy's value and place."""

    def line(gold: str, values: Sequence[str], places: Sequence[Evidence]) -> str:
        agreeing = [place for value, place in zip(values, places, strict=True) if value == gold]
        slots = {"number": len(agreeing), "total": len(values), "other": next(v for v in values if v != gold)}
        return prose.say("why_majority", value=gold, documents=prose.numbers(agreeing), **slots)

    return bullets(line(*dispute) for dispute in disputes)


def differences(errors: Sequence[tuple[Evidence, str, str]], prose: Citations) -> str:
    """Quote each place where a copy is outvoted. An error has the place, the copy's value and the majority's."""
    lead, is_quoted = prose.say("why_in_copy", source=prose.name(errors[0][0])), len(errors) <= 2 * MOST_QUOTED
    lines = (
        prose.fill("why_outvoted", quote=prose.excerpt(place, value) if is_quoted else value, other=other)
        for place, value, other in errors
    )
    return run_on(lead, bullets(lines))
