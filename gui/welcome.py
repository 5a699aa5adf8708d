"""The first start."""

from functools import partial

from app.sample import create_sample
from gui import registry
from gui.commands import run_command
from gui.context import Context
from gui.page import Page
from gui.widgets.basics import button, column
from gui.widgets.empty import EmptyState


class WelcomePage(Page):
    def __init__(self, ctx: Context) -> None:
        super().__init__(ctx)
        self.sample = button("Try the sample campaign", lambda: ctx.attempt(self._open_sample), role="primary")
        self.own = button("Start my own", partial(run_command, ctx, registry.NEW_CAMPAIGN))
        bring = button("Open a file…", partial(run_command, ctx, registry.IMPORT))
        text = (
            "Keep your guild's characters, run duels with every number explained, and print sheets. "
            "The sample has a few characters and a duel that is ready to play. "
            "If you have a roster's spreadsheet or a co-DM's campaign, open that file."
        )
        column(EmptyState("duelbook", "Welcome to Duelbook", text, self.sample, self.own, bring), on=self)

    def focus_search(self) -> None:
        self.sample.setFocus()

    def _open_sample(self) -> None:
        campaign, fight = create_sample(self.ctx.book)
        self.ctx.switch_campaign(campaign.id)
        self.ctx.fight_wanted.emit(fight.id)
