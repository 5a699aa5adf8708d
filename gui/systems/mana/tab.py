"""The Mana tab."""

from gui.context import Context
from gui.roster.tabs import bring_into_view
from gui.systems.mana.playing import PlayableTab
from gui.systems.mana.status import PoolCard, RatioCard
from gui.systems.mana.training import PowersCard, TrainingCard
from gui.systems.mana.use_card import UseCard
from gui.widgets.basics import column, holder, row, scrolled


class ManaTab(PlayableTab):
    def __init__(self, ctx: Context) -> None:
        super().__init__(ctx)
        self.training = TrainingCard(self)
        self.pool, self.ratio = PoolCard(self), RatioCard(self)
        self.use = UseCard(self)
        self.powers = PowersCard(self)
        gauges = row(self.pool, self.ratio)
        gauges.setStretch(0, 1)
        gauges.setStretch(1, 1)
        column(8, scrolled(holder(column(self.training, gauges, self.use, self.powers, None))), spacing=0, on=self)

    def refresh(self, *, switched: bool) -> None:
        rules, sheet, options = self.system.rules, self.sheet, self.options
        self.training.show_sheet(rules, sheet, options, switched=switched)
        self.pool.show_sheet(rules, sheet, options)
        self.ratio.show_sheet(rules, sheet, options)
        self.use.show_sheet(rules, sheet, switched=switched)
        self.powers.show_sheet(rules, sheet, switched=switched)
        self.pool.time.setVisible(self.in_roster)

    def reveal(self, step_id: str) -> None:
        editors = {**self.training.codes, **self.training.numbers}
        bring_into_view(editors.get(step_id, self.powers))
