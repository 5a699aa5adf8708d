"""Potency's offer to strengthen a Force ability that has succeeded."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.anaxes.costs import fp_shortfall, fp_text, pay_fp
from engine.anaxes.harm import is_debuff
from engine.anaxes.kit import Codex
from engine.anaxes.moves import Move
from engine.anaxes.state import AnaxesScene
from engine.core.options import Pick
from engine.core.requests import Step, offer

EMPOWER, EMPOWER_DEBUFF, EMPOWER_BOTH = "potency", "potency-debuff", "potency-both"


class Gain(NamedTuple):
    damage: int = 0
    deeper: int = 0

    def text(self) -> str:
        parts = [f"+{self.damage} damage"] if self.damage else []
        if self.deeper:
            parts.append(f"a debuff {self.deeper} deeper")
        return ", ".join(parts)


def empower(codex: Codex, scene: AnaxesScene, name: str, move: Move, hit: Sequence[str], first: str) -> Step[Gain]:
    fighter = scene[name]
    held = codex.kit(fighter).grants.get("empower")
    if held is None or not move.is_force:
        return Gain()
    size, damages, debuffs = held.amount, bool(move.use.damage), any(is_debuff(rider) for _, rider in move.riders)
    gains = {EMPOWER: Gain(damage=size)} if damages else {}
    if debuffs:
        gains[EMPOWER_DEBUFF if damages else EMPOWER] = Gain(deeper=size)
    if damages and debuffs and size > 1:
        gains[EMPOWER_BOTH] = Gain(size - size // 2, size // 2)

    def bar(gain: Gain) -> str:
        if not gain.damage and all(scene[each].has("steadfast") for each in hit):
            return "no debuff lands"
        if not gain.deeper and move.use.damages_first_only and first not in hit:
            return "no damage lands"
        return fp_shortfall(codex, fighter, held.trait.cost)

    price = fp_text(codex, fighter, held.trait.cost)
    picks = [Pick(id_, gain.text(), price, barred=bar(gain)) for id_, gain in gains.items()]
    taken = (yield from offer(name, f"Does {name} empower {move.label}?", *picks)) if picks else None
    if taken is None:
        return Gain()
    pay_fp(scene, name, held.trait.cost, held.form)
    return gains[taken]
