"""Beside the sheet: the rank, a starter build, and what is left to choose."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPushButton, QVBoxLayout, QWidget

from app.building import SheetBuild
from engine.core.guide import BuildStep, Starter
from gui.context import Context
from gui.roster.officer import LimitsDialog
from gui.roster.status import build_status
from gui.theme import icon
from gui.widgets.basics import button, caption, clear_layout, column, holder, label, literal, row, scrolled, set_role
from gui.widgets.fields import Combo


class GuidePanel(QWidget):
    field_wanted = Signal(str)
    profile_wanted = Signal()

    def __init__(self, ctx: Context) -> None:
        super().__init__()
        self.ctx = ctx
        self._build: SheetBuild | None = None
        self.rank = Combo("Rank to build for")
        self.rank.activated.connect(self._set_rank)
        self.rank_caption, self._steps_caption = caption(""), caption("")
        self.rank_caption.setWordWrap(True)
        self._steps_caption.setWordWrap(True)
        self._rank_box = holder(column(self.rank_caption, self.rank, spacing=4))
        self.starters: dict[str, QPushButton] = {}
        self.steps: dict[str, QPushButton] = {}
        self._starter_lines, self._step_lines = column(spacing=6), column(spacing=0)
        self._starter_box = holder(column(caption("Start from"), self._starter_lines, spacing=4))
        self.verdict, self.warnings = label(role="heading", wrap=True), label(role="warning", wrap=True)
        limits = button("Limits for each rank…", self._edit_limits, role="quiet")
        self.profile = button("Profile and portrait", self.profile_wanted.emit, icon="next", role="nav")
        optional = _explained(self.profile, label("Optional: species, colour, biography.", "muted", wrap=True))
        steps = column(self._steps_caption, self._step_lines, optional, spacing=2)
        parts = column(self._rank_box, self._starter_box, steps, self.warnings, None, spacing=12)
        column(scrolled(holder(parts)), self.verdict, row(limits, None), spacing=4, on=self)

    def show_build(self, build: SheetBuild) -> None:
        self._build = build
        # Beside the profile, nothing else says which system is being built.
        self.rank_caption.setText(f"{build.system.label} rank".upper())
        self._steps_caption.setText(f"Choose for {build.system.label}".upper())
        self.profile.setIcon(icon("check" if build.character.profile else "next"))
        self.rank.fill(build.guide.ranks(), build.guide.rank_of(build.sheet))
        self._rank_box.setVisible(build.guide.rank_field is not None)
        self._show_starters(build.starters())
        self._show_steps(build.steps())
        warnings = build.warnings()
        self.warnings.setText("\n".join(warnings))
        self.warnings.setVisible(bool(warnings))
        if not build.begun:
            self.verdict.setText("Take a starter, or choose for yourself." if self.starters else "Fill in the sheet.")
        else:
            self.verdict.setText("Mend what the warnings name." if warnings else build_status(build))

    def _show_starters(self, starters: list[Starter]) -> None:
        """The buttons stay while they can, so that the focus does."""
        if [starter.label for starter in starters] != list(self.starters):
            clear_layout(self._starter_lines)
            self.starters = {each.label: button(each.label, partial(self._take, each.label)) for each in starters}
            for starter in starters:
                self.starters[starter.label].setMinimumWidth(104)
                line = row(self.starters[starter.label], label(starter.text, "muted", wrap=True))
                line.setStretch(1, 1)
                self._starter_lines.addLayout(line)
        self._starter_box.setVisible(bool(starters))

    def _show_steps(self, steps: list[BuildStep]) -> None:
        if [step.id for step in steps] != list(self.steps):
            clear_layout(self._step_lines)
            self.steps = {step.id: button("", partial(self.field_wanted.emit, step.id), role="nav") for step in steps}
            self._texts = {step.id: label(role="muted", wrap=True) for step in steps}
            for step_id, text in self._texts.items():
                self._step_lines.addLayout(_explained(self.steps[step_id], text))
        for step in steps:
            self.steps[step.id].setText(literal(f"{step.label}: {_count_text(step)}"))
            self.steps[step.id].setIcon(icon(_icon_name(step)))
            self._texts[step.id].setText(step.text)
            set_role(self._texts[step.id], "error" if step.left < 0 else "muted")

    def _take(self, starter_label: str) -> None:
        self.ctx.flush_wanted.emit()
        if build := self._build:
            starter = next(each for each in build.starters() if each.label == starter_label)
            if self.ctx.attempt(partial(build.take, starter)):
                self.ctx.say(f"Started as {starter_label}. Change whatever you like, or undo.")

    def _set_rank(self) -> None:
        if (build := self._build) and (field := build.guide.rank_field):
            self.ctx.attempt(
                partial(build.change, {field.id: self.rank.value}, f"Change {build.character.name}'s rank")
            )

    def _edit_limits(self) -> None:
        LimitsDialog(self.ctx, self._build.system.id if self._build else "").open()


def _explained(step: QPushButton, text: QWidget) -> QVBoxLayout:
    text.setContentsMargins(30, 0, 0, 4)
    return column(step, text, spacing=0)


def _count_text(step: BuildStep) -> str:
    if step.most is not None:
        return f"{step.count} of {step.most}"
    count = str(step.count) if step.count else "none yet"
    return f"{count} (no limit set)" if step.can_limit else count


def _icon_name(step: BuildStep) -> str:
    if step.left < 0:
        return "warning"
    return "next" if step.missing or step.left or not step.count else "check"
