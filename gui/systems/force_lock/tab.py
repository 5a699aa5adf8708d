"""The Force Lock tab: health, treatment and known powers."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from app.roster import with_sheet
from app.systems.force_lock import injuries
from engine.force_lock.pages import outlook_text
from engine.force_lock.rules import MOST_HP, ForceLockRules
from engine.force_lock.sheet import SYSTEM_ID, ForceLockSheet, full_hp, injury_of, maximum_hp
from engine.force_lock.system import ForceLock
from engine.force_lock.wording import dice_text, effect_text, power_text, treatment_text
from gui.campaign.commands import pass_time
from gui.context import Context
from gui.roster.tabs import SheetTab
from gui.systems.force_lock.row_dialog import RowDialog
from gui.widgets.basics import ElidedLabel, button, caption, card, column, holder, icon_button, label, row, tip
from gui.widgets.fields import Combo, Spin
from gui.widgets.gauges import Gauge, health_tone

_TICKS = {True: Qt.CheckState.Checked, False: Qt.CheckState.Unchecked}
_EFFECT = 3
_WIDEST_NAME, _ROOM_FOR_TICK = 240, 44


class ForceLockTab(SheetTab[ForceLock, ForceLockSheet]):
    system_id = SYSTEM_ID

    def __init__(self, ctx: Context) -> None:
        super().__init__(ctx)
        self.gauge = Gauge("Maximum HP")
        self.injury, self.full = Spin("HP lost to injuries"), Spin("HP when unhurt", 1, MOST_HP)
        self.treatment, self.outlook = Combo("Treatment"), ElidedLabel(role="heading")
        self.edit_treatment = icon_button("edit", "Edit this treatment", self._edit_treatment)
        self.new_treatment = icon_button("add", "New treatment", self._new_treatment)
        self.days = Spin("Days of treatment", 1, injuries.MOST_DAYS)
        self.days.setKeyboardTracking(True)
        self.days.setSuffix(" d")
        self.treat = button("Treat now", lambda: self._care(injuries.treat_for(self.days.value())))
        self.treat.setToolTip(tip("That many days of treatment for them alone. The campaign's clock stays."))
        self.time = button("Pass time…", lambda: pass_time(ctx), icon="clock")
        self.powers = self._make_list()
        self.items: dict[str, QTreeWidgetItem] = {}
        self._listed: tuple[ForceLockRules, str] | None = None
        self.detail = label(role="muted", wrap=True)
        self.edit_power = button("Edit…", self._edit_power, icon="edit")
        self.new_power = button("New power…", lambda: self._open("powers", added=self._toggle), icon="add")
        self._lay_out()
        self.injury.valueChanged.connect(lambda injury: self._care(injuries.set_injury(injury)))
        self.full.valueChanged.connect(self._set_full)
        self.treatment.activated.connect(lambda: self._care(injuries.set_treatment(self.treatment.value)))

    def reveal(self, step_id: str) -> None:
        self.powers.setFocus()

    def _make_list(self) -> QTreeWidget:
        tree = QTreeWidget()
        tree.setRootIsDecorated(False)
        tree.setUniformRowHeights(True)
        tree.setAlternatingRowColors(True)
        tree.setAccessibleName("Powers; Space or Enter ticks one as known, and Alt+Enter edits it")
        tree.setHeaderLabels(["Known", "Roll", "Cooldown", "Effect"])
        tree.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Interactive)
        tree.header().setSectionResizeMode(_EFFECT, QHeaderView.ResizeMode.Stretch)
        tree.itemChanged.connect(lambda item: self._toggle(self._id_of(item)))
        tree.currentItemChanged.connect(self._describe)
        tree.itemDoubleClicked.connect(lambda _, place: self._edit_power() if place else None)
        for key, slot in (("Return", lambda: self._toggle(self._current)), ("Alt+Return", self._edit_power)):
            QShortcut(QKeySequence(key), tree, slot).setContext(Qt.ShortcutContext.WidgetShortcut)
        return tree

    def _lay_out(self) -> None:
        numbers = row(self.gauge, 8, label("Injuries", "muted"), self.injury, label("of", "muted"), self.full)
        choice = row(label("Treatment", "muted"), self.treatment, self.edit_treatment, self.new_treatment)
        choice.setStretch(1, 1)
        healing = row(self.outlook, self.days, self.treat, self.time)
        healing.setStretch(0, 1)
        self._healing = holder(healing)
        health = card(numbers, choice, self._healing)
        powers = column(row(caption("Powers"), None, self.edit_power, self.new_power), self.powers, self.detail)
        column(8, health, 8, powers, spacing=0, on=self).setStretch(3, 1)
        powers.setSpacing(6)

    def refresh(self, *, switched: bool) -> None:
        rules, sheet = self.system.rules, self.sheet
        self._show_health(rules, sheet)
        self._show_powers(rules, sheet)

    def _show_health(self, rules: ForceLockRules, sheet: ForceLockSheet) -> None:
        left, full = maximum_hp(rules, sheet), full_hp(rules, sheet)
        self.gauge.tone = health_tone(left, full)
        self.gauge.show_value(left, full)
        with QSignalBlocker(self.injury), QSignalBlocker(self.full):
            self.full.setValue(full)
            self.injury.setMaximum(full)
            self.injury.setValue(injury_of(rules, sheet))
        labels = {"": "None", **{id_: treatment_text(each) for id_, each in rules.treatments.items()}}
        labels.setdefault(sheet.treatment, f"{sheet.treatment} (not in these rules)")
        self.treatment.fill(labels, sheet.treatment)
        treated = sheet.treatment in rules.treatments
        self.edit_treatment.setEnabled(treated)
        self.outlook.setText(outlook_text(rules, sheet) or "Unhurt")
        for control in (self.days, self.treat):
            control.setEnabled(treated and sheet.injury > 0)
        self._healing.setVisible(bool(self.character.id))

    def _show_powers(self, rules: ForceLockRules, sheet: ForceLockSheet) -> None:
        ids = list(dict.fromkeys([*rules.powers, *sheet.powers]))
        with QSignalBlocker(self.powers):
            # An unknown power that was just unticked keeps its row, which Qt is still in the middle of changing.
            if self._listed != (rules, self.character.id):
                self._listed = (rules, self.character.id)
                self._list_anew(rules)
            for id_ in ids:
                if id_ not in self.items:
                    self.items[id_] = QTreeWidgetItem(self.powers, [id_, "", "", "Not in these rules"])
            for id_, item in self.items.items():
                item.setCheckState(0, _TICKS[id_ in sheet.powers])
        self._describe()

    def _list_anew(self, rules: ForceLockRules) -> None:
        current, self.items = self._current, {}
        self.powers.clear()
        for id_, power in rules.powers.items():
            cells = [power.label, dice_text(rules, power), str(rules.cooldown_of(power)), effect_text(power)]
            self.items[id_] = QTreeWidgetItem(self.powers, cells)
            self.items[id_].setToolTip(_EFFECT, tip(cells[_EFFECT]))
        names = max(self.fontMetrics().horizontalAdvance(item.text(0)) for item in self.items.values())
        self.powers.setColumnWidth(0, min(names, _WIDEST_NAME) + _ROOM_FOR_TICK)
        self.powers.setCurrentItem(self.items.get(current) or next(iter(self.items.values())))

    def _id_of(self, item: QTreeWidgetItem | None) -> str:
        return next((id_ for id_, each in self.items.items() if each is item), "")

    @property
    def _current(self) -> str:
        return self._id_of(self.powers.currentItem())

    def _describe(self) -> None:
        rules = self.system.rules
        power = rules.powers.get(self._current)
        self.edit_power.setEnabled(power is not None)
        self.detail.setText(f"{power.text} {power_text(rules, power)}".strip() if power else "")

    def _toggle(self, power_id: str) -> None:
        known = self.sheet.powers
        powers = tuple(id_ for id_ in known if id_ != power_id) if power_id in known else (*known, power_id)
        if power_id and not self.save("powers", powers=powers):
            self._show_again()

    def _set_full(self, full: int) -> None:
        if not self.save("full HP", full_hp=None if full == self.system.rules.hp else full):
            self._show_again()

    def _care(self, care: injuries.Care) -> None:
        def give() -> None:
            if self.character.id:
                injuries.give_care(self.ctx.book, self.character, care)
            elif change := care.change(self.system.rules, self.sheet):
                self.saver(with_sheet(self.character, SYSTEM_ID, change.sheet), care.what)

        if not self.ctx.attempt(give):
            self._show_again()

    def _show_again(self) -> None:
        self.refresh(switched=False)

    def _edit_power(self) -> None:
        if self._current in self.system.rules.powers:
            self._open("powers", self._current)

    def _edit_treatment(self) -> None:
        self._open("treatments", self.treatment.value)

    def _new_treatment(self) -> None:
        self._open("treatments")

    def _open(self, table: str, row_id: str = "", added: Callable[[str], object] | None = None) -> None:
        self.ctx.flush_wanted.emit()
        # The roster makes its tabs anew when the rules change, so the dialog must not be a child of this one.
        dialog = RowDialog(self.ctx, self.window(), table, row_id, added)
        dialog.accepted.connect(self._show_again)
        dialog.open()
