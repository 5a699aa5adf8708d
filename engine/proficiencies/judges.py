"""How totals are compared."""

from msgspec import Struct

from engine.core.requests import Score, Verdict


class MeetsReflex(Struct, frozen=True):
    """The outcome is the total to parry, or None for a miss."""

    can_be_parried: bool
    """If not, all hits share one outcome, which keeps exact odds quick."""

    def __call__(self, attack: Score, reflex: Score) -> Verdict[int | None]:
        if attack.total < reflex.total:
            return Verdict(None, "miss", False)
        text = "hit" if attack.total > reflex.total else "hit: meeting Reflex is enough"
        return Verdict(attack.total if self.can_be_parried else reflex.total, text, True)


class Parries(Struct, frozen=True):
    done: str
    margin: int

    def __call__(self, parry: Score, attack: Score) -> Verdict[str]:
        lead = parry.total - attack.total
        if lead < 0:
            return Verdict("through", f"not {self.done}", False)
        if lead >= self.margin:
            return Verdict("opening", f"{self.done} by {self.margin} or more", True)
        return Verdict("stopped", self.done if lead else f"{self.done}: meeting the attack is enough", True)


def disarms(attack: Score, hold: Score) -> Verdict[bool]:
    if attack.total > hold.total:
        return Verdict(True, "disarmed", True)
    return Verdict(False, "held" if attack.total < hold.total else "held: a tie goes to the holder", False)
