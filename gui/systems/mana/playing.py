"""What the cards of the Mana tab can do. Each plays an action of the engine, and so writes the history."""

from collections.abc import Callable
from functools import partial
from typing import Any

from app.roster import with_sheet
from app.systems.mana.deeds import Deed, edit_numbers
from engine.core.data import Raw
from engine.core.options import Action, Option
from engine.mana import pool
from engine.mana.sheet import ManaSheet
from engine.mana.system import Mana
from gui.campaign.award import AwardDialog
from gui.roster.tabs import SheetTab
from gui.systems.mana.asking import DetailsDialog, settle


class PlayableTab(SheetTab[Mana, ManaSheet]):
    system_id = Mana.id

    @property
    def options(self) -> dict[str, Option]:
        return {option.id: option for option in self.system.sheet_options(self.sheet)}

    @property
    def in_roster(self) -> bool:
        """An NPC's sheet has no history."""
        return bool(self.character.id)

    def edit(self, what: str, **changes: Any) -> None:
        if self.in_roster:
            self.ctx.attempt(lambda: edit_numbers(self.ctx.book, self.character, what, **changes))
        else:
            edited = pool.changed(self.system.rules, self.sheet, **changes)
            self.save_character(with_sheet(self.character, self.system_id, edited), f"Change {what}")

    def award(self) -> None:
        if self.in_roster:
            self.ctx.flush_wanted.emit()
            AwardDialog(self.ctx, [self.character.id]).open()
        else:
            self.begin("award")

    def begin(self, do: str) -> None:
        """Play the action, after asking for its details, or for the DM's leave if it is barred."""
        self.ctx.flush_wanted.emit()
        option = self.options[do]
        open_ended = any(sum(not pick.barred for pick in param.picks) != 1 for param in option.params)
        if option.barred or open_ended:
            DetailsDialog(self.window(), option, partial(self._play, do, forced=bool(option.barred))).open()
        else:
            self.play(do, {})

    def play(self, do: str, params: Raw, *, forced: bool = False, then: Callable[[], None] | None = None) -> None:
        self.ctx.flush_wanted.emit()
        self.ctx.attempt(lambda: self._play(do, params, forced=forced, then=then))

    def _play(self, do: str, params: Raw, *, forced: bool, then: Callable[[], None] | None = None) -> None:
        title = self.options[do].label
        deed = Deed(self.ctx.book, self.character, Action(do, params=params, forced=forced))

        def save() -> None:
            if self.in_roster:
                deed.save(f"{self.character.name}: {title}")
            else:
                self.saver(with_sheet(self.character, self.system_id, deed.after), title)
            self.ctx.say(deed.text)
            if then:
                then()

        settle(self.window(), title, [deed], save)
