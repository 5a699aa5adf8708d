"""The abilities: searchable, known or mastered, and the d100 check."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from app.dice import app_die
from engine.anaxes.checks import D100, check_result
from engine.anaxes.describe import ROLE_WORDS, ability_text, mastery_text
from engine.anaxes.moves import ability_cost
from engine.anaxes.rules import AnaxesRules
from engine.anaxes.sheet import AnaxesSheet, highest_tier, rank_of, track_of
from engine.core.names import folded, has_words, search_words
from gui.systems.anaxes.parts import AnaxesSheetTab
from gui.widgets.basics import ElidedLabel, button, chip, column, label, row
from gui.widgets.fields import SearchField, Spin

KNOWN, MASTERED, _TIER, _COST, _EFFECT = range(5)
_ROLE_TEXTS = {
    "standalone": "It stands alone: on a roll, its number replaces your form's.",
    "augment": "An augment: it adds to an ordinary attack or defence.",
    "shield": "A mind shield: raised for free on your turn, it resists mind tricks.",
    "last-stand": "A reaction: it needs no action.",
}
_WIDEST_NAME, _TICK_ROOM = 240, 48
_TICKS = {True: Qt.CheckState.Checked, False: Qt.CheckState.Unchecked}


class AbilitiesPage(QWidget):
    def __init__(self, tab: AnaxesSheetTab) -> None:
        super().__init__()
        self.tab = tab
        rules = tab.system.rules
        self.search = SearchField("Search abilities")
        self.only_known = chip("Known only")
        self.tree = QTreeWidget()
        self.tree.setRootIsDecorated(False)
        self.tree.setUniformRowHeights(True)
        self.tree.setAlternatingRowColors(True)
        self.tree.setAccessibleName("Abilities; Enter steps through known, mastered and neither")
        self.tree.setHeaderLabels(["Known", "Mastered", "Tier", "Cost", "What it does"])
        self.tree.header().setStretchLastSection(False)
        self.tree.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.tree.header().setSectionResizeMode(_EFFECT, QHeaderView.ResizeMode.Stretch)
        self.items = {
            id_: QTreeWidgetItem(self.tree, [each.label, "", "", "", ability_text(rules, id_, mastered=False)])
            for id_, each in rules.abilities.items()
        }
        # Sized to its contents, the column cuts the names short after a search.
        self.tree.header().setSectionResizeMode(KNOWN, QHeaderView.ResizeMode.Fixed)
        widths = [self.fontMetrics().horizontalAdvance(each.label) for each in rules.abilities.values()]
        self.tree.setColumnWidth(KNOWN, min(max(widths, default=0), _WIDEST_NAME) + _TICK_ROOM)
        self._words = {
            id_: folded(f"{each.label} {ROLE_WORDS[each.role]} {ability_text(rules, id_, mastered=True)}")
            for id_, each in rules.abilities.items()
        }
        self.detail = label(role="muted", wrap=True)
        self.detail.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.detail.setMinimumHeight(self.fontMetrics().lineSpacing() * 4)
        self.difficulty = Spin("Difficulty of the check", 1, D100.sides)
        self.difficulty.setValue(rules.check_difficulty)
        self.roll, self.verdict = button("d100 check", self._check, icon="die"), ElidedLabel(role="heading")
        check = row(self.roll, label("against", "muted"), self.difficulty, self.verdict)
        check.setStretch(3, 1)
        column(row(self.search, self.only_known), self.tree, self.detail, check, on=self).setStretch(1, 1)
        self.setFocusProxy(self.search)
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self._step)
        self.only_known.clicked.connect(self._filter)
        self.tree.itemChanged.connect(self._ticked)
        self.tree.currentItemChanged.connect(self._describe)
        for key, on, slot in (("Return", self.tree, self._step), ("Down", self.search, self.tree.setFocus)):
            QShortcut(QKeySequence(key), on, slot).setContext(Qt.ShortcutContext.WidgetShortcut)

    def show_sheet(self, rules: AnaxesRules, sheet: AnaxesSheet) -> None:
        rank, pool, known = rank_of(rules, sheet), track_of(rules, sheet).pool, sheet.known
        self.tree.blockSignals(True)
        for id_, item in self.items.items():
            ability, mastered = rules.abilities[id_], id_ in sheet.mastered
            item.setCheckState(KNOWN, _TICKS[id_ in known])
            item.setCheckState(MASTERED, _TICKS[mastered])
            item.setText(
                _TIER,
                f"{ability.tier}, above rank" if ability.tier > highest_tier(rank, ability) else str(ability.tier),
            )
            item.setText(_COST, f"{ability_cost(rules, ability, mastered=mastered)} {pool}")
        self.tree.blockSignals(False)
        self._filter()

    def _current(self) -> str:
        item = self.tree.currentItem()
        return next((id_ for id_, each in self.items.items() if each is item and not each.isHidden()), "")

    def _filter(self) -> None:
        rules, sheet, words = self.tab.system.rules, self.tab.sheet, search_words(self.search.text())
        own, known = ("either", track_of(rules, sheet).source), sheet.known
        named = {id_ for id_, item in self.items.items() if has_words(words, item.text(KNOWN))}
        found = named or {id_ for id_, text in self._words.items() if all(word in text for word in words)}
        for id_, item in self.items.items():
            offered = not self.only_known.isChecked() and (bool(words) or rules.abilities[id_].source in own)
            item.setHidden(id_ not in found or not (offered or id_ in known))
        if not self._current() and (first := next((i for i in self.items.values() if not i.isHidden()), None)):
            self.tree.setCurrentItem(first)
        self._describe()

    def _describe(self) -> None:
        rules, id_ = self.tab.system.rules, self._current()
        self.roll.setEnabled(bool(id_))
        if not id_:
            self.detail.setText("No ability matches.")
            return
        mastery = mastery_text(rules, id_)
        ability = rules.abilities[id_]
        plain = f"{ability.label}: {ability_text(rules, id_, mastered=False)} {_ROLE_TEXTS[ability.role]}"
        self.detail.setText(f"{plain}\nMastered: {mastery}" if mastery else plain)

    def _ticked(self, item: QTreeWidgetItem, place: int) -> None:
        id_ = next(id_ for id_, each in self.items.items() if each is item)
        ticked = item.checkState(place) == Qt.CheckState.Checked
        self.tree.setCurrentItem(item)
        self._store(id_, known=ticked or place == MASTERED, mastered=ticked and place == MASTERED)

    def _step(self) -> None:
        if id_ := self._current():
            sheet = self.tab.sheet
            self._store(id_, known=id_ not in sheet.mastered, mastered=id_ in sheet.known and id_ not in sheet.mastered)

    def _store(self, id_: str, *, known: bool, mastered: bool) -> None:
        def placed(ids: tuple[str, ...], wanted: bool) -> tuple[str, ...]:
            return (*(each for each in ids if each != id_), *([id_] if wanted else []))

        sheet = self.tab.sheet
        plain = placed(sheet.abilities, known and not mastered)
        self.tab.save("abilities", abilities=plain, mastered=placed(sheet.mastered, mastered))

    def _check(self) -> None:
        if id_ := self._current():
            rolled = app_die(D100.sides)
            result = check_result(self.tab.sheet, id_, rolled, self.difficulty.value())
            self.verdict.setText(f"{self.items[id_].text(KNOWN)}: {rolled}, {result}")
