"""Rolls of dice codes."""

from engine.core.checks import meets
from engine.core.dice import Dice
from engine.core.modifiers import Modifier
from engine.core.requests import Check, Opposition, Step, contest
from engine.mana.account import Account
from engine.mana.sheet import Code, code_of


def code_check(who: str, purpose: str, code: Code, *more: Modifier, tallied: bool = True) -> Check:
    pips = (Modifier("pips", code.pips),) if code.pips else ()
    return Check(who, purpose, Dice(code.dice, 6), (*pips, *more), tallied=tallied)


def passes(check: Check, difficulty: int) -> Step[bool]:
    return (yield from contest(check, Opposition(check.who, difficulty, meets)))


def willpower_holds(account: Account, difficulty: int) -> Step[bool]:
    """Without a dice code this is reached only by the DM's leave, which then stands for the roll."""
    code = code_of(account.sheet.willpower)
    if code is None:
        account.say("dm", f"With no Willpower to roll, the DM rules for {account.name}")
        return True
    account.say("info", f"Willpower {code} against {difficulty}")
    return (yield from passes(code_check(account.name, "willpower", code), difficulty))
