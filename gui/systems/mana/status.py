"""The two cards that show where a character stands: the pool, and the ratio."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from engine.core.options import Option
from engine.mana import describe, pool, ratio
from engine.mana.describe import DARK_SIDE
from engine.mana.guide import TERMS
from engine.mana.rules import ManaRules
from engine.mana.sheet import DARK, LIGHT, ManaSheet
from gui import registry
from gui.commands import run_command
from gui.context import as_sentence
from gui.systems.mana.playing import PlayableTab
from gui.systems.mana.ratio_gauge import RatioGauge, row_tone
from gui.widgets.basics import button, card, clear_layout, column, holder, icon_button, label, literal, row, tip
from gui.widgets.flow import FlowLayout
from gui.widgets.gauges import BadgeLabel, Gauge

_IN_MENU = ("force-point", "willpower", "set", "unconscious")


def show_option(widget: QPushButton, option: Option, *, visible: bool = True) -> None:
    """A barred action keeps its button, which then asks for the DM's leave."""
    widget.setText(literal(f"{option.label} · {option.cost}" if option.cost else option.label))
    widget.setToolTip(tip("\n".join(filter(None, [option.text, as_sentence(option.barred)]))))
    widget.setVisible(visible)


class PoolCard(QWidget):
    def __init__(self, tab: PlayableTab) -> None:
        super().__init__()
        self._tab = tab
        self.gauge = Gauge("Mana", "force")
        self.facts = label(role="muted", wrap=True)
        self.states = FlowLayout()
        self.drops: dict[str, QPushButton] = {}
        self.tap = button("", partial(tab.begin, "tap"))
        self.trance = button("", self._toggle_trance)
        self.more = icon_button("more", "More that mana is used for")
        self.menu = QMenu(self)
        self.more.setMenu(self.menu)
        self._entries = {do: self.menu.addAction("", partial(tab.begin, do)) for do in _IN_MENU}
        self.time = icon_button("clock", "Pass time", partial(run_command, tab.ctx, registry.CLOCK))
        self._states_holder = holder(self.states)
        buttons = row(self.tap, self.trance, None, self.time, self.more, spacing=3)
        column(card(self.gauge, self.facts, self._states_holder, None, buttons, margin=10, spacing=5), on=self)

    def show_sheet(self, rules: ManaRules, sheet: ManaSheet, options: Mapping[str, Option]) -> None:
        self.gauge.tone = "bad" if sheet.exhausted else "force"
        self.gauge.show_value(pool.whole(rules, sheet), pool.maximum(rules, sheet))
        self.facts.setText(
            f"{describe.maximum_text(rules, sheet)}. {describe.recharge_text(rules, sheet)}."
            if sheet.mana
            else "No mana yet. Enter Willpower or Knowledge and roll for it, or type the base."
        )
        clear_layout(self.states)
        for badge in describe.state_badges(rules, sheet):
            self.states.addWidget(BadgeLabel(badge.label, "bad" if badge.harmful else "accent", badge.text))
        self.drops = {}
        for kept, badge in zip(sheet.kept, describe.kept_badges(rules, sheet), strict=True):
            drop = button(f"{badge.label}  ✕", partial(self._tab.play, "drop", {"power": kept.power}), role="chip")
            drop.setAccessibleName(f"Drop {badge.label}")
            drop.setToolTip(tip(f"{as_sentence(badge.text)}. Press to drop it."))
            self.states.addWidget(drop)
            self.drops[kept.power] = drop
        self._states_holder.setVisible(bool(self.states.count()))
        show_option(self.tap, options["tap"], visible=not sheet.tapping)
        show_option(self.trance, options["wake" if sheet.trance else "trance"])
        self.trance.setText("End trance" if sheet.trance else "Trance")
        for do, entry in self._entries.items():
            entry.setText(literal(f"{options[do].label}…" if options[do].params else options[do].label))

    def _toggle_trance(self) -> None:
        self._tab.begin("wake" if self._tab.sheet.trance else "trance")


class RatioCard(QWidget):
    def __init__(self, tab: PlayableTab) -> None:
        super().__init__()
        self.points = label(role="heading")
        self.points.setToolTip(tip(TERMS["ratio"]))
        self.standing = BadgeLabel("")
        self.gauge = RatioGauge()
        self.row_text, self.distance = label(wrap=True), label(role="muted", wrap=True)
        self.award = button("Award…", tab.award)
        self.fall, self.come_back = button("", partial(tab.begin, "fall")), button("", partial(tab.begin, "return"))
        heading = row(self.points, self.standing, None, self.award)
        ways = row(self.fall, self.come_back, None)
        column(card(heading, self.gauge, self.row_text, self.distance, None, ways, margin=10, spacing=3), on=self)

    def show_sheet(self, rules: ManaRules, sheet: ManaSheet, options: Mapping[str, Option]) -> None:
        self.points.setText(f"{sheet.dsp} DSP : {sheet.lsp} LSP")
        self.standing.text = DARK_SIDE if sheet.alignment == DARK else ratio.standing(rules, sheet)
        self.standing.tone = row_tone(ratio.row_of(rules, sheet)) if sheet.alignment == LIGHT else "muted"
        self.standing.setAccessibleName(self.standing.text)
        self.standing.updateGeometry()
        self.standing.update()
        self.gauge.show_sheet(rules, sheet)
        self.row_text.setText(ratio.row_text(rules, sheet))
        self.distance.setText(ratio.distance_text(rules, sheet))
        self.distance.setVisible(bool(self.distance.text()))
        show_option(self.fall, options["fall"], visible=not options["fall"].barred)
        show_option(self.come_back, options["return"], visible=not options["return"].barred)
