"""Points, the fall and the way back, and the two taps."""

from msgspec.structs import replace

from engine.core.data import Raw
from engine.core.events import EffectChange, GaugeChange
from engine.core.options import Action, Pick
from engine.core.outcomes import log_change
from engine.core.requests import Step, nothing, offer, roll
from engine.mana import pool, ratio
from engine.mana.account import Account
from engine.mana.rolls import code_check, willpower_holds
from engine.mana.sheet import DARK, GREY, LIGHT, POINTS, TAPS, Code, code_of

GREY_ROLL = "grey-roll"
WILLPOWER_CHECK = "willpower-check"


def award(account: Account, action: Action) -> Step[None]:
    yield from earn(account, action.params)


def earn(account: Account, points: Raw) -> Step[None]:
    factor = ratio.dsp_factor(account.rules, account.sheet)
    for key in POINTS:
        if amount := points.get(key, 0):
            tapped = key == "dsp" and factor > 1
            cause = f": {amount} × {factor} for {TAPS[account.sheet.tap]}" if tapped else ""
            _add(account, key, amount * factor if tapped else amount, cause)
    if points.get("dsp") and ratio.must_fall(account.rules, account.sheet):
        yield from face_fall(account)


def deduct(account: Account, action: Action) -> Step[None]:
    for key in POINTS:
        if amount := action.params[key]:
            _add(account, key, -amount)
    return nothing(None)


def _add(account: Account, key: str, amount: int, cause: str = "") -> None:
    field, before = key.replace("-", "_"), account.sheet
    old = getattr(before, field)
    new = max(0, old + amount)
    account.put(replace(before, **{field: new}))
    verb = "earns" if amount > 0 else "loses"
    text = f"{account.name} {verb} {abs(new - old)} {POINTS[key]}{cause}"
    log_change(account.scene, account.name, text, GaugeChange(key, new - old, new), f"{old} → {new}")
    row = ratio.row_of(account.rules, account.sheet)
    if row != ratio.row_of(account.rules, before) and not (row and row.falls):
        account.say("info", ratio.row_text(account.rules, account.sheet), ratio.standing(account.rules, account.sheet))


def fall(account: Account, action: Action) -> Step[None]:
    yield from face_fall(account)


def face_fall(account: Account) -> Step[None]:
    sheet, difficulty = account.sheet, account.rules.dark.grey_difficulty
    pick = Pick(
        GREY_ROLL,
        "Roll Willpower",
        barred="" if code_of(sheet.willpower) else "no Willpower dice code on the sheet",
    )
    prompt = (
        f"At {sheet.dsp} DSP to {sheet.lsp} LSP, {account.name} falls to the dark side, "
        f"unless a Willpower roll of {difficulty} or more makes them grey."
    )
    if (yield from offer(account.name, prompt, pick)) and (yield from willpower_holds(account, difficulty)):
        _shift(account, "holds on, and becomes grey", alignment=GREY)
    else:
        _shift(account, f"falls to the dark side at {sheet.dsp}:{sheet.lsp}", alignment=DARK)


def come_back(account: Account, action: Action) -> Step[None]:
    side = action.params["to"]
    _shift(account, "returns to the light" if side == LIGHT else "becomes grey", alignment=side)
    return nothing(None)


def tap(account: Account, action: Action) -> Step[None]:
    fitting = account.sheet.fitting_tap
    if (yield from willpower_holds(account, account.rules.rank(account.sheet.rank).tap_difficulty)):
        _shift(account, f"raises {TAPS[fitting]}", tap=fitting)
    else:
        account.say("info", f"{account.name} fails to raise {TAPS[fitting]}")


def willpower_check(account: Account, action: Action) -> Step[None]:
    code = code_of(account.sheet.willpower)
    if "difficulty" in action.params or code is None:
        yield from willpower_holds(account, action.params.get("difficulty", 1))
    else:
        yield from _roll_willpower(account, code)


def offer_willpower_check(account: Account) -> Step[None]:
    """They have just used the dark side."""
    code = code_of(account.sheet.willpower)
    if account.sheet.alignment != LIGHT or code is None:
        return
    prompt = f"{account.name} has drawn on the dark side. Roll Willpower, for the DM to judge?"
    if (yield from offer(account.name, prompt, Pick(WILLPOWER_CHECK, "Roll Willpower", str(code)))):
        yield from _roll_willpower(account, code)
    else:
        account.say("info", f"{account.name} does not roll Willpower now")


def _roll_willpower(account: Account, code: Code) -> Step[None]:
    account.say("info", f"Willpower {code}")
    yield from roll(code_check(account.name, "willpower", code))


def unconscious(account: Account, action: Action) -> Step[None]:
    knock_out(account)
    return nothing(None)


def knock_out(account: Account) -> None:
    sheet = account.sheet
    powers = [*(kept.power for kept in sheet.kept), *filter(None, [sheet.trance])]
    ended = [account.rules.power(power).label for power in powers]
    if sheet.tap:
        ended.insert(0, TAPS.get(sheet.tap, sheet.tap))
    if ended:
        _shift(account, f"is unconscious, which ends {', '.join(ended)}", tap="", kept=(), trance="")


def _shift(account: Account, deed: str, **changes: object) -> None:
    """A change of side or tap, logged with what it does to the maximum."""
    rules, before = account.rules, account.sheet
    account.change(**changes)
    old, new = pool.maximum(rules, before), pool.maximum(rules, account.sheet)
    if "alignment" in changes and before.tapping and not account.sheet.tapping:
        deed += f", which ends {TAPS[before.tap]}"
    why = f"base {before.mana} + {rules.dark.mana_bonus}%" if new > old else "base"
    state = EffectChange(next(iter(changes)), deed)
    text = f"{deed}; maximum mana {old} → {new}, {why}" if old != new else deed
    account.log_state(text, state, account.pool_detail())
