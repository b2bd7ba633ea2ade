"""Simulated sources that make rival claims, with a chosen outcome under a policy."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from operator import attrgetter
from random import Random
from typing import NamedTuple

from longgen.core.errors import Redraw
from longgen.core.sampling import between, pick, shuffled, some_of

RULES = ("authority", "effective", "published")
_TRIES = 200
_TIE_BROKEN = 0.7
"""How often one of the two level sources is made to be retracted. Otherwise the other could too seldom win."""
_UNANIMOUS = 1 / 8
"""How often sources that are all retracted agree: about as often as others do."""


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


class RivalClaims(NamedTuple):
    """All the claims on one point, those that count with the best first, and the order in which the rules apply."""

    claims: list[Claim]
    standing: list[Claim]
    policy: list[str]


def deciding_rule(winner: Claim, runner_up: Claim, policy: Sequence[str]) -> str | None:
    """Return the first rule of the policy on which two claims differ, or None if they tie on all."""
    return next((rule for rule in policy if getattr(winner, rule) != getattr(runner_up, rule)), None)


@cache
def _profiles(size: int, tiers: int) -> list[tuple[int, int, int]]:
    """Return `size` or more ranks under the three rules. They have one sum, so none is better under every policy."""
    top = 2 if size <= 6 else size // tiers + 1
    profiles = [(tier, n, top + 1 - tier - n) for tier in range(tiers) for n in range(top + 1)]
    return [profile for profile in profiles if 0 <= profile[2] <= top and profile != (1, 1, 1)]


def _fits(dispute: RivalClaims, outcome: str) -> bool:
    """Return whether a dispute is decided in the way that `outcome` names."""
    claims, standing, policy = dispute
    if not standing:
        return True
    rule, merit = deciding_rule(standing[0], standing[1], policy), attrgetter(*policy)
    if rule is None or len({claim.value for claim in standing}) == 1:
        return outcome == ("agree" if rule else "unresolved")
    if any(claim.retracted and merit(claim) >= merit(standing[0]) for claim in claims):
        return outcome == "retraction"
    return outcome == ("authority" if rule == "authority" else "recency")


def _draw_dispute(
    rng: Random, ranks: Sequence[tuple[int, int, int]], values: Sequence[str], outcome: str
) -> RivalClaims | None:
    """Draw a policy and a claim for each value, of which two are level. Return None if those two fail to differ."""
    policy, size = some_of(rng, RULES, 3), len(values)
    merit, (twin_value, *others) = attrgetter(*policy), shuffled(rng, values)
    claims = [Claim(value, *rank) for value, rank in zip(others, some_of(rng, ranks, size - 1), strict=True)]
    original = max(claims[size // 3 :], key=merit) if outcome == "unresolved" else pick(rng, claims)
    if twin_value == original.value and len(set(values)) > 1:
        return None
    claims.append(Claim(twin_value, original.authority, original.effective, original.published))
    order = claims if outcome == "unresolved" else shuffled(rng, claims)
    if outcome != "unresolved" and rng.random() < _TIE_BROKEN:
        order = [claims[-1], *(claim for claim in order if claim not in (claims[-1], original)), original]
    for claim in order[: size if outcome == "absent" else size // 3]:
        claim.retracted = True
    return RivalClaims(claims, sorted([c for c in claims if not c.retracted], key=merit, reverse=True), policy)


def retold(plot: Sequence[Claim], values: Sequence[str], before: int) -> list[Claim]:
    """Return claims that were simulated with digits for values, and before day 0, with these values and this day."""
    copies = {
        c: Claim(values[int(c.value) % len(values)], c.authority, before + c.effective, before + c.published)
        for c in plot
    }
    for claim, copy in copies.items():
        copy.reprints, copy.retracted = claim.reprints and copies[claim.reprints], claim.retracted
    return list(copies.values())


def simulate_claims(
    rng: Random, values: Sequence[str], outcome: str, size: int, tiers: int, before: int
) -> RivalClaims:
    """Draw `size` claims and a reprint, all dated `before` a day, and a policy under which they have an outcome.

    Whatever the outcome, two sources are level and differ, and the values are claimed equally often. No source is best
    under most policies. So nothing but the policy and the retractions points to the winner, or to there being none.
    """
    profiles = _profiles(size - 1, tiers)
    levels = 1 + max(level for _, level, _ in profiles)
    start = before - between(rng, 100, 400) - 100 * levels
    effective = [start + 50 * n + between(rng, 0, 49) for n in range(levels)]
    published = [start + 50 * (levels + n) + between(rng, 1, 49) for n in range(levels)]
    ranks = [(tier, effective[one], published[two]) for tier, one, two in profiles]
    unanimous = outcome == "agree" or (outcome == "absent" and rng.random() < _UNANIMOUS)
    dealt = [values[0 if unanimous else n % min(len(values), 3)] for n in range(size)]
    for _ in range(_TRIES):
        if (dispute := _draw_dispute(rng, ranks, dealt, outcome)) and _fits(dispute, outcome):
            original = pick(rng, dispute.claims)
            later = original.published + between(rng, 1, 60)
            reprint = Claim(original.value, between(rng, 0, tiers - 1), original.effective, later, reprints=original)
            return RivalClaims(shuffled(rng, [*dispute.claims, reprint]), dispute.standing, dispute.policy)
    raise Redraw(f"no set of sources gave the outcome '{outcome}'")
