"""What an answer in prose says after its first sentence, for each form of `speakers`."""

import re
from collections import Counter
from collections.abc import Sequence

from longgen.index.annotations.turns import speech_of
from longgen.tasks.base.blocks import Evidence
from longgen.tasks.base.citations import Citations, bullets, quoted_text, run_on
from longgen.tasks.base.prose import as_inner_text

_AROUND_A_WORD = 110


def _speech(turn: Evidence, word: str = "") -> tuple[Evidence, str]:
    """Return a turn without its label, and a word as the turn spells it."""
    text = quoted_text(turn)
    start = max(text.rfind(speech := speech_of(text)), 0)
    found = re.search(rf"\b{re.escape(word)}\b", speech, re.IGNORECASE)
    return turn.within.span(turn.start + start, turn.end), found[0] if found else word


def on_a_word(form: str, word: str, speakers: Sequence[str], turns: Sequence[Evidence], prose: Citations) -> str:
    """Quote the deciding turns, and say who else has the word. `speakers` has the name for each turn."""
    said = list(zip(map(as_inner_text, speakers), turns, strict=True))[:: -1 if form == "last_speaker" else 1]
    counts = Counter(name for name, _ in said)
    firsts = {name: _speech(next(turn for speaker, turn in said if speaker == name), word) for name in counts}
    if form == "all_speakers":
        lines = (prose.passage(*place, item=name, most=_AROUND_A_WORD) for name, place in firsts.items())
        return run_on(prose.say("why_first_uses"), bullets(lines))
    if form == "top_speaker":
        tally = prose.say("why_turns", terms=prose.tally(counts.most_common()))
        top = counts.most_common(1)[0][0]
        return run_on(tally, prose.cite("why_one_turn", *firsts[top], most=_AROUND_A_WORD, speaker=top))
    gold, runner_up, *_ = firsts
    quote = prose.cite("why_turn", *firsts[gold], most=_AROUND_A_WORD)
    return run_on(quote, prose.say(f"why_{form}", speaker=runner_up, source=prose.name(firsts[runner_up][0])))


def next_speaker(reply: Evidence, prose: Citations) -> str:
    """Quote the start of the reply."""
    return prose.cite("why_turn", *_speech(reply))


def last_turn(turns: Sequence[Evidence], prose: Citations) -> str:
    """Say where the last of a speaker's turns with the word is."""
    return prose.say("why_last_turn", source=prose.name(turns[-1]), number=len(turns))
