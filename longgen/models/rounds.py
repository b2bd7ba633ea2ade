"""Many rows' exchanges with a model, run side by side so that each round is one batch."""

import logging
import sys
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar, cast

from longgen.core.batches import in_batches
from longgen.core.model import Pending, Reply, Request
from longgen.core.progress import progress
from longgen.models.client import ModelClient

log = logging.getLogger(__name__)

BATCH_ROWS = 4096
BATCH_TOKENS = 32 * 1024**2
MAX_BATCH_ROUNDS = 6
"""How often a run through batch files waits for replies, if none fails. Each round may take a day."""

_TOO_LATE = Reply(error="out_of_rounds", detail=f"a run through batch files has {MAX_BATCH_ROUNDS} rounds")

Item = TypeVar("Item")
Result = TypeVar("Result")
Exchange = Generator[Sequence[Request], list[Reply], Result]
"""One row's work: it yields requests, is sent their replies, and returns its result."""


def model_batches(items: Iterable[Item], tokens: Callable[[Item], int]) -> Iterator[list[Item]]:
    """Yield the rows in batches large enough to keep a GPU busy, and small enough to hold in memory."""
    return in_batches(items, tokens, BATCH_TOKENS, BATCH_ROWS)


def side_by_side(exchanges: Sequence[Exchange[Result]]) -> Exchange[list[Result]]:
    """Return one exchange whose every round has the requests of all these. Its result is theirs, in order."""
    results: dict[int, Result] = {}
    due: dict[int, Any] = dict.fromkeys(range(len(exchanges)))  # the replies that each is sent next
    while due:
        asked = {}
        for number, replies in due.items():
            try:
                asked[number] = exchanges[number].send(replies)
            except StopIteration as end:
                results[number] = end.value
        answered = iter((yield [request for requests in asked.values() for request in requests]) if asked else ())
        due = {number: list(islice(answered, len(requests))) for number, requests in asked.items()}
    return [results[number] for number in range(len(exchanges))]


class Rounds:
    """Runs exchanges in rounds. It logs the first failed request of each type, which often points to a setting.

    Attributes:
        most: How many rounds one `run` may take. Later requests fail as `out_of_rounds`.
    """

    def __init__(self, client: ModelClient) -> None:
        self._client = client
        self._noted: set[str] = set()
        self.most = MAX_BATCH_ROUNDS if client.options.uses_batches else sys.maxsize

    def run(self, exchanges: Sequence[Exchange[Result]]) -> list[Result]:
        """Run the exchanges side by side until all have ended, and return their results in order."""
        together, rounds = side_by_side(exchanges), 0
        try:
            requests = next(together)
            while True:
                rounds += bool(requests)
                requests = together.send(self._ask(requests) if rounds <= self.most else [_TOO_LATE] * len(requests))
        except StopIteration as end:
            return cast(list[Result], end.value)

    def _ask(self, requests: Sequence[Request]) -> list[Reply]:
        with progress("asking the model", len(requests), "requests") as advance:
            replies = self._client.ask(requests, advance)
        for reply in replies:
            if reply.error and reply.error not in self._noted:
                self._noted.add(reply.error)
                fix = " Set `sees: evidence`, or lower `max_tokens`, `passage` or `chunk`."
                log.warning("A request failed: %s.%s", reply.detail, fix * (reply.error == "too_long"))
        return replies


def without_model(exchange: Exchange[Result]) -> Result:
    """Return the result of an exchange that sends no request. Raises `Pending` if it sends one."""
    try:
        requests = next(exchange)
    except StopIteration as end:
        return cast(Result, end.value)
    raise Pending(requests)
