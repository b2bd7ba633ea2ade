"""Words a question and its reply as they come after others: referring back, and without what has been said."""

from collections.abc import Sequence
from functools import lru_cache

from longgen.core.interleaving import TITLED
from longgen.generation.assembly.written import Written
from longgen.tasks.base.blocks import DocumentBlock
from longgen.tasks.base.citations import holder_of
from longgen.tasks.base.layout import Layout
from longgen.tasks.base.prose import FilledPhrasing, ProseWriter, title_of
from longgen.wording.groups import Groups

_ALWAYS, _STANDING = "always_", "standing_"


@lru_cache(maxsize=64)
def _rules(groups: Groups) -> list[tuple[str, str, bool]]:
    """Return each rule that can be given once, the words for that, and whether every question must then have it."""
    return [
        (groups.texts(name.removeprefix(prefix))[0], groups.texts(name)[0], prefix == _ALWAYS)
        for prefix in (_STANDING, _ALWAYS)
        for name in groups.names()
        if name.startswith(prefix) and groups.file_of(name.removeprefix(prefix))
    ]


def _instructions(written: Written) -> str:
    return written.asked[written.spans[0][1] :].strip()


def standing_rules(groups: Groups, each: Sequence[Written]) -> dict[str, str]:
    """Return the questions' rules that are to be given once, before them all, each with the words for that."""
    texts = list(map(_instructions, each))
    return {
        rule: once
        for rule, once, is_for_all in _rules(groups)
        if texts and (all if is_for_all else any)(rule in text for text in texts)
    }


def _title(written: Written) -> str:
    """Return the title of the documents that a question's evidence is in, if they have only one."""
    holders = map(holder_of, written.answers[0].evidence)
    titles = {holder.passage.title if isinstance(holder, DocumentBlock) else "" for holder in holders}
    return titles.pop() if len(titles) == 1 else ""


def without_repeats(groups: Groups, each: Sequence[Written], layout: Layout) -> list[Written]:
    """Return questions in the order given, with replies that say a document's title, and a remark on it, only once."""
    if not groups.file_of("titled_document"):
        return list(each)
    titled, plain, remarks = _repeatable(groups)
    shorter, result = dict[int, dict[str, str]](), []
    for written in each:
        reply, answer = written.reply, written.answer
        holders = {layout.document_number(holder): holder for holder in map(holder_of, written.answers[0].evidence)}
        for number, holder in holders.items():
            for said, instead in shorter.setdefault(number, {}).items():
                reply, answer = reply.replace(said, instead), answer.replace(said, instead)
            if (in_full := titled.format(title=title_of(layout, holder), number=number)) in answer:
                shorter[number][in_full] = plain.format(number=number)
            if any(remark in answer for remark in remarks):
                shorter[number] |= dict.fromkeys(remarks, "")
        result.append(written._replace(reply=reply, answer=answer))
    return result


@lru_cache(maxsize=64)
def _repeatable(groups: Groups) -> tuple[str, str, list[str]]:
    """Return the patterns of a document's name with its title and without, and the remarks that are said once."""
    names = filter(groups.file_of, groups.texts("said_once") if groups.file_of("said_once") else ())
    titled, plain = groups.fixed("titled_document", "title", "number"), groups.fixed("numbered_document", "number")
    return titled.pattern, plain.pattern, [f" {text}" for name in names for text in groups.texts(name)]


def _references(earlier: Written, written: Written) -> list[tuple[str, str]]:
    """Return each kind of thing that a question could refer back to, with its name."""
    found, asking = [], written.answers[0].question.text
    if (title := _title(written)) and title == _title(earlier):
        report = asking.slots.get("report") if isinstance(asking, FilledPhrasing) else None
        found = [("report", str(report))] if report else [(kind, title) for kind in TITLED if kind != "report"]
    if written.answers[0].question.follows:
        kind, gold = written.answers[0].question.follows, earlier.answers[0].answer
        found.append((f"first_{kind}" if isinstance(gold, list) and gold[1:] else kind, _first(gold)))
    return found


def _first(gold: object) -> str:
    return str(gold[0] if isinstance(gold, list) else gold)


def as_follow_up(
    groups: Groups, written: Written, earlier: Written | None, standing: Sequence[str]
) -> tuple[str, list[tuple[str, str]]]:
    """Return the words for a question, and the kind and the name of each thing that they refer back to.

    Args:
        groups: The wording.
        written: The question in full.
        earlier: The one just before it, if it may be referred to.
        standing: The rules that have been given already.
    """
    text, instructions, refers = written.asked[: written.spans[0][1]], _instructions(written), list[tuple[str, str]]()
    for kind, name in _references(earlier, written) if earlier else ():
        if groups.file_of(f"that_{kind}"):
            phrases = (own.pattern.format(name=name) for own in groups.phrasings_within(f"named_{kind}", ["name"]))
            phrase = next((phrase for phrase in phrases if phrase in text), None)
            if phrase and earlier and (kind not in TITLED or phrase in earlier.asked):
                instead = ProseWriter(groups, text).fill(f"that_{kind}")
                text, refers = text.replace(phrase, instead, 1), [*refers, (kind, name)]
    for rule in standing:
        instructions = instructions.replace(f"{rule} ", "").removesuffix(rule).strip()
    return ("\n" if "\n" in text else " ").join([text, instructions]).strip(), refers
