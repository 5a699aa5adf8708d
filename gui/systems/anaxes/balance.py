"""The heat map of forms under the rules in force and under a draft, side by side."""

from PySide6.QtWidgets import QWidget

from app.systems.anaxes.heat import HeatMap
from engine.anaxes.kit import held_traits
from engine.anaxes.rules import LEVELS, AnaxesRules
from engine.core.data import Raw
from engine.core.odds.work import Work
from gui.odds.idle import IdleWork
from gui.systems.anaxes.heat_choices import HOW_TO_READ, HeatChoices
from gui.systems.anaxes.heat_view import HeatView
from gui.widgets.basics import caption, column, label, row
from resources.loader import load_system

_CELL_WIDTH = 54
"""Room for a chance and its change."""


class BalanceChange(QWidget):
    def __init__(self, in_force: Raw, drafted: Raw, rules: AnaxesRules) -> None:
        """The first two are a campaign's house rules; `rules` are the tables that the draft gives."""
        super().__init__()
        self._house_rules = in_force, drafted
        self.idle = IdleWork(self)
        self.choices = HeatChoices(rules)
        self.choices.best.hide()  # Best play cannot be cut into idle moments.
        self.choices.level.value = _level_changed(load_system("anaxes", in_force).rules, rules)
        self.before, self.after = HeatView("Before", _CELL_WIDTH), HeatView("After", _CELL_WIDTH)
        self.status = label(role="muted")
        maps = (column(caption(view.accessibleName()), view, spacing=3) for view in (self.before, self.after))
        top = row(self.choices, None, self.status)
        column(top, row(*maps, spacing=12), label(HOW_TO_READ, "muted", wrap=True), on=self).setStretch(1, 1)
        self.choices.changed.connect(self._redraw)
        self._redraw()

    def _redraw(self) -> None:
        self.status.setText("Working…")
        self.idle.start(self._work_out(*map(self.choices.heat_map, self._house_rules)))

    def _work_out(self, old: HeatMap, new: HeatMap) -> Work[None]:
        for view, heat_map in ((self.before, old), (self.after, new)):
            view.show_forms(heat_map.forms)
            yield
        pairs, old_pairs = new.pairs, old.pairs
        for number, pair in enumerate(dict.fromkeys([*pairs, *old_pairs])):
            if pair in old_pairs:
                self.before.add([(yield from old.pairing(*pair))])
            if pair in pairs:
                self.after.add([(yield from new.pairing(*pair))], self.before.chances)
            self.status.setText(f"{number * 100 // max(len(pairs), len(old_pairs))}% done")
        same = self.before.chances == self.after.chances
        self.status.setText("None of these duels changes." if same else "▲▼ points gained or lost")


def _level_changed(old: AnaxesRules, new: AnaxesRules) -> str:
    """The highest level at which a form's numbers differ, so that the maps open on the change."""

    def numbers(rules: AnaxesRules, level: int) -> list[tuple[int, ...]]:
        return [
            (
                form.attack[level - 1],
                form.defence[level - 1],
                *(held.amount for held in held_traits(rules, id_, level, 0)),
            )
            for id_, form in rules.forms.items()
        ]

    changed = [name for level, name in enumerate(LEVELS, 1) if numbers(old, level) != numbers(new, level)]
    return (changed or LEVELS)[-1]
