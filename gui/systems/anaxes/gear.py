"""How a character starts a fight, their style, saber variants and weapons."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QFormLayout, QPushButton, QWidget

from engine.anaxes.describe import weapon_text
from engine.anaxes.pages import style_text
from engine.anaxes.rules import AnaxesRules
from engine.anaxes.sheet import AnaxesSheet, known_forms, progression_spent
from engine.anaxes.state import NONE, UNARMED
from gui.systems.anaxes.parts import AnaxesSheetTab, offer_choices
from gui.widgets.basics import caption, card, chip, column, holder, label, row, tip
from gui.widgets.fields import Combo, Spin
from gui.widgets.flow import FlowLayout

_UNTRACKED = -1


class GearPage(QWidget):
    def __init__(self, tab: AnaxesSheetTab) -> None:
        super().__init__()
        self.tab = tab
        rules = tab.system.rules
        names = {"stance": "Usual stance", "weapon": "Usual weapon", "style": "Fighting style"}
        self.combos = {field: Combo(name) for field, name in names.items()}
        habits = QFormLayout()
        for field, combo in self.combos.items():
            combo.activated.connect(lambda _, f=field: tab.save(names[f].lower(), **{f: self.combos[f].value}))
            habits.addRow(label(names[field], "muted"), combo)
        self.progression, self.spent = Spin("Progression Points earned", _UNTRACKED), label(role="muted")
        self.progression.setSpecialValueText("Not tracked")
        self.progression.valueChanged.connect(self._set_progression)
        habits.addRow(label("Progression Points", "muted"), row(self.progression, self.spent, None))
        self.flags = {"dark": QCheckBox("Dark Side"), "mechanical": QCheckBox("Mechanical")}
        for field, box in self.flags.items():
            box.clicked.connect(lambda checked, f=field: tab.save("nature", **{f: checked}))
        habits.addRow(label("Counts as", "muted"), row(*self.flags.values(), None, spacing=16))
        self.variants: dict[tuple[str, str], QPushButton] = {}
        self._variant_lines: dict[str, QWidget] = {}
        for form_id, form in rules.forms.items():
            chips = {(form_id, id_): chip(each.label) for id_, each in rules.variants.items() if form_id in each.forms}
            for key, each in chips.items():
                each.setAccessibleName(f"{form.label} {each.text()}")
                each.clicked.connect(partial(self._toggle_variant, *key))
            if chips:
                name = label(form.label)
                name.setMinimumWidth(112)
                self._variant_lines[form_id] = holder(row(name, *chips.values(), None, spacing=5))
            self.variants |= chips
        self._variant_card = card(caption("Saber variants"), *self._variant_lines.values(), spacing=5)
        self.weapons = {id_: chip(each.label) for id_, each in rules.weapons.items() if id_ != UNARMED}
        for id_, each in self.weapons.items():
            each.setToolTip(tip(weapon_text(rules.weapons[id_])))
            each.clicked.connect(partial(self._toggle_weapon, id_))
        hint = label(
            "Trooper forms unlock more. Their damage and turns of fire are house defaults.", "muted", wrap=True
        )
        arms = card(caption("Weapons carried"), holder(FlowLayout(*self.weapons.values())), hint)
        column(card(habits), self._variant_card, arms, None, on=self)
        self.setFocusProxy(self.combos["style"])

    def show_sheet(self, rules: AnaxesRules, sheet: AnaxesSheet) -> None:
        forms = {id_: form.label for id_, form in known_forms(rules, sheet).items()}
        open_ = {id_: w.label for id_, w in rules.weapons.items() if w.form in ("", *forms) or id_ in sheet.weapons}
        styles = {id_: f"{style.label}: {style_text(rules, id_)}" for id_, style in rules.styles.items()}
        offer_choices(self.combos["stance"], {"": "The best odds in a duel", **forms, NONE: "No stance"}, sheet.stance)
        offer_choices(self.combos["weapon"], {"": "What suits the stance", **open_}, sheet.weapon)
        offer_choices(self.combos["style"], {"": "None", **styles}, sheet.style)
        self.progression.blockSignals(True)
        self.progression.setValue(_UNTRACKED if sheet.progression_points is None else sheet.progression_points)
        self.progression.blockSignals(False)
        self.spent.setText(f"{progression_spent(rules, sheet)} spent on Combat Points")
        for field, box in self.flags.items():
            box.setChecked(getattr(sheet, field))
        for (form_id, id_), each in self.variants.items():
            each.setChecked(id_ in sheet.variants.get(form_id, ()))
        shown = {id_ for id_ in self._variant_lines if id_ in forms or sheet.variants.get(id_)}
        for id_, line in self._variant_lines.items():
            line.setVisible(id_ in shown)
        self._variant_card.setVisible(bool(shown))
        for id_, each in self.weapons.items():
            each.setChecked(id_ in sheet.weapons)
            each.setVisible(id_ in open_)

    def _set_progression(self, points: int) -> None:
        self.tab.save("Progression Points", progression_points=None if points == _UNTRACKED else points)

    def _toggle_variant(self, form_id: str, id_: str, _checked: bool = False) -> None:
        variants = self.tab.sheet.variants
        variants = {**variants, form_id: _toggled(variants.get(form_id, ()), id_)}
        self.tab.save("saber variants", variants={form: ids for form, ids in variants.items() if ids})

    def _toggle_weapon(self, id_: str, _checked: bool = False) -> None:
        self.tab.save("weapons", weapons=_toggled(self.tab.sheet.weapons, id_))


def _toggled(ids: tuple[str, ...], id_: str) -> tuple[str, ...]:
    return tuple(each for each in ids if each != id_) if id_ in ids else (*ids, id_)
