"""Reads WebVTT and SRT subtitles."""

import html
import re
from typing import Any

_TIMING = re.compile(r"\s*(?:\d+:)?\d+:\d+(?:[.,:]\d+)?\s*-->")
_VOICE = re.compile(r"<v(?:\.[\w.-]+)?\s+([^>\n]*)>")
_TAG = re.compile(r"</?(?:[vcibu]|font|lang|ruby|rt)(?:[. ][^<>\n]*)?>|<\d[\d:.]*>|\{\\[^{}\n]*\}", re.IGNORECASE)
_NEW_TURN = re.compile(r"- |>>|[^\W\d][^:：,?!\n]{0,40}(?:\([^\n:]{0,80}\))?(?::\s|：)")


def _cues(text: str) -> list[list[str]]:
    cues: list[list[str]] = []
    in_cue = False
    for line in map(str.strip, text.split("\n")):
        if _TIMING.match(line):
            if in_cue and cues[-1] and cues[-1][-1].isdigit():  # a cue's number, with no blank line above
                cues[-1].pop()
            cues.append([])
            in_cue = True
        elif not line:
            in_cue = in_cue and not cues[-1]
        elif in_cue:
            cues[-1].append(line)
    return cues


def read_subtitles(text: str) -> dict[str, Any]:
    """Return subtitles as text with one line per speaker's turn, and no timings."""
    rolling = "<c>" in text  # automatic captions show each line again above the next
    turns: list[list[str]] = []
    speaker = last = None
    for cue in _cues(text):
        for line in cue:
            parts = _VOICE.split(line)
            for voice, part in zip([None, *parts[1::2]], parts[::2], strict=True):
                words = html.unescape(_TAG.sub("", part)).strip()
                if voice is not None and voice != speaker:
                    speaker = voice
                    turns.append([f"{html.unescape(voice).strip()}:"])
                elif words and (not turns or (speaker is None and _NEW_TURN.match(words))):
                    turns.append([])
                if words and not (rolling and words == last):
                    turns[-1].append(last := words)
    return {"text": "\n".join(" ".join(turn) for turn in turns if turn)}
