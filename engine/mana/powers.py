"""Using the Force: raising, keeping and dropping powers, Force Points and trances."""

from msgspec.structs import replace

from engine.core.checks import meets
from engine.core.effects import use_effects
from engine.core.errors import Illegal
from engine.core.events import EffectChange
from engine.core.options import Action, Pick
from engine.core.requests import Choice, Contest, Opposition, Step, nothing, roll
from engine.mana import pool
from engine.mana.account import Account
from engine.mana.costs import Quote, power_named, quote_power, quote_skill
from engine.mana.resisting import resistance
from engine.mana.rolls import code_check
from engine.mana.sheet import DARK, Kept
from engine.mana.sides import earn, offer_willpower_check


def use(account: Account, action: Action) -> Step[None]:
    quote = quote_power(account.rules, account.sheet, action.params)
    if not (yield from _paid(account, quote, action)):
        return
    for note in quote.notes:
        account.say("info", note)
    if (yield from _succeeds(account, quote, action)):
        yield from _take_effect(account, quote, action)
    if quote.dark:
        yield from offer_willpower_check(account)


def _succeeds(account: Account, quote: Quote, action: Action) -> Step[bool]:
    """One roll must meet both the difficulty and any roll to resist."""
    name, params = account.name, action.params
    hurdles = [] if quote.difficulty is None else [Opposition(name, quote.difficulty, meets)]
    if resisting := (yield from resistance(account, quote.label, params.get("resist", ""))):
        hurdles.append(Opposition(resisting.who, resisting, meets))
    if not hurdles:
        return True
    check = code_check(name, "power", quote.code, *use_effects(account.scene, name, "attack"))
    return all((yield Contest(check, tuple(hurdles))))


def _take_effect(account: Account, quote: Quote, action: Action) -> Step[None]:
    name, params = account.name, action.params
    if params["keep"]:
        power = power_named(params)
        others = (kept for kept in account.sheet.kept if kept.power != power)
        account.change(kept=(*others, Kept(power, quote.code.dice)))
        state = EffectChange(f"kept:{power}", f"{quote.label} kept up")
        period = "round" if account.in_fight else "tick"
        account.log_state(f"keeps {quote.label} up for {quote.upkeep} mana a {period}", state)
    if params["damage"] and quote.damage:
        account.say("info", f"Damage {quote.damage}")
        yield from roll(code_check(name, "damage", quote.damage, tallied=False))
    if params["kills"]:
        account.say("info", f"{name} kills with {quote.label}")
        yield from earn(account, {"dsp": account.rules.dark.dsp_for_a_kill})


def force_point(account: Account, action: Action) -> Step[None]:
    quote = quote_skill(account.rules, account.sheet, action.params)
    if (yield from _paid(account, quote, action)):
        account.say("info", f"The skill is rolled as {quote.code}")
        if quote.dark:
            yield from offer_willpower_check(account)


def _paid(account: Account, quote: Quote, action: Action) -> Step[bool]:
    if quote.barred and not action.forced:
        raise Illegal(f"{account.name} cannot use {quote.label}: {quote.barred}")
    if account.in_fight:
        # A fight's menu cannot know the cost until the details are in, so it is shown here, before it is paid.
        picks = (Pick("pay", "Pay", f"{quote.total} mana"), Pick("hold", "Hold back"))
        prompt = f"{quote.total} mana for {quote.label}: {quote.sum_text()}"
        if (yield Choice(account.name, "mana-cost", prompt, lambda: picks, "pay")) != "pay":
            return False
    if quote.barred:
        account.say("dm", f"The DM allows it ({quote.barred})")
    end_trance(account)
    account.pay(quote.total, quote.label, quote.sum_text())
    return True


def drop(account: Account, action: Action) -> Step[None]:
    for kept in account.sheet.kept:
        if action.params.get("power", kept.power) == kept.power:
            account.change(kept=tuple(other for other in account.sheet.kept if other != kept))
            label = account.rules.power(kept.power).label
            account.log_state(f"drops {label}", EffectChange(f"kept:{kept.power}", label, ended=True))
    return nothing(None)


def trance(account: Account, action: Action) -> Step[None]:
    first = next((name for name, power in account.rules.powers.items() if power.trance), "")
    if power := action.params.get("with", first):
        account.put(replace(account.sheet, trance=power))
        row = account.rules.power(power)
        account.log_state(f"recharges with {row.label}", EffectChange("trance", row.label), account.pool_detail())
        if row.side == DARK:
            yield from offer_willpower_check(account)


def wake(account: Account, action: Action) -> Step[None]:
    end_trance(account)
    return nothing(None)


def end_trance(account: Account) -> None:
    if power := account.sheet.trance:
        account.put(replace(account.sheet, trance=""))
        label = account.rules.power(power).label
        account.log_state(f"comes out of {label}", EffectChange("trance", label, ended=True))


def set_mana(account: Account, action: Action) -> Step[None]:
    before = pool.whole(account.rules, account.sheet)
    account.put(pool.set_to(account.rules, account.sheet, action.params["value"]))
    exhausted = ", and is exhausted" if before and not pool.whole(account.rules, account.sheet) else ""
    text = f"{account.name} goes from {before} to {pool.whole(account.rules, account.sheet)} mana{exhausted}"
    account.say("dm", text, account.pool_detail())
    return nothing(None)
