"""How base mana begins and grows."""

from engine.core.events import GaugeChange
from engine.core.options import Action
from engine.core.outcomes import log_change
from engine.core.requests import Step, nothing, roll
from engine.mana import pool, ratio
from engine.mana.account import Account
from engine.mana.menu import initial_code
from engine.mana.rolls import code_check
from engine.mana.sheet import code_of
from engine.mana.sides import face_fall


def initial_roll(account: Account, action: Action) -> Step[None]:
    if best := initial_code(account.sheet):
        label, code = best
        account.say("info", f"{label} {code}")
        score = yield from roll(code_check(account.name, "initial-mana", code, tallied=False))
        _grow(account, max(0, score.total) - account.sheet.mana, "rolls initial mana")


def roll_to_rank(account: Account, action: Action) -> Step[None]:
    """For a character who begins above the lowest rank."""
    yield from initial_roll(account, action)
    for rank in account.rules.promotions_to(account.sheet.rank):
        gain, sum_text = yield from _knowledge_gain(account)
        _grow(account, gain, f"was promoted to {account.rules.rank(rank).label}{sum_text}")


def promote(account: Account, action: Action) -> Step[None]:
    rank = account.rules.next_rank(account.sheet.rank) or account.sheet.rank
    was_exempt = not account.rules.rank(account.sheet.rank).has_ratio
    gain, sum_text = yield from _knowledge_gain(account)
    _grow(account, gain, f"is promoted to {account.rules.rank(rank).label}{sum_text}", rank=rank)
    if was_exempt and ratio.must_fall(account.rules, account.sheet):
        yield from face_fall(account)


def padawan(account: Account, action: Action) -> Step[None]:
    gain, sum_text = yield from _knowledge_gain(account)
    _grow(account, gain, f"has trained a first Padawan{sum_text}", padawan=True)


def upgrade(account: Account, action: Action) -> Step[None]:
    price, have = pool.upgrade_cost(account.rules, account.sheet), account.sheet.character_points
    left = max(0, have - price)
    paid = f"{price}" if price <= have else f"{have} of {price}"
    deed = f"pays {paid} Character Points ({have} → {left})"
    _grow(account, account.rules.growth.upgrade_points, deed, character_points=left)
    return nothing(None)


def _knowledge_gain(account: Account) -> Step[tuple[int, str]]:
    code, divisor = code_of(account.sheet.knowledge), account.rules.growth.knowledge_divisor
    if code is None:
        return 0, ", with no Knowledge to roll"
    account.say("info", f"Knowledge {code}")
    score = yield from roll(code_check(account.name, "knowledge", code, tallied=False))
    gain = max(0, score.total) // divisor
    return gain, f", gaining {score.total} ÷ {divisor} = {gain}"


def _grow(account: Account, gain: int, deed: str, **changes: object) -> None:
    base = account.sheet.mana
    account.change(mana=base + gain, **changes)
    text = f"{account.name} {deed}; base mana {base} → {base + gain}"
    log_change(account.scene, account.name, text, GaugeChange("base-mana", gain, base + gain), account.pool_detail())
