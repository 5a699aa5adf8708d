"""What things cost, in FP or under the house rule in mana, and why they cannot be used."""

from collections.abc import Sequence

from engine.anaxes.kit import Codex
from engine.anaxes.moves import Move
from engine.anaxes.sheet import highest_tier, track_of
from engine.anaxes.state import FP, AnaxesFighter, AnaxesScene
from engine.core.ledger import SideLedger
from engine.core.requests import Step


def ledger_for(codex: Codex, fighter: AnaxesFighter, move: Move) -> SideLedger | None:
    """The ledger that pays for this ability, if FP does not."""
    return codex.ledger if codex.rules.mana_powered and fighter.ledger and _is_force(codex, fighter, move) else None


def price_text(codex: Codex, fighter: AnaxesFighter, move: Move, cost: int | None = None) -> str:
    cost = move.cost if cost is None else cost
    net = _after_refund(codex, fighter, move, cost)
    if ledger := ledger_for(codex, fighter, move):
        return f"{ledger.price(fighter, net, dark=fighter.sheet.dark)[0]} mana" if cost else ""
    return fp_text(codex, fighter, cost) + (f", {cost - net} back" if net < cost else "")


def fp_text(codex: Codex, fighter: AnaxesFighter, cost: int) -> str:
    return f"{cost} {codex.kit(fighter).pool}" if cost else ""


def fp_shortfall(codex: Codex, fighter: AnaxesFighter, cost: int) -> str:
    has = fighter.pool(FP)
    return f"needs {fp_text(codex, fighter, cost)}, has {has}" if cost > has else ""


def shortfall(codex: Codex, fighter: AnaxesFighter, move: Move, cost: int | None = None) -> str:
    cost = move.cost if cost is None else cost
    if ledger := ledger_for(codex, fighter, move):
        return ledger.price(fighter, _after_refund(codex, fighter, move, cost), dark=fighter.sheet.dark)[1]
    return fp_shortfall(codex, fighter, cost)


def total_shortfall(codex: Codex, fighter: AnaxesFighter, moves: Sequence[Move]) -> str:
    """Why they cannot pay for all of these in one action."""
    fp = mana = 0
    for move in moves:
        if ledger := ledger_for(codex, fighter, move):
            mana += ledger.price(fighter, _after_refund(codex, fighter, move, move.cost), dark=fighter.sheet.dark)[0]
            if mana > (has := ledger.gauge(fighter).value):
                return f"needs {mana} mana, has {has}"
        else:
            fp += move.cost
    return fp_shortfall(codex, fighter, fp)


def ability_bar(codex: Codex, fighter: AnaxesFighter, move: Move) -> str:
    """Why they cannot use this ability on anything; empty if they can."""
    kit = codex.kit(fighter)
    if move.id not in kit.abilities:
        return "needs mastery" if move.owner in kit.abilities else "not known"
    # An NPC may be built past the limit, as bosses are.
    if move.ability.tier > highest_tier(kit.rank, move.ability) and not fighter.npc:
        return f"tier {move.ability.tier} is above the rank of {kit.rank.label}"
    if move.mode.needs_gathering and not fighter.has("gathered"):
        return "needs a turn of gathering first"
    return shortfall(codex, fighter, move)


def pay_fp(scene: AnaxesScene, name: str, cost: int, cause: str) -> None:
    if cost:
        before = scene[name].pool(FP)
        scene.change_pool(name, FP, -cost, cause)
        _note_spent(scene, name, before - scene[name].pool(FP))


def pay_for(codex: Codex, scene: AnaxesScene, name: str, move: Move, cost: int | None = None) -> None:
    fighter = scene[name]
    cost = move.cost if cost is None else cost
    net = _after_refund(codex, fighter, move, cost)
    if ledger := ledger_for(codex, fighter, move):
        ledger.pay(scene, name, net, move.label, dark=fighter.sheet.dark)
        return
    pay_fp(scene, name, cost, move.label)
    if (refund := min(cost, fighter.pool(FP)) - net) > 0:
        scene.change_pool(name, FP, refund, codex.kit(fighter).title)
        _note_spent(scene, name, -refund)


def with_dark_uses(ledger: SideLedger, scene: AnaxesScene, action: Step[None]) -> Step[None]:
    """The action, and then what the ledger asks of each Dark Side character who paid mana in it."""
    before = {each.name: ledger.gauge(each).value for each in scene.state.fighters if each.ledger and each.sheet.dark}
    yield from action
    for name, had in before.items():
        if ledger.gauge(scene[name]).value < had:
            yield from ledger.after_dark_use(scene, name)


def _is_force(codex: Codex, fighter: AnaxesFighter, move: Move) -> bool:
    source = move.ability.source
    return (track_of(codex.rules, fighter.sheet).source if source == "either" else source) == "force"


def _after_refund(codex: Codex, fighter: AnaxesFighter, move: Move, cost: int) -> int:
    refund = codex.kit(fighter).grants.get("refund")
    if not (refund and move.is_force):
        return cost
    reckoned = cost + move.discount if codex.rules.readings.refund_from_full_cost else cost
    return max(0, cost - max(0, reckoned - refund.amount))


def _note_spent(scene: AnaxesScene, name: str, amount: int) -> None:
    if spent := scene[name].spent:
        scene.update(name, spent=(spent[0] + amount, *spent[1:]))
