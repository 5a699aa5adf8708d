"""The same rules inside any fight."""

from typing import Any

from msgspec.structs import replace

from engine.core.data import Raw, raw
from engine.core.ledger import SideLedger
from engine.core.modifiers import Modifier, bonus_of
from engine.core.options import Action, Option
from engine.core.requests import Step
from engine.core.scene import AnyScene
from engine.core.state import Fighter, Pool, State
from engine.core.views import Badge, SheetChange
from engine.mana import describe, pool, sides
from engine.mana.account import Account, sheet_of
from engine.mana.actions import ACTIONS
from engine.mana.changes import carry_over, round_text, time_summary
from engine.mana.costs import raising, shortfall
from engine.mana.menu import play_options
from engine.mana.powers import end_trance
from engine.mana.recharge import after_rounds, at_rest
from engine.mana.resisting import resisting_by_defence
from engine.mana.sheet import ManaSheet
from engine.mana.system import Mana

_PREFIX = f"{Mana.id}-"


class ManaLedger(SideLedger):
    id = Mana.id
    offer_ids = Mana.offer_ids

    def __init__(self, system: Mana) -> None:
        self.system = system
        self.rules = system.rules

    def open(self, sheet: Raw) -> ManaSheet:
        return self.system.sheet(sheet)

    def options(self, state: State[Any], actor: str) -> list[Option]:
        fighter = state[actor]
        unable = "" if fighter.active else f"{actor} is {'away' if fighter.away else 'down'}"
        return [
            replace(option, id=_PREFIX + option.id, barred="" if option.id == "award" else unable or option.barred)
            for option in play_options(self.rules, sheet_of(fighter))
        ]

    def perform(self, scene: AnyScene, action: Action) -> Step[None]:
        yield from ACTIONS[action.do.removeprefix(_PREFIX)](self._account(scene, action.actor), action)

    def tick(self, scene: AnyScene, name: str) -> None:
        account = self._account(scene, name)
        before = account.sheet
        if at_rest(before):
            return
        account.put(after_rounds(self.rules, before, 1))
        if account.sheet != before:
            text = f"{name} {round_text(self.rules, before, account.sheet)}"
            cause = "upkeep and recharge" if account.sheet.kept else "recharge"
            account.log_mana(text, before, cause, time_summary(self.rules, before, account.sheet))

    def knock_out(self, scene: AnyScene, name: str) -> None:
        sides.knock_out(self._account(scene, name))

    def price(self, fighter: Fighter, dice: int, *, dark: bool = False) -> tuple[int, str]:
        sheet = sheet_of(fighter)
        cost = bonus_of(raising(self.rules, sheet, dice, dark=dark)) if dice else 0
        return cost, shortfall(self.rules, sheet, cost)

    def pay(self, scene: AnyScene, name: str, dice: int, cause: str, *, dark: bool = False) -> None:
        account = self._account(scene, name)
        if cost := self.price(scene[name], dice, dark=dark)[0]:
            end_trance(account)
            account.pay(cost, cause)

    def after_dark_use(self, scene: AnyScene, name: str) -> Step[None]:
        return sides.offer_willpower_check(self._account(scene, name))

    def resisting(self, scene: AnyScene, caster: str, resister: str, power: str) -> Step[tuple[Modifier, ...]]:
        return resisting_by_defence(self._account(scene, caster), resister, power)

    def gauge(self, fighter: Fighter) -> Pool:
        sheet = sheet_of(fighter)
        return Pool(self.id, "Mana", pool.whole(self.rules, sheet), pool.maximum(self.rules, sheet))

    def set_gauge(self, scene: AnyScene, name: str, value: int) -> None:
        account = self._account(scene, name)
        account.put(pool.set_to(self.rules, account.sheet, value))

    def badges(self, fighter: Fighter) -> list[Badge]:
        return describe.badges(self.rules, sheet_of(fighter))

    def aftermath(self, entered: Raw, fighter: Fighter, sheet: Raw) -> SheetChange | None:
        now, then, left = self.system.sheet(sheet), self.system.sheet(entered), sheet_of(fighter)
        after = carry_over(self.rules, now, then, left)
        if then == left or after == now:
            return None
        return SheetChange(self.id, raw(after), "mana", time_summary(self.rules, now, after))

    def _account(self, scene: AnyScene, name: str) -> Account:
        return Account(self.rules, scene, name, in_fight=True)
