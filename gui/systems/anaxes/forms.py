"""The forms: each level as pips, with the bonuses and traits that it brings."""

from PySide6.QtWidgets import QFrame, QWidget

from engine.anaxes.pages import FAMILY_WORDS, form_ladder, traits_now
from engine.anaxes.rules import LEVELS, AnaxesRules, level_number
from engine.anaxes.sheet import AnaxesSheet, form_bonuses, known_forms, rank_of, track_of
from engine.core.modifiers import signed
from gui.systems.anaxes.parts import AnaxesSheetTab
from gui.widgets.basics import ElidedLabel, caption, card, chip, column, holder, label, row, set_role, tip
from gui.widgets.gauges import Pips

_NAME_WIDTH = 112


class FormRow(QWidget):
    def __init__(self, tab: AnaxesSheetTab, form_id: str) -> None:
        super().__init__()
        rules = tab.system.rules
        self.tab, self.id, self.form = tab, form_id, rules.forms[form_id]
        self.name = ElidedLabel(self.form.label)
        self.name.setFixedWidth(_NAME_WIDTH)
        self.pips = Pips(self.form.label)
        self.pips.setToolTip(tip("\n".join("{}  {} / {}  {}".format(*rung) for rung in form_ladder(rules, self.form))))
        self.pips.chosen.connect(self._set_level)
        self.level, self.bonuses = label(), label(role="heading")
        self.about = ElidedLabel(self.form.text, "muted")
        self.level.setFixedWidth(96)
        most = max(1, *(rank.points_per_form for rank in rules.ranks.values()))
        self.points = Pips(f"{self.form.label} Combat Points", most)
        self.points.chosen.connect(self._set_points)
        self._points_box = holder(row(label("Combat Points", "muted"), self.points, spacing=4))
        self.traits = label(role="muted", wrap=True)
        self.traits.setContentsMargins(0, 0, 0, 5)
        line = row(self.name, self.pips, self.level, self.bonuses, self.about, self._points_box)
        line.setStretch(4, 1)
        column(line, self.traits, spacing=0, on=self)

    def show_sheet(self, rules: AnaxesRules, sheet: AnaxesSheet) -> None:
        level, points = sheet.level(self.id), sheet.combat_points.get(self.id, 0)
        set_role(self.name, "heading" if level else "muted")
        self.pips.show_level(level)
        self.points.show_level(points)
        takes_points = level == len(LEVELS) and not self.form.is_military and rank_of(rules, sheet).points
        self._points_box.setVisible(bool(points or takes_points))
        self.level.setText(sheet.forms.get(self.id, "").capitalize())
        bonuses = map(signed, form_bonuses(rules, sheet, self.id)) if level else None
        self.bonuses.setText("Atk {}   Def {}".format(*bonuses) if bonuses else "")
        for widget in (self.level, self.bonuses, self.traits):
            widget.setVisible(bool(level))
        # The level and the bonuses take the sentence's room, so it moves down a line.
        self.about.setText("" if level else self.form.text)
        if level:
            traits = "  ·  ".join(traits_now(rules, sheet, self.id, brief=True))
            self.traits.setText(f"{self.form.text}\n{traits}".strip())
            self.traits.setToolTip(tip("\n".join(traits_now(rules, sheet, self.id))))

    def _set_level(self, level: int) -> None:
        first, before = level_number(self.form.first_level), self.tab.sheet.level(self.id)
        if 0 < level < first:
            level = 0 if before >= first else first
        forms = {**self.tab.sheet.forms, self.id: LEVELS[level - 1] if level else ""}
        self.tab.save(self.form.label, forms={id_: word for id_, word in forms.items() if word})
        self.pips.show_level(self.tab.sheet.level(self.id))

    def _set_points(self, points: int) -> None:
        spent = {**self.tab.sheet.combat_points, self.id: points}
        self.tab.save("Combat Points", combat_points={id_: count for id_, count in spent.items() if count})


class FormsPage(QWidget):
    """Shows the forms of the character's own service, and any others that they know."""

    def __init__(self, tab: AnaxesSheetTab) -> None:
        super().__init__()
        self._tab = tab
        self.rows: dict[str, FormRow] = {}
        self._families: dict[str, list[str]] = {}
        for id_, form in tab.system.rules.forms.items():
            self._families.setdefault(FAMILY_WORDS[form.family], []).append(id_)
        self._places = {title: column() for title in self._families}
        self._cards: dict[str, QFrame] = {}
        self.everything = chip("Show every form")
        self.everything.clicked.connect(lambda: self.show_sheet(tab.system.rules, tab.sheet))
        column(*self._places.values(), row(self.everything, None), None, on=self)

    def show_sheet(self, rules: AnaxesRules, sheet: AnaxesSheet) -> None:
        military, known = track_of(rules, sheet).source == "tech", known_forms(rules, sheet)
        for title, ids in self._families.items():
            own = any(rules.forms[id_].is_military == military or id_ in known for id_ in ids)
            shown = own or self.everything.isChecked()
            if shown and title not in self._cards:
                self._make_card(title, ids)
            if title in self._cards:
                self._cards[title].setVisible(shown)
        for each in self.rows.values():
            each.show_sheet(rules, sheet)

    def _make_card(self, title: str, ids: list[str]) -> None:
        """Only when it is needed, since the first sheet is part of the start."""
        rows = {id_: FormRow(self._tab, id_) for id_ in ids}
        self.rows |= rows
        self._cards[title] = card(caption(title), 4, *rows.values(), margin=10, spacing=1)
        self._places[title].addWidget(self._cards[title])
