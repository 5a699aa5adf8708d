"""Awarding points to one character or many."""

from collections import Counter
from collections.abc import Sequence

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QCompleter, QListWidget, QListWidgetItem

from app.awards import Award, amounts_text, points_key
from app.roster import roster_rows
from engine.core.errors import DuelbookError
from engine.mana import ratio
from engine.mana.sheet import MOST_TYPED, POINTS
from engine.records import Character
from engine.registry import LEDGER
from gui.campaign.lines import LinesView
from gui.context import Context, as_sentence
from gui.models.history import ListItem
from gui.systems.mana.asking import settle
from gui.systems.mana.form import titled
from gui.widgets.basics import button, caption, column, row
from gui.widgets.dialog import Dialog
from gui.widgets.fields import SearchField, Spin, text_box

_TICKED, _CLEAR = Qt.CheckState.Checked, Qt.CheckState.Unchecked
_PREVIEWED = 100


class AwardDialog(Dialog):
    def __init__(self, ctx: Context, ticked: Sequence[str]) -> None:
        self.ctx = ctx
        self._names_key = f"point-names:{ctx.campaign_id}"
        self.points = {key: self._spin(name) for key, name in POINTS.items() if LEDGER in ctx.campaign.systems}
        self.other_name, self.other = text_box("Name of other points", "Favour, XP…"), self._spin("Other points")
        names = QCompleter(ctx.book.setting(self._names_key, []), self.other_name)
        names.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.other_name.setCompleter(names)
        self.reason = text_box("Reason", "Why, for the history")
        self.search = SearchField("Name, player or tag")
        self.people = QListWidget()
        self.people.setAccessibleName("Who gets them")
        self.people.setUniformItemSizes(True)
        self._words: list[tuple[QListWidgetItem, str, str]] = []
        self._list_people(set(ticked))
        self.all, self.none = button("All", lambda: self._tick(_TICKED)), button("None", lambda: self._tick(_CLEAR))
        self.heading = caption("")
        self.preview = LinesView("What the award does")
        amounts = row(
            *(titled(POINTS[key], spin) for key, spin in self.points.items()),
            titled("Other points", self.other_name),
            titled("How many", self.other),
        )
        lists = row(column(row(self.search, self.all, self.none, spacing=4), self.people), spacing=12)
        lists.addLayout(column(self.heading, self.preview), 3)
        lists.setStretch(0, 2)
        super().__init__(ctx.window, "Award points", amounts, titled("Reason", self.reason), 4, lists, accept="Award")
        self.resize(760, 520)
        self._pause = QTimer(self, singleShot=True, interval=0)
        self._pause.timeout.connect(self._show_preview)
        spins = [*self.points.values(), self.other]
        for signal in (*(spin.valueChanged for spin in spins), self.other_name.textChanged, self.people.itemChanged):
            signal.connect(lambda *_: self._pause.start())
        self.search.textChanged.connect(self._narrow)
        self._show_preview()
        first = spins[0] if self.points else self.other_name
        first.setFocus()
        first.selectAll()

    @staticmethod
    def _spin(name: str) -> Spin:
        spin = Spin(name, -MOST_TYPED, MOST_TYPED)
        spin.setKeyboardTracking(True)
        return spin

    def _list_people(self, ticked: set[str]) -> None:
        rows = [
            each for each in roster_rows(self.ctx.book, self.ctx.campaign_id) if not each.archived or each.id in ticked
        ]
        for each in sorted(rows, key=lambda each: (each.id not in ticked, each.name.casefold())):
            item = QListWidgetItem(each.name, self.people)
            item.setCheckState(_TICKED if each.id in ticked else _CLEAR)
            self._words.append((item, each.id, f"{each.name} {each.player} {each.tags}".casefold()))

    def _narrow(self) -> None:
        wanted = self.search.text().casefold().split()
        for place, (_, _, words) in enumerate(self._words):
            self.people.setRowHidden(place, not all(word in words for word in wanted))

    def _tick(self, state: Qt.CheckState) -> None:
        """“All” means all whom the search shows."""
        for place, (item, _, _) in enumerate(self._words):
            if state == _CLEAR or not self.people.isRowHidden(place):
                item.setCheckState(state)

    def _ticked(self) -> list[str]:
        return [id_ for item, id_, _ in self._words if item.checkState() == _TICKED]

    def _award(self, ids: Sequence[str]) -> Award:
        amounts = Counter({key: spin.value() for key, spin in self.points.items()})
        if self.other.value():
            amounts[points_key(self.other_name.text())] += self.other.value()
        return Award(self.ctx.book, [self.ctx.book.get(Character, id_) for id_ in ids], amounts)

    def _show_preview(self) -> None:
        ids = self._ticked()
        self.heading.setText(f"{len(ids)} ticked{f', the first {_PREVIEWED} shown' * (len(ids) > _PREVIEWED)}".upper())
        self.show_error("")
        try:
            award = self._award(ids[:_PREVIEWED])
        except DuelbookError as error:
            self.preview.empty_text = as_sentence(str(error))
            self.preview.lines.load([])
            return
        others = amounts_text(award.others)
        lines = [ListItem(each.name, others) for each in award.characters]
        for place, deed in enumerate(award.deeds):
            standing = ratio.standing(deed.system.rules, deed.after)
            moved = standing != ratio.standing(deed.system.rules, deed.before) or deed.waiting
            text = ". ".join(filter(None, [deed.text, others]))
            lines[place] = ListItem(
                deed.character.name, text, standing if moved else "", "bad" if deed.waiting else "warn"
            )
        self.preview.lines.load(lines)

    def accept(self) -> None:
        try:
            award = self._award(self._ticked())
            settle(self, "A fall", award.deeds, lambda: self._save(award))
        except DuelbookError as error:
            self.show_error(str(error))

    def _save(self, award: Award) -> None:
        book = self.ctx.book
        award.save(self.reason.text())
        if award.others:
            names = list(dict.fromkeys([self.other_name.text().strip(), *book.setting(self._names_key, [])]))
            self.ctx.attempt(lambda: book.set_setting(self._names_key, names))
        turned = [
            f"{d.character.name} is now {d.after.alignment}"
            for d in award.deeds
            if d.after.alignment != d.before.alignment
        ]
        self.ctx.say(". ".join([award.label.replace("Award", "Awarded", 1), *turned]))
        super().accept()
