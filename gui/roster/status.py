"""The one line under a sheet's head. It is always there, so that nothing moves when a warning comes or goes."""

from PySide6.QtWidgets import QFrame

from app import roster
from app.building import SheetBuild, Suggestion, suggestions
from engine.records import Character
from gui.context import Context
from gui.widgets.basics import ElidedLabel, button, row, set_role, tip

_DECLINED = "declined-suggestions"


def build_status(build: SheetBuild) -> str:
    if not build.begun:
        advice = "The guide has starter builds." if build.starters() else "Fill in anything to begin one."
        return f"No {build.system.label} sheet yet. {advice}"
    steps = build.steps()
    if missing := [step.label for step in steps if step.missing]:
        return f"Still to choose: {', '.join(missing)}"
    if spare := [f"{step.label} ({step.left})" for step in steps if step.left > 0]:
        return f"✓ Ready to play. May still add: {', '.join(spare)}"
    return "✓ Ready to play"


class StatusLine(QFrame):
    def __init__(self, ctx: Context) -> None:
        super().__init__()
        self.ctx = ctx
        self._offer: Suggestion | None = None
        self.text = ElidedLabel()
        self.yes, self.no = button("Mark it", self._accept, role="chip"), button("No", self._decline, role="chip")
        line = row(self.text, self.yes, self.no, spacing=5, on=self)
        line.setContentsMargins(9, 0, 3, 0)
        line.setStretch(0, 1)
        self.setFixedHeight(self.fontMetrics().height() + 14)

    def show_status(self, character: Character, system_id: str, build: SheetBuild | None) -> None:
        """For the tab of that system, or with "" for a tab of none."""
        warnings, declined = (
            roster.warnings_of(self.ctx.book, character, system_id),
            self.ctx.book.setting(_DECLINED, []),
        )
        offers = (each for each in suggestions(self.ctx.book, character) if _key(each) not in declined)
        self._offer = next(offers, None)
        if self._offer:
            self.text.setText(self._offer.text)
        elif warnings:
            count = f"{len(warnings)} warnings: " if len(warnings) > 1 else ""
            self.text.setText(f"⚠  {count}{'  ·  '.join(warnings)}")
            self.text.setToolTip(tip("\n".join(warnings)))
        else:
            self.text.setText(build_status(build) if build else "")
        set_role(self, "alert" if self._offer or warnings else "status")
        self.yes.setVisible(bool(self._offer))
        self.no.setVisible(bool(self._offer))

    def _accept(self) -> None:
        if self._offer:
            self.ctx.attempt(self._offer.accept)

    def _decline(self) -> None:
        if offer := self._offer:
            book = self.ctx.book
            self.ctx.attempt(lambda: book.set_setting(_DECLINED, [*book.setting(_DECLINED, []), _key(offer)]))
            self.show_status(offer.build.character, offer.build.system.id, offer.build)


def _key(offer: Suggestion) -> str:
    return f"{offer.build.character.id} {offer.build.system.id} {offer.flag}"
