"""Finds where a tokenizer never joins text, so that the counts of the parts add up to the count of the whole.

A word break is a place with a space after it, and no white space before it. A pre-tokenizer's pattern cuts a text into
chunks, and BPE encodes each chunk alone. Every pattern here cuts at every word break, whatever lies around it:

- in a match, white space can follow other text only if it is a line break, and some match takes every space;
- no pattern looks behind, and only a run of white space looks ahead.

A tokenizer with any part that is not listed here has no word breaks, and its texts are counted whole. The index's
counts rest on these rules, so a change to them must raise its version.
"""

import json
from typing import Any

_ENDINGS = r"(?i:'s|'t|'re|'ve|'m|'ll|'d)"
_LEAD, _UPPER, _LOWER = r"[^\r\n\p{L}\p{N}]?", r"[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]", r"[\p{Ll}\p{Lm}\p{Lo}\p{M}]"
_CASED = f"{_LEAD}{_UPPER}*{_LOWER}+", f"{_LEAD}{_UPPER}+{_LOWER}*"
_SPACES = r"\s*[\r\n]+|\s+(?!\S)|\s+"
_CUT_AT_WORD_BREAKS = {
    "Llama 3": rf"{_ENDINGS}|{_LEAD}\p{{L}}+|\p{{N}}{{1,3}}| ?[^\s\p{{L}}\p{{N}}]+[\r\n]*|{_SPACES}",
    "Qwen 2": rf"{_ENDINGS}|{_LEAD}\p{{L}}+|\p{{N}}| ?[^\s\p{{L}}\p{{N}}]+[\r\n]*|{_SPACES}",
    "Qwen 3.5": rf"{_ENDINGS}|{_LEAD}[\p{{L}}\p{{M}}]+|\p{{N}}| ?[^\s\p{{L}}\p{{M}}\p{{N}}]+[\r\n]*|{_SPACES}",
    "Tekken": rf"{_CASED[0]}|{_CASED[1]}|\p{{N}}| ?[^\s\p{{L}}\p{{N}}]+[\r\n/]*|{_SPACES}",
    "o200k": rf"{_CASED[0]}{_ENDINGS}?|{_CASED[1]}{_ENDINGS}?|\p{{N}}{{1,3}}| ?[^\s\p{{L}}\p{{N}}]+[\r\n/]*|{_SPACES}",
    "DeepSeek V3": r"""[!"#$%&'()*+,\-./:;<=>?@\[\\\]^_`{|}~][A-Za-z]+|[^\r\n\p{L}\p{P}\p{S}]?[\p{L}\p{M}]+|"""
    rf" ?[\p{{P}}\p{{S}}]+[\r\n]*|{_SPACES}",
}
_MATCH_NO_SPACE = (r"\p{N}{1,3}", "[一-龥぀-ゟ゠-ヿ]+")


def _breaks_of(step: dict[str, Any]) -> str | None:
    """Return the white space that one step of a pre-tokenizer always cuts before, or None if the step is unknown."""
    if step["type"] == "ByteLevel" and not step["add_prefix_space"]:
        return " \n" if step["use_regex"] else ""  # GPT-2's pattern joins no line break to other text
    if step["type"] == "Split" and step["behavior"] == "Isolated" and not step["invert"]:
        pattern = step["pattern"].get("Regex", "").replace("\r", r"\r").replace("\n", r"\n")
        return " " if pattern in _CUT_AT_WORD_BREAKS.values() else "" if pattern in _MATCH_NO_SPACE else None
    return "" if step["type"] == "Digits" else None


def word_breaks(definition: str) -> str:
    """Return the characters that a `tokenizer.json` never joins to a word before them. There may be none."""
    parts = json.loads(definition)
    normalizer, first = parts["normalizer"] or {"normalizers": []}, parts["pre_tokenizer"] or {"type": None}
    steps = first.get("pretokenizers", [first])
    breaks = [_breaks_of(step) for step in steps]
    is_local = (
        all(step["type"] == "NFC" for step in normalizer.get("normalizers", [normalizer]))
        and parts["model"]["type"] == "BPE"
        and not parts["model"]["dropout"]
        and None not in breaks
        and all(step["type"] != "ByteLevel" for step in steps[:-1])  # it writes spaces as other characters
        and not any(
            token["lstrip"] or token["rstrip"] or token["single_word"] or {" ", "\n"} & set(token["content"].lstrip())
            for token in parts["added_tokens"]
        )
    )
    return next(filter(None, breaks), "") if is_local else ""
