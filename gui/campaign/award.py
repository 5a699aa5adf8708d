"""Awarding points to one character or many."""

from collections import Counter
from collections.abc import Mapping, Sequence

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QComboBox, QListWidget, QListWidgetItem

from app.awards import Award, PointKind, point_kinds, points_text
from app.roster import roster_rows
from engine.core.errors import DuelbookError
from engine.core.names import folded, has_words, search_words, sort_key
from engine.records import Character
from gui.campaign.lines import LinesView
from gui.context import Context, as_sentence
from gui.models.history import ListItem
from gui.registry import AWARD_QUESTIONS, load
from gui.widgets.basics import button, caption, column, row, titled
from gui.widgets.dialog import Dialog
from gui.widgets.fields import SearchField, Spin, text_box
from gui.widgets.portraits import MOST_INITIALS, face_icon, face_in

_TICKED, _CLEAR = Qt.CheckState.Checked, Qt.CheckState.Unchecked
_PREVIEWED, _TOLD, _MOST_BOXES, _MOST_POINTS = 100, 3, 5, 99_999


class AwardDialog(Dialog):
    def __init__(self, ctx: Context, ticked: Sequence[str], *, reason: str = "", mission: str = "") -> None:
        self.ctx, self._mission = ctx, mission
        self._names_key = f"point-names:{ctx.campaign_id}"
        kinds = point_kinds(ctx.book, ctx.campaign_id)
        boxed = _boxed(kinds)
        self.points = {name: self._spin(name) for name in boxed}
        self.other_name, self.other = QComboBox(editable=True), self._spin("Other points")
        self.other_name.setAccessibleName("Name of other points")
        self.other_name.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        names = dict.fromkeys([*ctx.book.setting(self._names_key, []), *kinds])
        self.other_name.addItems([name for name in names if name not in boxed])
        self.other_name.setCurrentIndex(-1)
        self.other_name.setMinimumWidth(170)
        if box := self.other_name.lineEdit():
            box.setPlaceholderText("Favour, XP…")
        self.reason = text_box("Reason", "Why, for the history")
        self.reason.setText(reason)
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
            *(titled(name, spin) for name, spin in self.points.items()),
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
        for signal in (
            *(spin.valueChanged for spin in spins),
            self.other_name.editTextChanged,
            self.people.itemChanged,
        ):
            signal.connect(lambda *_: self._pause.start())
        self.search.textChanged.connect(self._narrow)
        self._show_preview()
        if self.points:
            spins[0].setFocus()
            spins[0].selectAll()
        else:
            self.other_name.setFocus()

    @staticmethod
    def _spin(name: str) -> Spin:
        spin = Spin(name, -_MOST_POINTS, _MOST_POINTS)
        spin.setKeyboardTracking(True)
        return spin

    def _list_people(self, ticked: set[str]) -> None:
        rows = [
            each for each in roster_rows(self.ctx.book, self.ctx.campaign_id) if not each.archived or each.id in ticked
        ]
        for each in sorted(rows, key=lambda each: (each.id not in ticked, sort_key(each.name))):
            item = QListWidgetItem(each.name, self.people)
            if (face := face_in(each)).portrait or len(rows) <= MOST_INITIALS:
                item.setIcon(face_icon(self.ctx.book, face))
            item.setCheckState(_TICKED if each.id in ticked else _CLEAR)
            self._words.append((item, each.id, folded(f"{each.name} {each.player} {each.tags}")))

    def _narrow(self) -> None:
        wanted = search_words(self.search.text())
        for place, (_, _, words) in enumerate(self._words):
            self.people.setRowHidden(place, not has_words(wanted, words))

    def _tick(self, state: Qt.CheckState) -> None:
        """“All” means all whom the search shows."""
        for place, (item, _, _) in enumerate(self._words):
            if state == _CLEAR or not self.people.isRowHidden(place):
                item.setCheckState(state)

    def _ticked(self) -> list[str]:
        return [id_ for item, id_, _ in self._words if item.checkState() == _TICKED]

    def _award(self, ids: Sequence[str]) -> Award:
        points = Counter({name: spin.value() for name, spin in self.points.items()})
        points[self.other_name.currentText()] += self.other.value()
        return Award(self.ctx.book, [self.ctx.book.get(Character, id_) for id_ in ids], points)

    def _show_preview(self) -> None:
        ids = self._ticked()
        heading = f"{len(ids)} ticked"
        if len(ids) > _PREVIEWED:
            heading += f", the first {_PREVIEWED} shown"
        self.heading.setText(heading.upper())
        self.show_error("")
        try:
            award = self._award(ids[:_PREVIEWED])
            lines = [_line(award, character) for character in award.characters]
        except DuelbookError as error:
            self.preview.empty_text, lines = as_sentence(str(error)), []
        self.preview.lines.load(lines)

    def accept(self) -> None:
        try:
            self._ask_and_save(self._award(self._ticked()))
        except DuelbookError as error:
            self.show_error(str(error))

    def _ask_and_save(self, award: Award) -> None:
        if not award.waiting:
            self._save(award)
            return
        system_id = award.waiting[0].system_id
        grants = [grant for grant in award.waiting if grant.system_id == system_id]
        load(AWARD_QUESTIONS[system_id])(self, grants, lambda: self._ask_and_save(award))

    def _save(self, award: Award) -> None:
        book = self.ctx.book
        award.save(self.reason.text(), self._mission)
        if award.others:
            names = list(dict.fromkeys([*award.others, *book.setting(self._names_key, [])]))
            self.ctx.attempt(lambda: book.set_setting(self._names_key, names))
        grants = [grant for grants in award.grants.values() for grant in grants]
        news = [f"{grant.character.name}: {grant.news}" for grant in grants if grant.news]
        self.ctx.say(". ".join([f"Awarded {award.summary}", *news[:_TOLD]]))
        super().accept()


def _boxed(kinds: Mapping[str, PointKind]) -> list[str]:
    """A system with many kinds, such as one for each form, gets a box only for its first."""
    by_system: dict[str, list[str]] = {}
    for name, kind in kinds.items():
        by_system.setdefault(kind.system, []).append(name)
    boxed = [name for names in by_system.values() for name in (names if len(names) < _MOST_BOXES else names[:1])]
    return boxed[:_MOST_BOXES]


def _line(award: Award, character: Character) -> ListItem:
    grants = award.grants[character.id]
    text = ". ".join(filter(None, [*(grant.text for grant in grants), points_text(award.others)]))
    news = ", ".join(grant.news for grant in grants if grant.news)
    return ListItem(character.name, text, news, "bad" if any(grant.waiting for grant in grants) else "warn")
