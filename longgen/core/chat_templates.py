"""What chat templates have in common: their names for reasoning, their arguments, and the date that they print."""

import re
from datetime import datetime

REASONING_FIELDS = ("reasoning_content", "thinking", "reasoning")
"""The keys under which templates and datasets keep a message's reasoning."""
THINKING_SWITCHES = ("enable_thinking", "thinking")
"""The template arguments that turn reasoning on and off."""
RESERVED_ARGUMENTS = frozenset(
    {
        *("self", "conversation", "messages", "chat_template", "add_generation_prompt", "continue_final_message"),
        *("tokenize", "padding", "truncation", "max_length", "tokenizer_kwargs"),
        *("return_tensors", "return_dict", "return_assistant_tokens_mask"),
    }
)
"""The arguments of `apply_chat_template` that control it, and do not reach the template."""

PINNED_DATE = datetime(2026, 1, 1)
_PINNED = "{#- longgen: the date is fixed, so that the same messages always give the same text. -#}"


def pin_date(template: str) -> str:
    """Return a template that prints `PINNED_DATE` wherever this one prints today's date."""
    if "strftime_now" not in template or has_pinned_date(template):
        return template
    codes = sorted(set(re.findall(r"%-?[aAbBcCdDeFGHIjmMpRSTuUVwWxXyYzZ]", template)))
    filled = "".join(f".replace({code!r}, {PINNED_DATE.strftime(code)!r})" for code in codes)
    return f"{_PINNED}\n{{% macro strftime_now(format) %}}{{{{ format{filled} }}}}{{% endmacro %}}\n{template}"


def has_pinned_date(template: str) -> bool:
    """Return whether `pin_date` has changed a template."""
    return _PINNED in template
