"""A conversation as the length commands hold it, and what they may have to tell the user about one."""

from dataclasses import dataclass, field
from typing import Any

Turn = dict[str, Any]
"""A message as transformers takes it: `role`, a text `content`, and perhaps `reasoning_content` and `tool_calls`."""

_OTHER_TEMPLATE = "Give --chat-template one that writes them."
REMARKS = {
    "tool_calls_left_out": "have tool calls that the chat template leaves out. "
    f"Those turns carry no loss. {_OTHER_TEMPLATE}",
    "tool_results_left_out": f"have tool results that the chat template leaves out. {_OTHER_TEMPLATE}",
    "tools_left_out": f"have tool definitions that the chat template leaves out. {_OTHER_TEMPLATE}",
    "reasoning_left_out": "have reasoning in their last turn that the chat template leaves out. "
    "Give --chat-template a training template that writes it.",
    "earlier_reasoning_left_out": "have reasoning in earlier turns that the chat template leaves out. "
    "To train on it, make a row of each turn.",
    "system_left_out": f"have system messages that the chat template leaves out. {_OTHER_TEMPLATE}",
    "turns_left_out": "have turns that the chat template leaves out.",
    "prompt_not_prefix": "train on a turn whose generation prompt is not a prefix of the trained text, so the model "
    "would be prompted with text that it was not trained on. Give --chat-template a training template.",
    "empty_thinking": "train an empty thinking block. Give them reasoning, or if the template has a switch, a "
    "chat_template_kwargs column that turns thinking off.",
    "rejected_left_out": "are preference pairs. Only the chosen answer is counted and trained.",
    "undesirable": "are marked undesirable. They are counted here, and `longgen pack` and `longgen mix` skip them.",
    "earlier_answers_unjudged": "are marked desirable and have several answers. Only the last, which the mark is "
    "about, is trained. To train them all, remove the label column.",
    "label_zero": "have the label 0, which is not taken to mean undesirable. If it does, write it as false.",
    "weights_rounded": "have turns with a weight other than 0 or 1. Such a turn is trained in full.",
    "user_weights": "give weight to a turn that is not the assistant's. Only the assistant's turns carry loss.",
    "media_left_out": "have images, audio or video in a column of their own. Only their text is read.",
}
"""For each name in `Chat.remarks`, the rest of a sentence that starts with a number of rows."""


class Unusable(Exception):
    """A row cannot be read as an example. The message is the reason, the same for every such row."""


@dataclass(slots=True)
class Chat:
    """A conversation.

    Attributes:
        messages: Its turns.
        untrained: The numbers of the turns that carry no loss, even if they are the assistant's.
        tools: The definitions of the tools.
        kwargs: Further arguments to the chat template.
        bare: Whether it came as a prompt and an answer in two strings, perhaps through a template already.
        plain: Whether those strings are meant to be joined as they are, with no chat template.
        undesirable: Whether it is an example of what not to answer.
        remarks: Keys of `REMARKS`. Reading and encoding both add to them.
    """

    messages: list[Turn]
    untrained: set[int] = field(default_factory=set)
    tools: list[Any] | None = None
    kwargs: dict[str, Any] = field(default_factory=dict)
    bare: bool = False
    plain: bool = False
    undesirable: bool = False
    remarks: set[str] = field(default_factory=set)

    @property
    def targets(self) -> list[int]:
        """The numbers of the turns that carry loss."""
        return [n for n, turn in enumerate(self.messages) if turn["role"] == "assistant" and n not in self.untrained]

    def train_only_last_answer(self) -> None:
        """Take the loss off every turn before the user's last."""
        last_asked = max((n for n, turn in enumerate(self.messages) if turn["role"] == "user"), default=0)
        self.untrained.update(range(last_asked))
