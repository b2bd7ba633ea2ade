"""Ways to change an input that random bytes would seldom hit on: a dictionary, long runs, and JSON that stays valid."""

import ast
import json
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from typing import Any

import atheris

import longgen

_ODD_TEXTS = ("\ufeff", "\xa0", "\u2028", "\r\n", "İ", "ſ", "ß", "²", "٣", "１", "1e308", "nan", "inf", "9" * 60)
_ODD_VALUES = (None, True, False, 0, -1, 1, 0.5, 1e308, 5e-324, 2**63, 10**400, float("nan"), "", "\ud800", [], {})
_LONGEST_WORD = 64


def dictionary(sources: Sequence[str], words: Sequence[bytes | str]) -> list[bytes]:
    """Return some words, with the short strings and the words of patterns in longgen's files that match `sources`."""
    found = {*words, *_ODD_TEXTS}
    for path in (path for source in sources for path in Path(longgen.__file__).parent.glob(source)):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            text = node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""
            if len(text) < 20:
                found.add(text)
            elif "|" in text:
                found.update(re.findall(r"(?<![\\\w])\w[\w' ]+", text))
    encoded = {word if isinstance(word, bytes) else word.encode("utf-8", "ignore") for word in found}
    return sorted(word for word in encoded if 0 < len(word) <= _LONGEST_WORD)


def _places(value: Any) -> list[tuple[Any, Any]]:
    """Return each list or object in a value, with each of its indices or keys."""
    places, waiting = [], [value]
    for own in waiting:
        keys = own if isinstance(own, dict) else range(len(own)) if isinstance(own, list) else ()
        places += [(own, key) for key in keys]
        waiting += [own[key] for key in keys]
    return places


def _changed_json(data: bytes, words: Sequence[bytes], rng: Random) -> bytes:
    top = [json.loads(data)]
    places = _places(top)
    (holder, key), (other, other_key) = rng.choice(places), rng.choice(places)
    word, old = rng.choice(words).decode("utf-8", "ignore"), holder[key]
    new = rng.choice([word, other[other_key], rng.choice(_ODD_VALUES), [old], {word: old}, json.dumps(old)])
    new = json.loads(json.dumps(new))
    action = rng.randrange(4) if holder is not top else 0
    if action == 1:
        del holder[key]
    elif action == 2 and isinstance(holder, dict):
        holder[word] = rng.choice([new, old])
    elif action == 2:
        holder.insert(key, new)
    else:
        holder[key] = new
    return json.dumps(top[0]).encode()


def mutator(words: Sequence[bytes]) -> Callable[[bytes, int, int], bytes]:
    """Return a function that changes an input, mostly in the usual ways of libFuzzer."""

    def mutate(data: bytes, longest: int, seed: int) -> bytes:
        rng = Random(seed)
        if (draw := rng.random()) < 0.02:  # a long run shows up patterns that backtrack
            start = rng.randrange(len(data) + 1)
            piece = rng.choice([data[start : start + rng.randint(1, 8)], rng.choice(words)])
            count = min(rng.choice([30, 300, 5000]), (longest - len(data)) // max(len(piece), 1))
            return data[:start] + piece * count + data[start:]
        if draw < 0.6 and data.startswith((b"{", b"[")):
            try:
                return _changed_json(data, words, rng)[:longest]
            except (ValueError, RecursionError):
                return atheris.Mutate(data, longest)
        return atheris.Mutate(data, longest)

    return mutate
