"""What an answer in prose says after its first sentence, for the forms of `quote` that take several steps."""

from collections.abc import Sequence

from longgen.tasks.base.blocks import Evidence
from longgen.tasks.base.citations import Citations, bullets, run_on
from longgen.tasks.base.prose import as_inner_text


def following(term: str, uses: Sequence[Evidence], prose: Citations) -> str:
    """Say where each use of a term is, and quote the last."""
    *earlier, last = uses
    found = prose.cite("why_use", last, term, number=len(uses))
    group = "why_earlier_uses" if earlier[1:] else "why_earlier_use"
    return run_on(found, prose.say(group, documents=prose.numbers(earlier)))


def chain(steps: Sequence[tuple[str, Evidence, Evidence]], prose: Citations) -> str:
    """Quote each name where it is found, and where it leads."""
    lines = (
        prose.cite(group, place, name, term=as_inner_text(name))
        for name, *places in steps
        for group, place in zip(("why_name", "why_leads"), places, strict=True)
    )
    return bullets(lines)
