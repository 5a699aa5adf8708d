"""Starting a practice duel: who, against whom, and how hard."""

from PySide6.QtWidgets import QButtonGroup, QFormLayout, QRadioButton

from app import roster
from app.fights.seats import DICE_MODES
from app.lab.sparring import STRENGTHS, partners_for, start_sparring
from engine.core.entrants import Entrant
from engine.core.errors import Illegal
from engine.core.names import sort_key
from engine.records import Character
from gui.context import Context
from gui.widgets.basics import column, label
from gui.widgets.dialog import Dialog
from gui.widgets.fields import Combo

_SETTING = "sparring"


class SparringDialog(Dialog):
    def __init__(self, ctx: Context, names: dict[str, str]) -> None:
        super().__init__(ctx.window, "Sparring", accept="Start")
        self.ctx = ctx
        self._partners: dict[str, Entrant] = {}
        last = ctx.book.setting(_SETTING, {})
        duels = {key: each.label for key, each in ctx.catalogue.items() if each.one_on_one}
        shown = {key: text for key, text in duels.items() if key in ctx.campaign.systems}
        self.character = Combo("My character", names, next(iter(ctx.selected_ids), last.get("character")))
        self.system = Combo("System", shown or duels, last.get("system"))
        self.partner = Combo("Against")
        self.dice = Combo("My dice", DICE_MODES, last.get("dice"))
        self.strengths = {key: QRadioButton(title) for key, (title, _) in STRENGTHS.items()}
        self.strengths[last.get("strength", "bot")].setChecked(True)
        form = QFormLayout(verticalSpacing=8, horizontalSpacing=12)
        for field in (self.character, self.system, self.partner, self.dice):
            form.addRow(label(field.accessibleName(), "muted"), field)
        group = QButtonGroup(self)
        for key, choice in self.strengths.items():
            group.addButton(choice)
            choice.setAccessibleDescription(STRENGTHS[key][1])
            form.addRow(choice, label(STRENGTHS[key][1], "muted"))
        hint = label("Nothing goes onto the sheet. Afterwards, Review shows what each choice cost.", "muted", wrap=True)
        self.body.addLayout(column(form, hint, None, spacing=12))
        for combo in (self.character, self.system):
            combo.activated.connect(self._offer_partners)
        self._offer_partners()
        self.setMinimumWidth(660)
        self.partner.setFocus()

    def _mine(self) -> Character:
        return self.ctx.book.get(Character, self.character.value)

    def _offer_partners(self) -> None:
        self._partners = partners_for(self.ctx.book, self._mine(), self.system.value)
        self.partner.fill({text: text for text in self._partners}, self.partner.value)

    def commit(self) -> None:
        book, partner = self.ctx.book, self._partners[self.partner.value]
        strength = next(key for key, choice in self.strengths.items() if choice.isChecked())
        fight = start_sparring(book, self._mine(), self.system.value, partner, strength, self.dice.value)
        chosen = {key: getattr(self, key).value for key in ("character", "system", "dice")}
        book.set_setting(_SETTING, chosen | {"strength": strength})
        self.ctx.fight_wanted.emit(fight.id)


def new_sparring(ctx: Context) -> None:
    rows = sorted(roster.roster_rows(ctx.book, ctx.campaign_id), key=lambda row: sort_key(row.name))
    names = {row.id: row.name for row in rows if not row.archived}
    if not names:
        raise Illegal("Make your character in the Roster first.")
    SparringDialog(ctx, names).open()
