"""What applying a draft would change: the rules, the balance and the sheets."""

from app.systems.custom.draft import SystemDraft
from app.systems.custom.trial import line_ups, rule_changes, sheet_changes
from engine.core.odds.work import Work
from engine.core.views import Section
from gui.context import Context
from gui.odds.idle import IdleWork
from gui.systems.custom.balance import balance_text
from gui.widgets.dialog import Dialog
from gui.widgets.sections import SectionView

_MOST_NAMED = 100


class ApplySystemDialog(Dialog):
    def __init__(self, ctx: Context, draft: SystemDraft) -> None:
        self.view = SectionView("What changes")
        super().__init__(ctx.window, "Apply these rules?", self.view, accept="Apply")
        self._draft, self._before = draft, draft.in_force()
        characters = draft.characters()
        self._line_ups = line_ups(draft.system, characters)
        self.balance = [[" v ".join(each.name for each in pair), "…", "…"] for pair in self._line_ups]
        self.balance[0][0] = "Two new sheets"
        self.sheets = sheet_changes(self._before, draft.system, characters)
        self._changes = [
            (what, old or "–", new or "Removed") for what, old, new in rule_changes(self._before, draft.system)
        ]
        self._show()
        self.idle = IdleWork(self)
        self.idle.start(self._weigh())
        self.finished.connect(self.idle.stop)
        self.resize(900, 600)

    def _show(self) -> None:
        more = len(self.sheets) - _MOST_NAMED
        note = f"And {more} more." if more > 0 else ""
        position = self.view.verticalScrollBar().value()
        self.view.show_sections(
            [
                Section(
                    "The balance",
                    "If both use their first action each turn.",
                    columns=("Duel", "Before", "After"),
                    rows=tuple(map(tuple, self.balance)),
                ),
                Section(
                    "Whose sheets change", note if self.sheets else "Nobody’s.", facts=tuple(self.sheets[:_MOST_NAMED])
                ),
                Section(
                    "What changes",
                    "Fights already begun keep their rules.",
                    columns=("Rule", "Before", "After"),
                    rows=tuple(self._changes),
                ),
            ]
        )
        self.view.verticalScrollBar().setValue(position)

    def _weigh(self) -> Work[None]:
        for cells, pair in zip(self.balance, self._line_ups, strict=True):
            for place, system in enumerate((self._before, self._draft.system), 1):
                cells[place] = yield from balance_text(system, pair)
            self._show()

    def commit(self) -> None:
        self._draft.apply()
