"""Counts a row's tokens again, and checks its stored length and the length rule."""

from collections.abc import Iterator

from longgen.core.rows import Row
from longgen.core.seeding import unit_hash
from longgen.core.units import allowed_shortfall
from longgen.models.tokens import Tokenizer

RECOUNTS = ("sample", "all")
_SAMPLE_SHARE = 0.01
_LONGEST_RECOUNTED = 128 * 1024
"""transformers needs about 600 bytes a token, so of a longer row in the sample it reads only both ends."""
_END_CHARS = 128 * 1024


def _text(row: Row, tokenizer: Tokenizer, *, prompt_only: bool = False) -> str:
    """Return a row's text as transformers renders it, independently of the faster renderer that fitted it."""
    messages = row.prompt if prompt_only else row.prompt + row.completion
    if row.text or not row.is_chat:
        return row.text or "".join(message["content"] for message in messages)
    arguments = {"add_generation_prompt": prompt_only, **row.template_kwargs}
    return str(tokenizer.hf.apply_chat_template(messages, tokenize=False, **arguments))


def _count(row: Row, tokenizer: Tokenizer, by_transformers: bool, *, prompt_only: bool = False) -> int:
    text, is_plain = _text(row, tokenizer, prompt_only=prompt_only), bool(row.text) or not row.is_chat
    if by_transformers:
        return len(tokenizer.hf.encode(text, add_special_tokens=is_plain, verbose=False))
    return tokenizer.count(text) + is_plain * tokenizer.added_to_plain_text


def choose_counter(row: Row, tokenizer: Tokenizer, reserve: int | None, *, recount_all: bool, is_first: bool) -> str:
    """Return what counts a row's text: `transformers`, the `fast` tokenizer, or that with the `ends` compared.

    It is empty for token ids, and for someone else's row that `balance` kept as it was.
    """
    if (row.columns.get("input_ids") and not row.has_token_columns) or (
        reserve is None and not (row.kind and row.n_tokens)
    ):
        return ""
    if recount_all or not tokenizer.fast:
        return "transformers"
    if is_first or unit_hash(f"recount {row.id}") < _SAMPLE_SHARE:
        return "transformers" if row.n_tokens <= _LONGEST_RECOUNTED else "ends"
    return "fast"


def check_length(row: Row, tokenizer: Tokenizer, reserve: int | None, counter: str) -> Iterator[str]:
    """Check `n_tokens` and the length rule. With a `reserve` of None, the rule does not apply to the dataset."""
    by_transformers = counter == "transformers"
    if not row.has_token_columns and (ids := row.columns.get("input_ids")):
        counted = len(ids)
        if {len(row.columns.get("labels") or ids), sum(row.columns.get("seq_lengths") or [counted])} != {counted}:
            yield "its labels or seq_lengths do not cover its input_ids"
    elif not counter:
        return
    else:
        counted = _count(row, tokenizer, by_transformers)
    if counter == "ends":
        text = _text(row, tokenizer)
        if any(tokenizer.ids(end) != tokenizer.reference_ids(end) for end in (text[:_END_CHARS], text[-_END_CHARS:])):
            yield "the fast tokenizer and transformers give different ids for a part of it"
    if row.columns.get("n_tokens") not in (None, counted):
        yield f"n_tokens is {row.n_tokens:,}, and {'transformers' if by_transformers else 'verify'} counts {counted:,}"
    if reserve is None:
        return
    target = row.target_tokens
    ruled = _count(row, tokenizer, by_transformers, prompt_only=True) if reserve else counted
    answered_later = not reserve and row.answer_source.startswith("model")
    if ruled > target - reserve or counted + (not row.is_chat) > target:  # plain text leaves room for EOS
        yield f"{counted:,} tokens, {ruled:,} of them under the rule, overrun {target:,} with a reserve of {reserve}"
    elif ruled < target - reserve - allowed_shortfall(target) and not answered_later:
        yield f"{ruled:,} tokens fall too far short of {target - reserve:,}"
