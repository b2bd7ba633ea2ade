"""Simulated sources that make rival claims, with a chosen outcome under a policy."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter
from random import Random

from longgen.core.errors import Redraw
from longgen.core.sampling import between, pick, shuffled

RULES = ("authority", "effective", "published")
_TRIES = 200


@dataclass(slots=True, eq=False)
class Claim:
    """One source's claim.

    Attributes:
        value: What it claims.
        authority: Its source's tier, counted up from 0. Under every rule, higher is better.
        effective: The ordinal of the day on which it takes effect.
        published: The ordinal of the day on which it was published.
        code: The code that its source is cited by.
        reprints: The claim that it only repeats, if any.
        retracted: Whether it is later withdrawn.
    """

    value: str
    authority: int
    effective: int
    published: int
    code: str = ""
    reprints: "Claim | None" = None
    retracted: bool = False


def deciding_rule(winner: Claim, runner_up: Claim, policy: Sequence[str]) -> str | None:
    """Return the first rule of the policy on which two claims differ, or None if they tie on all."""
    return next((rule for rule in policy if getattr(winner, rule) != getattr(runner_up, rule)), None)


def simulate_claims(
    rng: Random, values: Sequence[str], outcome: str, policy: Sequence[str], size: int, tiers: int, before: int
) -> tuple[list[Claim], list[Claim]]:
    """Draw claims with the given outcome. Return them all in random order, and those that count, best first.

    All are dated `before` a day. Each rule has few levels, so the first rule often ties and no single rule picks the
    winner.
    """
    start = before - between(rng, 400, 700)
    effective = [start + 50 * n + between(rng, 0, 49) for n in range(3)]
    published = [start + 160 + 45 * n + between(rng, 0, 44) for n in range(3)]
    merit, draw = attrgetter(*policy), rng.random

    def claim(value: str) -> Claim:
        return Claim(value, int(draw() * tiers), effective[int(draw() * 3)], published[int(draw() * 3)])

    for _ in range(_TRIES):
        claims = [claim(values[0] if outcome == "agree" else pick(rng, values)) for _ in range(size)]
        claims.sort(key=merit, reverse=True)
        # A retraction that decides removes the best source; any other removes one that would have lost.
        retracted = claims[0 if outcome == "retraction" else between(rng, 2, size - 1)]
        retracted.retracted = True
        standing = [c for c in claims if c is not retracted]
        winner, runner_up = standing[:2]
        if outcome == "unresolved":
            runner_up.authority, runner_up.effective, runner_up.published = attrgetter(*RULES)(winner)
        rule = deciding_rule(winner, runner_up, policy)
        found = "unresolved" if rule is None else "authority" if rule == "authority" else "recency"
        if outcome in ("agree", "retraction"):
            fits = rule is not None and (outcome == "agree" or retracted.value != winner.value)
        else:
            fits = found == outcome
        if fits and (outcome == "agree" or winner.value != runner_up.value):
            original = pick(rng, claims)
            reprint = claim(original.value)
            reprint.reprints, reprint.effective = original, original.effective
            reprint.published = original.published + between(rng, 1, 60)
            return shuffled(rng, [*claims, reprint]), standing
    raise Redraw(f"no set of sources gave the outcome '{outcome}'")
