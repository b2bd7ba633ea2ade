"""One class for each type of answer. To add a type, subclass `AnswerType` and list it in `ANSWER_TYPES`."""

from longgen.scoring.answer_types.base import AnswerType
from longgen.scoring.answer_types.bullets import BulletsAnswer, CitedQuotesAnswer, KeyFactsAnswer
from longgen.scoring.answer_types.free_text import ContainedQaAnswer, ExactQaAnswer, OverlapAnswer, QaAnswer
from longgen.scoring.answer_types.literals import (
    FunctionMatchingAnswer,
    FunctionsAnswer,
    ValueAnswer,
    ValuesAnswer,
    ValueSequenceAnswer,
)
from longgen.scoring.answer_types.real_text import (
    DocumentAnswer,
    DocumentsAnswer,
    MatchingAnswer,
    QuotationAnswer,
    SentencesAnswer,
    SpeakerAnswer,
    SpeakersAnswer,
)
from longgen.scoring.answer_types.short import (
    CitedAnswer,
    CitedSetAnswer,
    DateAnswer,
    NumberAnswer,
    SequenceAnswer,
    SetAnswer,
    TextAnswer,
)

ANSWER_TYPES: dict[str, type[AnswerType]] = {
    answer_type.name: answer_type
    for answer_type in (
        TextAnswer,
        NumberAnswer,
        DateAnswer,
        CitedAnswer,
        SetAnswer,
        CitedSetAnswer,
        SequenceAnswer,
        BulletsAnswer,
        QaAnswer,
        ExactQaAnswer,
        ContainedQaAnswer,
        OverlapAnswer,
        DocumentAnswer,
        DocumentsAnswer,
        QuotationAnswer,
        SentencesAnswer,
        SpeakerAnswer,
        SpeakersAnswer,
        MatchingAnswer,
        CitedQuotesAnswer,
        KeyFactsAnswer,
        ValueAnswer,
        ValuesAnswer,
        ValueSequenceAnswer,
        FunctionsAnswer,
        FunctionMatchingAnswer,
    )
}
