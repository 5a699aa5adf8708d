"""An opened share file: look at what differs, then take it in one way or another."""

from functools import partial

from app.sharing.arrivals import Arrival, Way
from engine.core.errors import DuelbookError
from gui.context import Context, as_sentence
from gui.transfer.differences import DifferenceView
from gui.widgets.basics import ElidedLabel, button, label
from gui.widgets.dialog import Dialog


class ArrivalDialog(Dialog):
    def __init__(self, ctx: Context, arrival: Arrival) -> None:
        self.ctx, self.arrival = ctx, arrival
        self.view = DifferenceView()
        self.view.show_groups(arrival.groups)
        remarks = [label(f"⚠  {as_sentence(remark)}.", "warning", wrap=True) for remark in arrival.remarks[:5]]
        heading = (ElidedLabel(arrival.title, "title"), label(arrival.text, wrap=True), *remarks)
        accept = arrival.accept.label if arrival.accept else None
        super().__init__(ctx.window, "Open a share file", *heading, self.view, accept=accept)
        self.others = {way.label: button(way.label, partial(self._take_other, way)) for way in arrival.others}
        for other in self.others.values():
            self.buttons.insertWidget(self.buttons.count() - 1, other)
        if not arrival.groups:
            self.view.hide()
        self.resize(760, 500 if arrival.groups else 0)

    def commit(self) -> None:
        if self.arrival.accept:
            self._take(self.arrival.accept)

    def _take_other(self, way: Way) -> None:
        try:
            self._take(way)
        except DuelbookError as error:
            self.show_error(str(error))
        else:
            self.done(self.DialogCode.Accepted)

    def _take(self, way: Way) -> None:
        taken = way.take()
        if taken.campaign != self.ctx.campaign_id:
            self.ctx.switch_campaign(taken.campaign)
        if taken.character:
            self.ctx.character_wanted.emit(taken.character)
        if taken.fight:
            self.ctx.fight_wanted.emit(taken.fight)
        self.ctx.say(taken.message)
