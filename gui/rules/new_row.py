"""Naming a new row of a rule table, and choosing what kind it starts as."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QWidget

from app.house_rules.phrasebook import RowKind
from gui.widgets.basics import label, titled
from gui.widgets.dialog import Dialog
from gui.widgets.fields import Combo, text_box


class NewRowDialog(Dialog):
    def __init__(
        self, parent: QWidget, title: str, kinds: Sequence[RowKind], add: Callable[[str, RowKind | None], None]
    ) -> None:
        self.name = text_box("Name")
        super().__init__(parent, title, titled("Name", self.name), accept="Add")
        self._kinds, self._add = kinds, add
        self.kind = Combo("Kind", dict(enumerate(kind.label for kind in kinds)))
        self.about = label(role="muted", wrap=True)
        if kinds:
            self.body.addLayout(titled("Kind", self.kind))
            self.body.addWidget(self.about)
            self.kind.currentIndexChanged.connect(self._explain)
            self._explain()
        self.setMinimumWidth(440)

    def _explain(self) -> None:
        self.about.setText(self._kinds[self.kind.currentIndex()].text)

    def commit(self) -> None:
        self._add(self.name.text(), self._kinds[self.kind.currentIndex()] if self._kinds else None)
