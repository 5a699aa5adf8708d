"""The cards in which a sheet is edited: rank, dice codes and growth; and the powers."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtWidgets import QCheckBox, QGridLayout, QLabel, QWidget

from engine.core.options import Option
from engine.mana.rules import ManaRules, slug
from engine.mana.sheet import ALIGNMENTS, MOST_TYPED, ManaSheet
from gui.systems.mana.form import CodeField, TermLine
from gui.systems.mana.playing import PlayableTab
from gui.systems.mana.status import show_option
from gui.widgets.basics import (
    ElidedLabel,
    button,
    caption,
    card,
    clear_layout,
    column,
    holder,
    label,
    literal,
    row,
    tip,
    titled,
)
from gui.widgets.fields import Combo, Spin, TextField
from gui.widgets.flow import FlowLayout

_NUMBERS = {"mana": ("Base mana", "base mana"), "character_points": ("Char. Points", "Character Points")}
_GROWTH = ("initial-roll", "roll-to-rank", "promote", "padawan", "upgrade")
_COLUMNS = 2
_LONGEST_POWER = 40


def _complaint_line() -> QLabel:
    line = label(role="error", wrap=True)
    line.hide()
    return line


def _complain(line: QLabel, complaints: dict[str, str], about: str, text: str) -> None:
    complaints[about] = text
    line.setText("\n".join(filter(None, complaints.values())))
    line.setVisible(bool(line.text()))


class TrainingCard(QWidget):
    def __init__(self, tab: PlayableTab) -> None:
        super().__init__()
        self._tab = tab
        self.rank, self.side = Combo("Mana rank").fit(), Combo("Side").fit()
        self.rank.activated.connect(lambda: tab.edit("mana rank", rank=self.rank.value))
        self.side.activated.connect(lambda: tab.edit("side", alignment=self.side.value))
        self.error = _complaint_line()
        complaints: dict[str, str] = {}
        self.codes = {
            key: CodeField(tab.ctx, key.capitalize(), partial(self._save_code, key))
            for key in ("willpower", "knowledge")
        }
        for key, field in self.codes.items():
            field.complaint.connect(partial(_complain, self.error, complaints, key))
        self.numbers = {key: Spin(name, 0, MOST_TYPED) for key, (_, name) in _NUMBERS.items()}
        for key, spin in self.numbers.items():
            spin.setButtonSymbols(Spin.ButtonSymbols.NoButtons)
            spin.valueChanged.connect(partial(self._save_number, key))
            tab.ctx.flush_wanted.connect(spin.interpretText)
        self.buttons = {do: button("", partial(tab.begin, do)) for do in _GROWTH}
        fields = row(
            titled("Rank", self.rank),
            titled("Side", self.side),
            *(titled(key.capitalize(), field) for key, field in self.codes.items()),
            *(titled(_NUMBERS[key][0], spin) for key, spin in self.numbers.items()),
            None,
        )
        terms = {"rank": self.rank, "alignment": self.side, **self.codes, "mana": self.numbers["mana"]}
        explanation = TermLine({**terms, "character-points": self.numbers["character_points"]}, "mana")
        column(card(fields, explanation, self.error, holder(FlowLayout(*self.buttons.values())), margin=10), on=self)

    def show_sheet(self, rules: ManaRules, sheet: ManaSheet, options: Mapping[str, Option], *, switched: bool) -> None:
        ranks = {rank: rules.ranks[rank].label for rank in rules.ladder}
        for combo, labels, value in ((self.rank, ranks, sheet.rank), (self.side, ALIGNMENTS, sheet.alignment)):
            combo.fill({**labels, value: labels.get(value, f"{value} (unknown)")}, value)
        for key, field in self.codes.items():
            field.show_code(getattr(sheet, key), switched=switched)
        for key, spin in self.numbers.items():
            spin.blockSignals(True)
            spin.setValue(getattr(sheet, key))
            spin.blockSignals(False)
        promoted = rules.promotions_to(sheet.rank)
        wanted = {
            "initial-roll": not sheet.mana and not promoted,
            "roll-to-rank": not sheet.mana and promoted,
            "promote": rules.next_rank(sheet.rank),
            "padawan": not sheet.padawan,
        }
        for do, widget in self.buttons.items():
            show_option(widget, options[do], visible=bool(wanted.get(do, True)))

    def _save_code(self, key: str, code: str) -> bool:
        return self._tab.save(key.capitalize(), **{key: code})

    def _save_number(self, key: str, value: int) -> None:
        self._tab.edit(_NUMBERS[key][1], **{key: value})


class PowersCard(QWidget):
    def __init__(self, tab: PlayableTab) -> None:
        super().__init__()
        self._tab = tab
        self.known: dict[str, QCheckBox] = {}
        self.codes: dict[str, CodeField] = {}
        self._complaints: dict[str, str] = {}
        self._grid = QGridLayout()
        self._grid.setHorizontalSpacing(18)
        self._grid.setVerticalSpacing(4)
        self.error = _complaint_line()
        self.other = TextField("Add a power", "Add another power by name")
        self.other.setMaxLength(_LONGEST_POWER)
        self.other.returnPressed.connect(self._add)
        hint = label("Dice codes are optional. With none ticked, any power may be used.", "muted", wrap=True)
        heading = row(caption("Powers"), hint)
        heading.setStretch(1, 1)
        column(card(heading, self._grid, self.error, self.other, margin=10), on=self)

    def show_sheet(self, rules: ManaRules, sheet: ManaSheet, *, switched: bool) -> None:
        # An unticked power of the user's own stays until the next character, so that the focus does too.
        listed = {slug(name): name for name in [*rules.powers, *(() if switched else self.known), *sheet.powers]}
        if list(listed.values()) != list(self.known):
            self._lay_out(rules, list(listed.values()))
        for name, box in self.known.items():
            box.setChecked(sheet.lists(name))
            self.codes[name].setEnabled(box.isChecked())
            self.codes[name].show_code(sheet.skills.get(name, ""), switched=switched)

    def _lay_out(self, rules: ManaRules, names: list[str]) -> None:
        clear_layout(self._grid)
        self.known, self.codes = {}, {}
        self._complaints.clear()
        for index, name in enumerate(names):
            power = rules.power(name)
            box = self.known[name] = QCheckBox(literal(power.label))
            box.setToolTip(tip(power.text))
            box.setMinimumWidth(80)
            box.clicked.connect(partial(self._ticked, name))
            code = self.codes[name] = CodeField(self._tab.ctx, f"{power.label} dice", partial(self._save_code, name))
            code.setPlaceholderText("")
            code.complaint.connect(partial(_complain, self.error, self._complaints, name))
            about = ElidedLabel(power.text, "muted")
            self._grid.addLayout(row(column(box, about, spacing=0), code), *divmod(index, _COLUMNS))
            self._grid.setColumnStretch(index % _COLUMNS, 1)

    def _ticked(self, name: str) -> None:
        self._toggle(name, self.known[name].isChecked())

    def _toggle(self, name: str, ticked: bool) -> None:
        others = tuple(power for power in self._tab.sheet.powers if slug(power) != slug(name))
        self._tab.save("powers", powers=(*others, name) if ticked else others)

    def _save_code(self, name: str, code: str) -> bool:
        skills = {power: text for power, text in {**self._tab.sheet.skills, name: code}.items() if text}
        return self._tab.save("powers", skills=skills)

    def _add(self) -> None:
        if name := " ".join(self.other.text().split()):
            self._toggle(slug(name) if slug(name) in self._tab.system.rules.powers else name, True)
            self.other.clear()
