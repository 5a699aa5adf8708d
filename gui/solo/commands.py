"""Starting a fight from one sheet and an opponent's name."""

from PySide6.QtWidgets import QFormLayout, QLabel

from app import roster
from app.fights.seats import DICE_MODES
from app.fights.solo import opponent_params, start_solo
from engine.core.errors import Illegal
from engine.core.names import sort_key
from engine.core.options import Param
from engine.core.setup import MOST_HP
from engine.records import Character
from gui.context import Context
from gui.widgets.basics import clear_layout, column, label
from gui.widgets.dialog import Dialog
from gui.widgets.fields import Combo, text_box
from gui.widgets.params import ParamForm
from gui.widgets.portraits import MOST_INITIALS, face_icon, faces_by_id

_HP = Param("hp", "Their HP, if unusual", "number", least=1, most=MOST_HP)
_FIRST = {"roll": "Roll initiative", "me": "I do", "them": "They do"}
_SETTING = "solo"


class SoloDialog(Dialog):
    def __init__(self, ctx: Context, names: dict[str, str]) -> None:
        super().__init__(ctx.window, "Just my character", accept="Start")
        self.ctx = ctx
        last = ctx.book.setting(_SETTING, {})
        duels = {key: each.label for key, each in ctx.catalogue.items() if each.one_on_one}
        shown = {key: text for key, text in duels.items() if key in ctx.campaign.systems}
        mine = last.get("character") if last.get("character") in names else next(iter(ctx.selected_ids), None)
        self.character = Combo("My character", names, mine)
        if len(names) <= MOST_INITIALS:
            faces = faces_by_id(ctx.book, ctx.campaign_id, list(names))
            for index, character_id in enumerate(names):
                self.character.setItemIcon(index, face_icon(ctx.book, faces[character_id]))
        self.system = Combo("System", shown or duels, last.get("system"))
        self.dice = Combo("My dice", DICE_MODES, last.get("dice", "faces"))
        self.first = Combo("Who goes first", _FIRST, last.get("first"))
        self.opponent = text_box("Opponent", "Their name")
        self.known = ParamForm(())
        self._known_place = column()
        form = QFormLayout(verticalSpacing=6, horizontalSpacing=10)
        for field in (self.character, self.system, self.dice, self.first, self.opponent):
            form.addRow(label(field.accessibleName(), "muted"), field)
        hint = "Only their name is needed. Duelbook tells you what to roll, and takes the totals that they announce."
        self.body.addLayout(column(form, self._known_place, label(hint, "muted", wrap=True), None, spacing=10))
        for combo in (self.character, self.system):
            combo.activated.connect(self._show_known)
        self._show_known()
        self.setMinimumWidth(440)
        self.opponent.setFocus()

    def _mine(self) -> Character:
        return self.ctx.book.get(Character, self.character.value)

    def _show_known(self) -> None:
        clear_layout(self._known_place)
        self.known = ParamForm([*opponent_params(self.ctx.book, self._mine(), self.system.value), _HP])
        self._known_place.addWidget(self.known)
        for each in self.findChildren(QLabel):
            each.setMinimumWidth(self.fontMetrics().horizontalAdvance(_HP.label) + 2)

    def commit(self) -> None:
        book, known = self.ctx.book, self.known.values()
        hp = known.pop(_HP.id, None)
        fight = start_solo(
            book, self._mine(), self.system.value, self.opponent.text(), known,
            hp=hp, dice=self.dice.value, first=self.first.value,
        )  # fmt: skip
        book.set_setting(_SETTING, {key: getattr(self, key).value for key in ("character", "system", "dice", "first")})
        self.ctx.fight_wanted.emit(fight.id)


def new_solo_fight(ctx: Context) -> None:
    rows = sorted(roster.roster_rows(ctx.book, ctx.campaign_id), key=lambda row: sort_key(row.name))
    names = {row.id: row.name for row in rows if not row.archived}
    if not names:
        raise Illegal("Make your character in the Roster first.")
    SoloDialog(ctx, names).open()
