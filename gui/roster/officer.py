"""What an officer sets for every character: the profile's own fields, and limits for each rank."""

from PySide6.QtWidgets import QGridLayout, QLineEdit, QTabWidget

from app.building import set_limits
from app.roster import set_profile_fields
from engine.core.system import AnySystem
from gui.context import Context
from gui.widgets.basics import button, column, holder, label, literal, row, scrolled, tip
from gui.widgets.dialog import Dialog
from gui.widgets.fields import Spin, text_box

_NO_LIMIT = -1


class ProfileFieldsDialog(Dialog):
    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx
        self.boxes: list[tuple[str, QLineEdit]] = []
        self._lines = column()
        text = "Every character gets these beside species and age. Empty a name to remove its field and what is in it."
        add = button("Another field", self._add_box, icon="add", role="quiet")
        fields = scrolled(holder(column(self._lines, row(add, None), None)))
        super().__init__(ctx.window, "Profile fields", label(text, "muted", wrap=True), fields, accept="Save")
        for name in (*ctx.campaign.profile_fields, ""):
            self._add_box(name)
        self.resize(420, 380)

    def _add_box(self, name: str = "") -> None:
        box = text_box("Name of the field", "Such as Status or Squad")
        box.setText(name)
        self.boxes.append((name, box))
        self._lines.addWidget(box)
        box.setFocus()

    def commit(self) -> None:
        set_profile_fields(self._ctx.book, self._ctx.campaign_id, [(old, box.text()) for old, box in self.boxes])


class LimitsDialog(Dialog):
    def __init__(self, ctx: Context, first: str = "") -> None:
        self._ctx = ctx
        self.spins: dict[str, dict[str, dict[str, Spin]]] = {}
        """By system, rank and step."""
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.setAccessibleName("Systems")
        for system_id, listing in ctx.catalogue.items():
            if listing.has_sheet and system_id in ctx.campaign.systems:
                self._add_tab(ctx.system(system_id))
        self.tabs.setCurrentIndex(list(self.spins).index(first) if first in self.spins else 0)
        text = "The most that each rank may have. Starter builds keep to it, and a sheet past it gets a warning."
        if not self.spins:
            text = "None of the campaign's systems has anything on its sheet to limit."
        super().__init__(ctx.window, "Limits for each rank", label(text, "muted", wrap=True), self.tabs, accept="Save")
        self.resize(820, 600)

    def _add_tab(self, system: AnySystem) -> None:
        guide, limits = system.guide(), self._ctx.campaign.rank_limits.get(system.id, {})
        steps = [step for step in guide.steps(system.sheet({})) if step.can_limit]
        if not steps:
            return
        grid, self.spins[system.id] = QGridLayout(), {}
        for place, step in enumerate(steps, 1):
            grid.addWidget(label(step.label, "heading"), 0, place)
        for line, (rank, rank_label) in enumerate(guide.ranks().items(), 1):
            grid.addWidget(label(rank_label), line, 0)
            spins = self.spins[system.id][rank] = {}
            for place, step in enumerate(steps, 1):
                spin = spins[step.id] = Spin(f"{rank_label}: {step.label}", _NO_LIMIT)
                spin.setSpecialValueText("Any")
                spin.setKeyboardTracking(True)
                spin.setToolTip(tip(step.text))
                spin.setValue(limits.get(rank, {}).get(step.id, _NO_LIMIT))
                grid.addWidget(spin, line, place)
        self.tabs.addTab(scrolled(holder(column(8, grid, None))), literal(system.label))

    def commit(self) -> None:
        limits = {
            system_id: {
                rank: {step: spin.value() for step, spin in spins.items() if spin.value() != _NO_LIMIT}
                for rank, spins in by_rank.items()
            }
            for system_id, by_rank in self.spins.items()
        }
        set_limits(self._ctx.book, self._ctx.campaign_id, limits)


def edit_profile_fields(ctx: Context) -> None:
    ProfileFieldsDialog(ctx).open()


def edit_limits(ctx: Context) -> None:
    LimitsDialog(ctx).open()
