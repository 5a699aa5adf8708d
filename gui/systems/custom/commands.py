"""Bringing a system in from a file."""

from app.systems.custom.library import import_system
from engine.core.data import Raw, raw
from gui.context import Context
from gui.widgets.basics import label
from gui.widgets.dialog import Dialog


def open_system(ctx: Context, tables: Raw) -> None:
    here = ctx.campaign.house_rules.get(tables["id"]) if ctx.campaign_id else None
    if here is None or here == raw(tables):
        _bring_in(ctx, tables)
    else:
        ReplaceSystemDialog(ctx, tables).open()


def _bring_in(ctx: Context, tables: Raw) -> None:
    campaign_id, message = import_system(ctx.book, ctx.campaign_id, tables)
    if campaign_id != ctx.campaign_id:
        ctx.switch_campaign(campaign_id)
    ctx.say(message)


class ReplaceSystemDialog(Dialog):
    def __init__(self, ctx: Context, tables: Raw) -> None:
        name = ctx.catalogue.label(tables["id"])
        text = f"This campaign has another version of {name}. Sheets keep their numbers, and fights their rules."
        super().__init__(ctx.window, "Replace the system?", label(text, wrap=True), accept="Replace")
        self._ctx, self._tables = ctx, tables

    def commit(self) -> None:
        _bring_in(self._ctx, self._tables)
