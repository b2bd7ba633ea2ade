"""Has the teacher word a question on a group of facts, and applies the checks that need no model."""

from collections.abc import Iterable, Sequence

from longgen.core.model import Reply, Request
from longgen.scoring.calculation import calculation_fault
from longgen.tasks.taught.facts import Fact
from longgen.tasks.taught.grounding import contains_phrase, copied_run, invented_figures, plain_words
from longgen.tasks.taught.joins import FactGroup, ShelfFacts
from longgen.tasks.taught.questions import (
    ComputedQuestion,
    QuestionForm,
    QuestionOnNote,
    ShortQuestion,
    TaughtQuestion,
    WrittenQuestion,
)
from longgen.tasks.taught.replies import Prompts, Rejected
from longgen.tasks.taught.sentences import Sentences, dated_title, merged
from longgen.tasks.taught.study import Study
from longgen.wording.languages import AUTO

MAX_EVIDENCE_TOKENS = 3600
"""The most text that a question may rest on, so that a checker with a window of 8k can read it."""
HEADER_TOKENS = 48

_MOST_ANSWER_WORDS, _MOST_ANSWER_CHARACTERS = 12, 100
_LONGEST_QUOTE = 900
_TOKENS_OF_A_CITATION = 100


def language_rule(prompts: Prompts, language: str) -> str:
    """Return the sentence that tells the teacher which language to write in."""
    group = {AUTO: "in_their_language", "en": "in_english"}.get(language, "in_language")
    return prompts.say(group, code=language)


def listed_facts(study: Study, facts: Sequence[Fact], *, quoted: bool) -> str:
    """Return numbered facts, under the titles of their documents, each with the number of its part there."""
    corpus, lines, above = study.corpus, [], None
    parts = {passage: n for n, passage in enumerate(sorted({fact.passage for fact in facts}), 1)}
    for number, fact in enumerate(facts, 1):
        if (document := fact.passage.document) != above:
            lines.append(study.prompts.say("facts_from", title=dated_title(corpus, above := document)))
        quote = fact.quote(corpus)
        quote = quote if len(quote) <= _LONGEST_QUOTE else f"{quote[:_LONGEST_QUOTE]}…"
        slots = {"number": number, "part": parts[fact.passage], "statement": fact.statement, "quote": quote}
        lines.append(study.prompts.say("fact_with_quote" if quoted else "fact", **slots))
    return "\n".join(lines)


def writing_request(study: Study, form: QuestionForm, group: FactGroup, **slots: object) -> Request:
    """Return the request for a question. `slots` are those that the task adds for the form's own rules."""
    prompts, changed = study.prompts, group.facts.index(group.changed) + 1 if group.changed else 0
    text = prompts.say(
        "write_question",
        facts=listed_facts(study, group.facts, quoted=not group.whole),
        rules=prompts.say(f"form_{form.name}", subject=group.subject, changed=changed, **slots),
        language=language_rule(prompts, study.language),
    )
    return prompts.to_write("write_short" if form.is_short else "write_open", text, form.fields, group.attempt)


def _cited(group: FactGroup, numbers: Iterable[int]) -> list[Fact]:
    if not (wanted := sorted(set(numbers))) or not 1 <= wanted[0] <= wanted[-1] <= len(group.facts):
        raise Rejected("misquoted", f"it must cite facts from 1 to {len(group.facts)}, and cites {wanted}")
    return [group.facts[number - 1] for number in wanted]


def _question(
    study: Study, shelf: ShelfFacts, form: QuestionForm, group: FactGroup, written: WrittenQuestion
) -> TaughtQuestion:
    if isinstance(written, ShortQuestion | ComputedQuestion):
        answer, explanation = written.answer.rstrip(",;:。 ").removesuffix("."), written.explanation
        rubric = [(answer, _cited(group, written.facts))]
    else:
        answer, explanation = written.answer, ""
        rubric = [(point.point, _cited(group, point.facts)) for point in written.points]
    note = (written.title, written.note) if isinstance(written, QuestionOnNote) else None
    if not rubric or not all([answer, *(note or ()), *(point for point, _ in rubric)]):
        raise Rejected("unparsed", f"a field of the reply is empty: {written.question}")
    facts = shelf.in_order(set(group.facts) if note else {fact for _, own in rubric for fact in own})
    shown = study.surroundings([run for fact in facts for run in fact.evidence])
    if sum(run.tokens(study.corpus) for run in shown) > MAX_EVIDENCE_TOKENS:
        raise Rejected("too_long", f"its evidence has over {MAX_EVIDENCE_TOKENS:,} tokens: {written.question}")
    shown = merged([*shown, *(Sentences.all_of(study.corpus, document) for document in group.whole)])
    tokens = sum(run.tokens(study.corpus) + HEADER_TOKENS for run in shown)
    tokens += study.tokenizer.count(" ".join([written.question, answer, explanation, *(note or ())]))
    tokens += _TOKENS_OF_A_CITATION * min(len(facts), 4) + HEADER_TOKENS * bool(note)
    calculation = written.calculation if isinstance(written, ComputedQuestion) else ""
    return TaughtQuestion(form, written.question, answer, explanation, rubric, facts, shown, tokens, calculation, note)


def _check_wording(study: Study, question: TaughtQuestion, wrong_value: str) -> None:
    corpus, asked, answer = study.corpus, question.text, question.answer
    quotes = "\n".join(fact.quote(corpus) for fact in question.facts)
    titles = "\n".join(dated_title(corpus, run.document) for run in question.shown)
    written = "\n".join(
        [answer, question.explanation, *(point for point, _ in question.rubric), *(question.note or ())]
    )
    if special := study.tokenizer.find_special(f"{asked}\n{written}"):
        raise Rejected("unparsed", f"it holds the special token {special}")
    if question.form.fields is ComputedQuestion:
        if fault := calculation_fault(question.calculation, quotes, answer):
            raise Rejected("miscalculated", f"{fault}: {asked}")
    else:
        around = [run.text(corpus) + "\n" + run.section(corpus) for run in question.shown]
        if invented := invented_figures(written, "\n".join([titles, wrong_value, *around])):
            raise Rejected("ungrounded", f"the evidence lacks {', '.join(invented)}: {asked}")
    if question.form.is_short:
        if len(answer.split()) > _MOST_ANSWER_WORDS or len(answer) > _MOST_ANSWER_CHARACTERS:
            raise Rejected("length", f"the answer has over {_MOST_ANSWER_WORDS} words: {answer}")
        if contains_phrase(f"{asked}\n{titles}", answer):
            raise Rejected("given_away", f"the question or a title has '{answer}': {asked}")
    if wrong_value and contains_phrase(asked, wrong_value):
        raise Rejected("given_away", f"the question has '{wrong_value}': {asked}")
    if run := copied_run(asked, quotes, titles):
        raise Rejected("copied", f"a search for '{run}' finds the evidence: {asked}")


def _check_note(study: Study, written: QuestionOnNote, changed: Fact | None) -> None:
    if changed and not contains_phrase(written.note, written.wrong_value):
        raise Rejected("ungrounded", f"the note lacks its wrong value '{written.wrong_value}': {written.note}")
    if changed and contains_phrase(changed.quote(study.corpus), written.wrong_value):
        raise Rejected("ungrounded", f"the source has the wrong value '{written.wrong_value}' too: {written.note}")


def read_question(
    study: Study, shelf: ShelfFacts, form: QuestionForm, group: FactGroup, reply: Reply
) -> TaughtQuestion:
    """Return the question in the teacher's reply. Raise `Rejected` if code can tell that it is faulty."""
    written: WrittenQuestion = form.fields.read(reply)
    if len(plain_words(written.question)) < 3:
        raise Rejected("declined", f"the teacher found no good question on: {group.facts[0].statement}")
    question = _question(study, shelf, form, group, written)
    if len({fact.passage for fact in question.facts}) < form.passages:
        raise Rejected("one_hop", f"its evidence is in fewer than {form.passages} passages: {question.text}")
    wrong_value = ""
    if isinstance(written, QuestionOnNote):
        _check_note(study, written, group.changed)
        wrong_value = written.wrong_value if group.changed else ""
    _check_wording(study, question, wrong_value)
    return question
