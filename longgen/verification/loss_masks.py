"""Checks the `input_ids` and `labels` that are stored beside a row's messages."""

from collections.abc import Iterator
from itertools import groupby

from longgen.core.interleaving import messages_of, trained_messages
from longgen.core.rows import Row
from longgen.models.tokens import Tokenizer
from longgen.training.examples.forms import IGNORE

_MOST_TOKENS_AROUND_A_REPLY = 24


def check_token_columns(row: Row, tokenizer: Tokenizer) -> Iterator[str]:
    """Check that the ids are those of the text, and that each reply, and nothing else, is one run of loss."""
    ids, labels, messages = row.columns["input_ids"], row.columns["labels"], messages_of(row)
    if ids[: row.n_tokens] != tokenizer.ids(tokenizer.render(messages, kwargs=row.template_kwargs)):
        yield "its input_ids are not those of its messages"
        return
    runs = [list(run) for has_loss, run in groupby(labels, IGNORE.__ne__) if has_loss]
    replies = [messages[number]["content"] for number in (*trained_messages(row), -1)]
    if len(labels) != len(ids) or any(label not in (IGNORE, own) for own, label in zip(ids, labels, strict=True)):
        yield "its labels are not its input_ids"
    elif len(runs) != len(replies):
        yield f"it has {len(replies)} replies, and {len(runs)} runs of tokens with loss"
    else:
        for number, (run, reply) in enumerate(zip(runs, replies, strict=True), 1):
            most = tokenizer.count(reply + row.reasoning) + _MOST_TOKENS_AROUND_A_REPLY
            if len(run) > most or reply.strip() not in tokenizer.hf.decode(run):
                yield f"the tokens with loss are not those of reply {number}"
