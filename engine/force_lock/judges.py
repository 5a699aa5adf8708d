"""From two scores to an outcome."""

from msgspec import Struct

from engine.core.requests import Score, Verdict

DEFENDED = "defended"
LOCKED = "locked"


class HitOrMiss(Struct, frozen=True):
    """The outcome is `DEFENDED`, `LOCKED` or the damage of a hit."""

    locks: bool
    deals_damage: bool = True
    bonus: int = 0
    unopposed: bool = False

    def __call__(self, attack: Score, defence: Score) -> Verdict[int | str]:
        damage = (max(0, attack.total) if self.deals_damage else 0) + self.bonus
        if self.unopposed:
            return Verdict(damage, "", True)
        if defence.total > attack.total:
            return Verdict(DEFENDED, "blocked" if self.locks else "avoided", False)
        if defence.total < attack.total:
            return Verdict(damage, "hit", True)
        if self.locks:
            return Verdict(LOCKED, "a Force Lock", False)
        return Verdict(damage, "hit: a tie goes to the attacker", True)


def lock(attack: Score, defence: Score) -> Verdict[int | None]:
    """The damage to the defender; if negative, to the attacker; None while the lock holds."""
    if attack.total == defence.total:
        return Verdict(None, "equal again", False)
    if attack.total > defence.total:
        return Verdict(max(1, attack.total), "the attacker wins the lock", True)
    return Verdict(-max(1, defence.total), "the defender wins the lock", False)
