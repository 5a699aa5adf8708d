"""An opened share file: look at what differs, then take it in one way or another."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QWidget

from app.sharing.arrivals import Arrival, Way
from app.sharing.merging import OFFER
from engine.core.errors import DuelbookError
from gui.context import Context, as_sentence
from gui.transfer.differences import DifferenceView
from gui.transfer.disputes import DisputeView
from gui.transfer.waiting import waiting
from gui.widgets.basics import ElidedLabel, Item, button, card, label
from gui.widgets.dialog import Dialog

_HEIGHTS = (0, 500, 660)
"""By the number of lists shown."""


class ArrivalDialog(Dialog):
    def __init__(self, ctx: Context, arrival: Arrival) -> None:
        self.ctx, self.arrival = ctx, arrival
        self.view = DifferenceView()
        self.view.show_groups(arrival.groups)
        self.disputes = DisputeView(arrival.disputes)
        self.offer = QCheckBox("Add them to this campaign's house rules")
        self.offer.setChecked(True)
        items: list[Item] = [ElidedLabel(arrival.title, "title"), label(arrival.text, wrap=True)]
        items += [label(f"⚠  {as_sentence(remark)}.", "warning", wrap=True) for remark in arrival.remarks[:5]]
        if arrival.offered:
            uses = f"It uses house-made rules that this campaign lacks: {', '.join(arrival.offered)}."
            items.append(card(label(uses, wrap=True), self.offer))
        lists: list[QWidget] = [self.disputes] if arrival.disputes else []
        if arrival.groups:
            lists.append(self.view)
        accept = arrival.accept.label if arrival.accept else None
        super().__init__(ctx.window, "Open a share file", *items, *lists, accept=accept)
        for each in lists:
            self.body.setStretchFactor(each, 2 if each is self.disputes else 1)
        if len(lists) > 1:
            self.body.insertWidget(self.body.indexOf(self.view), label("The other changes", "heading"))
        if not arrival.groups:
            self.body.addStretch()
        self.others = {way.label: button(way.label, partial(self._take_other, way)) for way in arrival.others}
        for other in self.others.values():
            self.buttons.insertWidget(self.buttons.count() - 1, other)
        self.resize(820, _HEIGHTS[len(lists)])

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
        self.arrival.choices = {**self.disputes.choices, OFFER: self.offer.isChecked()}
        with waiting():
            taken = way.take()
        if taken.campaign != self.ctx.campaign_id:
            self.ctx.switch_campaign(taken.campaign)
        if taken.character:
            self.ctx.character_wanted.emit(taken.character)
        if taken.fight:
            self.ctx.fight_wanted.emit(taken.fight)
        self.ctx.say(taken.message)
