"""Rolls to resist a power, which gain what the dark side adds to its difficulty."""

from engine.core.modifiers import Modifier
from engine.core.options import Pick
from engine.core.requests import Check, Choice, Step, offer
from engine.mana.account import Account, sheet_of
from engine.mana.pool import extra_difficulty
from engine.mana.rolls import code_check
from engine.mana.sheet import DARK, TAPS, Code, code_of, read_code

RESIST = "resist"
RESISTER = "resister"
_UNNAMED = "The target"


def resistance(account: Account, label: str, dice: str) -> Step[Check | None]:
    """The roll of whoever resists. It is made if its `dice` are given, and offered if it would gain anything."""
    extra = extra_difficulty(account.rules, account.sheet)
    others = account.scene.state.enemies(account.name)
    if not dice:
        if not extra or not others:
            return None
        pick = Pick(RESIST, "Roll to resist", text="With Willpower, unless the use names other dice.")
        if not (yield from offer(account.name, f"Does anyone resist {label}? Their roll gains {extra}.", pick)):
            return None
    who = others[0] if others else _UNNAMED
    if len(others) > 1:
        picks = [Pick(name, name) for name in others]
        who = yield Choice(account.name, RESISTER, f"Who resists {label}?", lambda: picks, who)
    return code_check(who, RESIST, read_code(dice) if dice else _willpower(account, who), *_gain(account))


def resisting_by_defence(account: Account, who: str, label: str) -> Step[tuple[Modifier, ...]]:
    """Another system's defence may stand as the roll to resist."""
    if gain := _gain(account):
        pick = Pick(RESIST, "Resist", text=f"The defence gains {gain[0].amount} {gain[0].source}.")
        if (yield from offer(who, f"Does {who}'s defence count as a roll to resist {label}?", pick)):
            return gain
    return ()


def _gain(account: Account) -> tuple[Modifier, ...]:
    extra = extra_difficulty(account.rules, account.sheet)
    cause = "the dark side" if account.sheet.alignment == DARK else TAPS.get(account.sheet.tapping, "")
    return (Modifier(f"against {cause}", extra),) if extra else ()


def _willpower(account: Account, who: str) -> Code:
    has_sheet = who in account.scene.state.names and account.scene[who].ledger
    code = code_of(sheet_of(account.scene[who]).willpower) if has_sheet else None
    return code or Code(account.rules.dark.resist_dice)
