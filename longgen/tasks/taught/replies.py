"""Asks a model for a JSON object, and reads its reply."""

import json
from dataclasses import dataclass, replace
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, ConfigDict

from longgen.core.errors import Redraw
from longgen.core.model import Reply, Request
from longgen.core.rows import Message
from longgen.wording.groups import Groups

PROMPTS = "tasks/teacher"
"""The wording file with everything that a teacher, a checker or a judge is asked."""


class Rejected(Redraw):
    """A model's reply failed a check. `reason` is one word, by which failures are counted."""

    def __init__(self, reason: str, detail: str, reply: str = "") -> None:
        super().__init__(reason)
        self.detail = detail
        self.reply = reply


def _whole_characters(text: str) -> str:
    if Reply(text).garbled:
        raise ValueError("it holds a broken character")
    return text.strip()


Paragraphs = Annotated[str, AfterValidator(_whole_characters)]
Line = Annotated[Paragraphs, AfterValidator(lambda text: " ".join(text.split()))]


def _closed_and_bare(schema: dict[str, Any]) -> None:
    """Allow no further fields. Leave out the class's name and docstring, or editing them would miss paid replies."""
    schema["additionalProperties"] = False
    del schema["title"]
    schema.pop("description", None)


class JsonReply(BaseModel):
    """The fields of a reply. Its schema asks for them all, but one with a default may be left out."""

    model_config = ConfigDict(
        coerce_numbers_to_str=True,
        json_schema_serialization_defaults_required=True,
        json_schema_extra=_closed_and_bare,
    )

    @classmethod
    def read(cls, reply: Reply) -> Self:
        """Return the object in a reply, or raise `Rejected`. A server that ignores schemas may put a fence round it."""
        if reply.failure:
            raise Rejected(reply.failure, reply.detail or "raise the task's `max_tokens` if it is cut", reply.text)
        if reply.flaw:
            raise Rejected("unparsed", reply.flaw, reply.text)
        try:
            return cls.model_validate(json.JSONDecoder().raw_decode(reply.content, reply.content.index("{"))[0])
        except (ValueError, RecursionError):
            fields = ", ".join(cls.model_fields)
            raise Rejected("unparsed", f"it is not a JSON object with {fields}", reply.text) from None


@dataclass(frozen=True)
class Prompts:
    """Makes requests from the groups of `PROMPTS`, each with a budget of `max_tokens` for its reply."""

    groups: Groups
    max_tokens: int

    def say(self, group: str, /, **slots: object) -> str:
        """Return a group's text with its slots filled."""
        return self.groups.phrasings_within(group, slots)[0].pattern.format_map(slots)

    def to_write(self, stage: str, text: str, fields: type[JsonReply], attempt: int = 0) -> Request:
        """Return a request to the teacher. A stage's rules and example come first, so a server reads them once.

        The example is a turn of its own. Inside the rules, a small model would copy it.
        """
        turns = [("user", self.say(stage)), ("assistant", self.say(f"{stage}_reply")), ("user", text)]
        messages = [Message(role=role, content=content) for role, content in turns]
        schema = fields.model_json_schema(mode="serialization")
        return Request.of(messages, self.max_tokens, schema=schema, attempt=attempt)

    def to_check(self, stage: str, fields: type[JsonReply], /, **slots: object) -> Request:
        """Return a request to the checker, at temperature 0."""
        schema = fields.model_json_schema(mode="serialization")
        request = Request.of(self.say(stage, **slots), self.max_tokens, schema=schema, greedy=True)
        return replace(request, by_checker=True)
