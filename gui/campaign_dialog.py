"""Making a campaign, and choosing its name and systems."""

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QGridLayout

from app.campaigns import FIRST_NAME, create_campaign, save_campaign
from engine.core.errors import Invalid
from engine.records import Campaign
from gui.context import Context
from gui.widgets.basics import ElidedLabel, Item, caption, label, literal
from gui.widgets.dialog import Dialog
from gui.widgets.fields import text_box


class CampaignDialog(Dialog):
    def __init__(self, ctx: Context, campaign: Campaign | None) -> None:
        shown = campaign or Campaign(id="", name="" if ctx.campaign_id else FIRST_NAME)
        name = text_box("Name", "The guild or the story")
        name.setText(shown.name)
        name.selectAll()
        boxes = {system_id: QCheckBox(literal(listing.label)) for system_id, listing in ctx.catalogue.items()}
        for system_id, box in boxes.items():
            box.setChecked(system_id in shown.systems)
        systems = QGridLayout()
        systems.setColumnStretch(1, 1)
        for line, (system_id, box) in enumerate(boxes.items()):
            systems.addWidget(box, line, 0)
            systems.addWidget(ElidedLabel(" ".join(ctx.catalogue[system_id].about.split()), "muted"), line, 1)
        suggests = QCheckBox("Offer Suggest, the best move, in duels")
        suggests.setChecked(shown.suggests)
        archived = QCheckBox("Archived: list it last")
        archived.setChecked(shown.archived)
        hint = label("Hiding a system keeps its sheets and fights.", "muted")
        parts: list[Item] = [caption("Name"), name, 6, caption("Systems"), systems, hint]
        if campaign:
            parts += [6, suggests, archived]
        super().__init__(
            ctx.window,
            "Campaign settings" if campaign else "New campaign",
            *parts,
            accept="Save" if campaign else "Create",
        )
        self.ctx, self.campaign, self.name, self.boxes, self.archived = ctx, campaign, name, boxes, archived
        self.suggests = suggests
        self.resize(self.fontMetrics().averageCharWidth() * 112, self.sizeHint().height())

    def commit(self) -> None:
        systems = tuple(system_id for system_id, box in self.boxes.items() if box.isChecked())
        if not systems:
            raise Invalid("Choose at least one system.")
        if self.campaign:
            edited = replace(
                self.campaign,
                name=self.name.text(),
                systems=systems,
                archived=self.archived.isChecked(),
                suggests=self.suggests.isChecked(),
            )
            save_campaign(self.ctx.book, edited, "Change the campaign's settings")
        else:
            self.ctx.switch_campaign(create_campaign(self.ctx.book, self.name.text(), systems).id)


def new_campaign(ctx: Context) -> None:
    CampaignDialog(ctx, None).open()


def edit_campaign(ctx: Context) -> None:
    CampaignDialog(ctx, ctx.campaign).open()
