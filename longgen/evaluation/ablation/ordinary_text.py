"""Short ordinary text: its loss shows harm, and its words stand in for evidence."""

from functools import cache
from itertools import islice
from pathlib import Path

from longgen.core.errors import InputError
from longgen.core.resources import packaged
from longgen.core.seeding import stable_hash
from longgen.reading.files.records import read_records
from longgen.training.encoding import Encoder, Marked
from longgen.training.sources import DataSource

EXAMPLES = 32
MOST_OWN_EXAMPLES, LONGEST_OWN_EXAMPLE = 256, 1024
_PARAGRAPH_CHARACTERS = range(400, 800)


@cache
def _paragraphs() -> list[str]:
    """Return the starter corpus's paragraphs of middling length, in a fixed random order."""
    records = read_records(str(packaged("data", "state-of-the-union.jsonl.gz")))
    paragraphs = (own for record in records for own in record.fields["text"].split("\n\n"))
    return sorted({" ".join(own.split()) for own in paragraphs if len(own) in _PARAGRAPH_CHARACTERS}, key=stable_hash)


def unrelated_text(characters: int, key: str) -> str:
    """Return prose of an exact length. The key decides which."""
    paragraphs, first = _paragraphs(), stable_hash(key)
    count = characters // _PARAGRAPH_CHARACTERS.start + 2
    return " ".join(paragraphs[(first + n) % len(paragraphs)] for n in range(count))[:characters]


def short_examples(encoder: Encoder, own: str | Path | None) -> tuple[list[Marked], list[str]]:
    """Return the examples whose loss is measured, and any notes: the user's first short ones, or packaged ones."""
    if own is None:
        # A paragraph does not end its document, so the end token that `encode` adds is left off.
        return [encoder.encode(text)[:-1] for text in _paragraphs()[:EXAMPLES]], []
    source = DataSource(own)
    short = (tokens for _, tokens in source.read(encoder.encode) if len(tokens) <= LONGEST_OWN_EXAMPLE)
    examples = list(islice(short, MOST_OWN_EXAMPLES))
    if not examples:
        raise InputError(
            f"{source.label} has no example of up to {LONGEST_OWN_EXAMPLE:,} tokens. Give --text short ones."
        )
    notes = source.notes()
    if source.forms.total() > len(examples) or next(short, None) is not None:
        notes.append(
            f"The loss on short text is that of the first {len(examples):,} examples of {source.label} that have up "
            f"to {LONGEST_OWN_EXAMPLE:,} tokens."
        )
    return examples, notes
