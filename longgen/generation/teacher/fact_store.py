"""The facts that a teacher has read for one split. Its tasks share them, and each passage is accounted for once."""

from collections.abc import Sequence

from longgen.core.model import Request
from longgen.generation.teacher.account import READING, ModelAccount, Rejection
from longgen.models.rounds import Exchange
from longgen.tasks.taught.facts import Fact, read_facts, reading_request
from longgen.tasks.taught.joins import ShelfFacts
from longgen.tasks.taught.sentences import Sentences
from longgen.tasks.taught.shelves import Shelf
from longgen.tasks.taught.study import Study


def reading_requests(study: Study, shelves: Sequence[Shelf]) -> dict[Sentences, Request]:
    """Return the request for each passage of some shelves."""
    passages = (passage for shelf in shelves for passage in shelf.passages)
    return {passage: reading_request(study.corpus, study.prompts, passage) for passage in passages}


class FactStore:
    """Has passages read, and counts that work in `account`."""

    def __init__(self, account: ModelAccount) -> None:
        self._account = account
        self._facts: dict[tuple[Sentences, int], list[Fact]] = {}

    def read(self, study: Study, shelves: Sequence[Shelf]) -> Exchange[list[ShelfFacts]]:
        """Return the facts of each shelf, after one round."""
        requests, budget = reading_requests(study, shelves), study.prompts.max_tokens
        for passage, reply in zip(requests, (yield list(requests.values())), strict=True):
            if (passage, budget) in self._facts:
                continue
            self._account.spend(READING, reply)
            kept = self._facts[passage, budget] = []
            for found in read_facts(study.corpus, passage, reply):
                if isinstance(found, Fact):
                    self._account.accept(READING)
                    kept.append(found)
                else:
                    rejection = Rejection(found.reason, found.detail, found.reply)
                    self._account.reject(READING, study.corpus.doc_id(passage.document), rejection)
        return [
            ShelfFacts(study.corpus, shelf, (fact for run in shelf.passages for fact in self._facts[run, budget]))
            for shelf in shelves
        ]
