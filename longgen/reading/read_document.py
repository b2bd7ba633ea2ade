"""A document as the readers hand it to the index."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

from longgen.core.documents import Document
from longgen.reading.links import Link


@dataclass(frozen=True, slots=True)
class ReadDocument(Document):
    """A document, with what only the index needs.

    Attributes:
        links: The files that it imports or links to. It is None for a record, to which nothing can link.
        next_page: The page that follows it, if it names one.
        held_out: Its side of the holdout, if that is settled already.
        side_text: The text whose hash gives its side, if that is not its own.
        compared_text: The text by which its duplicates and neighbours are found, if that is not its own.
        is_paragraph: Whether it came with a question, so that other questions and files may repeat it.
        is_test: Whether it is from a test file of the user's own, and so is held out.
        can_retitle: Whether its title was worked out and not given in a field, so that it may be added to.
    """

    links: Sequence[Link] | None = None
    next_page: Link | None = None
    held_out: bool | None = None
    side_text: str | None = None
    compared_text: str | None = None
    is_paragraph: bool = False
    is_test: bool = False
    can_retitle: bool = False

    def public(self) -> Document:
        """Return the plain document, for a user's function."""
        return Document(**{field.name: getattr(self, field.name) for field in fields(Document)})
