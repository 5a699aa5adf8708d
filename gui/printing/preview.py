"""Preview, print or PDF, for any handouts."""

import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TypeAlias

from PySide6.QtCore import QLocale, QRectF, QStandardPaths, Qt
from PySide6.QtGui import QKeySequence, QPageLayout, QPageSize, QPainter, QPaintEvent, QResizeEvent, QShortcut
from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo
from PySide6.QtWidgets import QAbstractScrollArea, QDialog, QFileDialog

from engine.core.errors import DuelbookError
from engine.core.words import counted
from exchange.handout import Handout
from gui.context import Context
from gui.printing.pages import PAPERS, Pages
from gui.theme import colour
from gui.widgets.basics import button, label, row
from gui.widgets.dialog import Dialog
from gui.widgets.fields import Combo

Versions: TypeAlias = Mapping[str, Callable[[], Sequence[Handout]]]
"""What can be printed, by the label under which it is offered. Each is worked out when it is picked."""
_BORDER = 14


def show_preview(ctx: Context, title: str, versions: Versions) -> "PreviewDialog":
    """`title` also names the file."""
    dialog = PreviewDialog(ctx, title, versions)
    dialog.open()
    return dialog


class PageView(QAbstractScrollArea):
    """The pages at the width of the window. Only those in sight are painted."""

    def __init__(self, pages: Pages) -> None:
        super().__init__()
        self.setAccessibleName("Preview of the pages")
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setSingleStep(40)
        self.pages = pages

    def show_pages(self, pages: Pages) -> None:
        self.pages = pages
        self._fit()
        self.verticalScrollBar().setValue(0)
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        scale, step, top = self._scale(), self._step(), self.verticalScrollBar().value()
        last = min(int((top + self.viewport().height()) // step), len(self.pages.pages) - 1)
        with QPainter(self.viewport()) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
            painter.fillRect(self.viewport().rect(), colour("border"))
            for number in range(int(top // step), last + 1):
                painter.save()
                painter.translate(_BORDER, _BORDER + number * step - top)
                painter.scale(scale, scale)
                painter.fillRect(QRectF(0, 0, self.pages.size.width(), self.pages.size.height()), "white")
                self.pages.paint(painter, number)
                painter.restore()

    def _scale(self) -> float:
        return max(self.viewport().width() - 2 * _BORDER, 1) / self.pages.size.width()

    def _step(self) -> float:
        return self.pages.size.height() * self._scale() + _BORDER

    def _fit(self) -> None:
        bar, height = self.verticalScrollBar(), self.viewport().height()
        bar.setRange(0, max(0, int(len(self.pages.pages) * self._step()) + _BORDER - height))
        bar.setPageStep(height)


class PreviewDialog(Dialog):
    def __init__(self, ctx: Context, title: str, versions: Versions, first: str | None = None) -> None:
        self._ctx, self._versions = ctx, versions
        self._file_name = re.sub(r'[\x00-\x1f<>:"/\\|?*]', "_", title).strip(" .")[:60]
        self.version = Combo("What to print", {name: name for name in versions}, first).fit()
        letter = QLocale.system().territory() in (QLocale.Country.UnitedStates, QLocale.Country.Canada)
        usual = ctx.book.setting("paper", "letter" if letter else "a4")
        self.paper = Combo("Paper", {id_: id_.capitalize() for id_ in PAPERS}, usual).fit()
        self._handouts = versions[self.version.value]()
        self.view = PageView(Pages(self._handouts, QPageSize(PAPERS[self.paper.value])))
        self.count, self.warning = label(role="muted"), label(role="warning", wrap=True)
        top = row(self.version, self.paper, self.count, None)
        super().__init__(ctx.window, f"Print {title}", top, self.warning, self.view, accept="Save as PDF…")
        self.version.setVisible(len(versions) > 1)
        self.print = button("Print…", self._choose_printer, icon="print")
        self.png = button("Save as PNG…", lambda: self._choose_file("png", self.save_png))
        self.buttons.insertWidget(2, self.print)
        self.buttons.insertWidget(3, self.png)
        QShortcut(QKeySequence.StandardKey.Print, self).activated.connect(self._choose_printer)
        self.version.activated.connect(self.lay_out_again)
        self.paper.activated.connect(self.lay_out_again)
        self._describe()
        self.resize(820, min(900, ctx.window.height() - 30))
        self.view.setFocus()

    def file_name(self) -> str:
        return self._file_name

    def accept(self) -> None:
        self._choose_file("pdf", self.save_pdf)

    def _choose_file(self, kind: str, save: Callable[[Path], None]) -> None:
        documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
        folder = Path(self._ctx.book.setting("pdf-folder", documents))
        if not folder.is_dir():
            folder = Path.home()
        chooser = QFileDialog(
            self,
            f"Save as {kind.upper()}",
            str(folder / f"{self.file_name()}.{kind}"),
            f"{kind.upper()} files (*.{kind})",
        )
        chooser.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        chooser.setDefaultSuffix(kind)
        chooser.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        chooser.fileSelected.connect(lambda name: save(Path(name)))
        chooser.open()

    def save_pdf(self, path: Path) -> None:
        self._save(path, self.view.pages.save_pdf)

    def save_png(self, path: Path) -> None:
        self._save(path, self.view.pages.save_png)

    def _save(self, path: Path, write: Callable[[Path], None]) -> None:
        def save() -> None:
            write(path)
            self._ctx.book.set_setting("pdf-folder", str(path.parent))

        self._finish(save, f"Saved {path.name}")

    def print_on(self, printer: QPrinter) -> None:
        """Laid out again for the paper that the printer has been given."""

        def send() -> None:
            printer.setFullPage(True)
            printer.setPageOrientation(QPageLayout.Orientation.Portrait)
            pages, ranges = Pages(self._handouts, printer.pageLayout().pageSize()), printer.pageRanges()
            numbers = [number for number in range(len(pages.pages)) if ranges.isEmpty() or ranges.contains(number + 1)]
            if not numbers:
                raise DuelbookError(f"There are no such pages; the last is {len(pages.pages)}.")
            pages.print_on(printer, numbers)

        self._finish(send, "Sent to the printer")

    def _finish(self, job: Callable[[], None], done: str) -> None:
        try:
            job()
        except DuelbookError as error:
            self.show_error(str(error))
        else:
            self._ctx.say(done)
            super().accept()

    def _choose_printer(self) -> None:
        # Windows' own dialog would not appear, and would not say why.
        if not QPrinterInfo.availablePrinterNames():
            self.show_error("No printer is set up on this computer. Save as PDF, and print that elsewhere.")
            return
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setPageSize(self.view.pages.paper)
        printer.setDocName(self.file_name())
        chooser = QPrintDialog(printer, self)
        chooser.accepted.connect(lambda: self.print_on(printer))
        QDialog.open(chooser)

    def lay_out_again(self) -> None:
        try:
            self._handouts = self._versions[self.version.value]()
            self.view.show_pages(Pages(self._handouts, QPageSize(PAPERS[self.paper.value])))
            self._ctx.book.set_setting("paper", self.paper.value)
        except DuelbookError as error:
            self.show_error(str(error))
        self._describe()

    def _describe(self) -> None:
        pages = self.view.pages
        self.count.setText(counted(len(pages.pages), "page"))
        self.warning.setText(pages.warning())
        self.warning.setVisible(bool(self.warning.text()))
