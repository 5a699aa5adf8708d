"""Inputs bound to the sheet: each saves its own field, and shows it again after any change."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeAlias

from PySide6.QtCore import QRegularExpression, QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent, QRegularExpressionValidator
from PySide6.QtWidgets import QCheckBox, QLayout, QPushButton, QWidget

from engine.core.modifiers import signed
from engine.core.options import Param
from engine.proficiencies.build import Build
from engine.proficiencies.sheet import ProficiencySheet
from engine.proficiencies.system import Proficiencies
from gui.roster.tabs import SheetTab
from gui.widgets.autosave import AutoSave
from gui.widgets.basics import ElidedLabel, button, chip, clear_layout, column, holder, literal, row, tip
from gui.widgets.fields import Combo, Spin, TextField
from gui.widgets.flow import FlowLayout
from gui.widgets.gauges import Pips

Labels = Callable[[Build], Mapping[str, str]]


class _ModifierSpin(Spin):
    def textFromValue(self, value: int) -> str:
        return signed(value).replace("−", "-")


class _Adder(Combo):
    """Arrows and letters open the list, where they would otherwise add whatever they landed on."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Down, Qt.Key.Key_Up) or event.text().isalnum():
            self.showPopup()
            self.view().keyboardSearch(event.text())
        else:
            super().keyPressEvent(event)


ProficiencySheetTab: TypeAlias = SheetTab[Proficiencies, ProficiencySheet]


class Controls:
    def __init__(self, tab: ProficiencySheetTab) -> None:
        self.tab = tab
        self.widgets: dict[str, QWidget] = {}
        """By the sheet's key: `strength`, `ranks.pistols`, `perks.martial-arts`."""
        self._fields: dict[str, Param] = {field.id: field for field in tab.system.sheet_fields()}
        self._showers: list[Callable[[Build], object]] = []
        self._switched = False

    def on_show(self, shower: Callable[[Build], object]) -> None:
        self._showers.append(shower)

    def show(self, character: Build, *, switched: bool) -> None:
        self._switched = switched
        for shower in self._showers:
            shower(character)

    def save(self, key: str, value: object) -> bool:
        saved = self.tab.save(self._fields[key].label, **{key.replace("-", "_"): value})
        if not saved:
            self.tab.refresh(switched=False)
        return saved

    def _stored(self, key: str) -> object:
        return getattr(self.tab.sheet, key.replace("-", "_"))

    def _listed(self, key: str) -> tuple[str, ...]:
        return tuple(getattr(self.tab.sheet, key.replace("-", "_")))

    def _bind(self, key: str, widget: QWidget, show: Callable[[Build], object]) -> None:
        self.widgets[key] = widget
        self.on_show(show)

    def number(self, key: str) -> Spin:
        field = self._fields[key]
        spin = (_ModifierSpin if field.least < 0 else Spin)(field.label, field.least, field.most)
        spin.valueChanged.connect(partial(self.save, key))
        self.tab.ctx.flush_wanted.connect(spin.interpretText)

        def show(character: Build) -> None:
            stored = getattr(character.sheet, key)
            # Setting the same value again would wipe a number that is still being typed.
            if self._switched or stored != spin.value():
                with QSignalBlocker(spin):
                    spin.setValue(stored)

        self._bind(key, spin, show)
        return spin

    def house_number(self, key: str) -> TextField:
        """Empty, it shows the house default."""
        field = self._fields[key]
        line = TextField(field.label)
        line.setValidator(QRegularExpressionValidator(QRegularExpression(f"[0-9]{{0,{len(str(field.most))}}}"), line))
        line.setToolTip(tip("A faint number is a house default. Type over it, or empty the box to have it back."))

        def save(text: str) -> bool:
            return self.save(key, max(field.least, int(text)) if text else None)

        saver = AutoSave(self.tab.ctx, line, save)

        def show(character: Build) -> None:
            stored = self._stored(key)
            line.setPlaceholderText(str(character.defaults[key]))
            saver.show("" if stored is None else str(stored), force=self._switched)

        self._bind(key, line, show)
        return line

    def text(self, key: str, placeholder: str) -> TextField:
        line = TextField(self._fields[key].label, placeholder)
        saver = AutoSave(self.tab.ctx, line, partial(self.save, key))
        self._bind(key, line, lambda _: saver.show(str(self._stored(key)), force=self._switched))
        return line

    def flag(self, key: str) -> QCheckBox:
        box = QCheckBox(self._fields[key].label)
        box.clicked.connect(lambda: self.save(key, box.isChecked()))
        self._bind(key, box, lambda _: box.setChecked(bool(self._stored(key))))
        return box

    def choice(self, key: str, blank: str = "", labels: Labels | None = None) -> Combo:
        """An id that the rules do not know stays on the list."""
        field = self._fields[key]
        combo = Combo(field.label)
        combo.activated.connect(lambda: self.save(key, combo.value))

        def show(character: Build) -> None:
            known = labels(character) if labels else {pick.id: pick.label for pick in field.picks}
            known, value = {**({"": blank} if blank else {}), **known}, str(self._stored(key))
            combo.fill({**known, value: known.get(value, value)}, value)

        self._bind(key, combo, show)
        return combo

    def rank_row(self, key: str, label: str, text: str, level: int, save: Callable[[int], object]) -> QWidget:
        pips, name = Pips(label, self.tab.system.rules.most_rank), ElidedLabel(label)
        name.setToolTip(tip(text or label))
        pips.show_level(level)
        pips.chosen.connect(save)
        self.widgets[key] = pips
        line = row(name, pips)
        line.setStretch(0, 1)
        return holder(line)

    def rank(self, id_: str, label: str, text: str) -> QWidget:
        def save(level: int) -> None:
            ranks = {key: rank for key, rank in {**self.tab.sheet.ranks, id_: level}.items() if rank}
            self.tab.save(f"{label} rank", ranks=ranks)

        line = self.rank_row(f"ranks.{id_}", label, text, 0, save)
        pips = self.widgets[f"ranks.{id_}"]
        assert isinstance(pips, Pips)
        self.on_show(lambda character: pips.show_level(character.sheet.ranks.get(id_, 0)))
        return line

    def toggle(self, key: str, id_: str, label: str, text: str = "") -> QPushButton:
        """One member of a list."""
        each = chip(label)
        each.setToolTip(tip(text))
        each.setAccessibleName(f"{self._fields[key].label}: {label}")

        def save() -> None:
            others = tuple(other for other in self._listed(key) if other != id_)
            self.save(key, (*others, id_) if each.isChecked() else others)

        def show(_: Build) -> None:
            each.setChecked(id_ in self._listed(key))
            each.setText(literal(f"✓ {label}" if each.isChecked() else label))

        each.clicked.connect(save)
        self._bind(f"{key}.{id_}", each, show)
        return each

    def toggles(self, key: str, members: Mapping[str, tuple[str, str]]) -> QWidget:
        """A chip for each label and text, then any stored id that the rules do not know, to be removed."""
        chips = (self.toggle(key, id_, *words) for id_, words in members.items())
        strays = FlowLayout()
        self._removable(key, strays, lambda _: {}, lambda id_: id_ not in members)
        return self._stacked(FlowLayout(*chips, gap=4), strays)

    def collection(self, key: str, prompt: str, labels: Labels, *, repeats: bool = False) -> QWidget:
        """A list to add from, over chips that remove."""
        adder, chips = _Adder(prompt), FlowLayout(gap=4)

        def show(character: Build) -> None:
            taken = () if repeats else self._listed(key)
            adder.fill({"": f"{prompt}…", **{id_: name for id_, name in labels(character).items() if id_ not in taken}})

        adder.activated.connect(lambda: adder.value and self.save(key, (*self._listed(key), adder.value)))
        self._bind(key, adder, show)
        self._removable(key, chips, labels, lambda _: True)
        return self._stacked(row(adder), chips)

    def _stacked(self, first: QLayout, second: QLayout) -> QWidget:
        return holder(column(first, second, spacing=4))

    def _removable(self, key: str, flow: FlowLayout, labels: Labels, wanted: Callable[[str], bool]) -> None:
        shown: list[tuple[int, str]] = []

        def remove(place: int) -> None:
            stored = self._listed(key)
            self.save(key, stored[:place] + stored[place + 1 :])

        def show(character: Build) -> None:
            names = labels(character)
            now = [(place, names.get(id_, id_)) for place, id_ in enumerate(self._listed(key)) if wanted(id_)]
            if now != shown:
                shown[:] = now
                clear_layout(flow)
                for place, name in now:
                    each = button(f"{name}  ×", partial(remove, place), role="chip")
                    each.setAccessibleName(f"Remove {name}")
                    flow.addWidget(each)

        self.on_show(show)
