"""The menu commands that print and copy."""

from functools import partial

from app import sheets
from app.character_sheets import blank_sheet, every_sheet
from app.importing.posting import postable_sheet
from engine.core.errors import Invalid
from engine.records import Character
from exchange.handout import Handout
from exchange.sheet_text import MARKUPS, sheet_text
from gui.clipboard import Clipboard
from gui.context import Context
from gui.printing.preview import show_preview
from gui.printing.sheet_dialog import SheetDialog, copy_short


def print_sheets(ctx: Context) -> None:
    SheetDialog(ctx, _selected(ctx)).open()


def print_roster(ctx: Context) -> None:
    listed = sheets.roster_list(ctx.book, ctx.campaign_id)
    versions = {
        "The list": lambda: [listed],
        "The list and every sheet": lambda: [listed, *every_sheet(ctx.book, ctx.campaign_id)],
    }
    show_preview(ctx, f"{ctx.campaign.name} roster", versions)


def print_blank(ctx: Context) -> None:
    def blank(system_ids: list[str]) -> list[Handout]:
        return [blank_sheet(ctx.book, ctx.campaign_id, system_ids)]

    systems = sheets.systems_with_sheets(ctx.campaign)
    versions = {name: partial(blank, [system_id]) for system_id, name in systems.items()}
    if len(versions) != 1:
        versions["Every system"] = partial(blank, list(systems))
    show_preview(ctx, "Blank sheet", versions)


def print_log(ctx: Context) -> None:
    if ctx.fight:
        session = ctx.fight.session
        versions = {"For the players": lambda: [sheets.fight_log(session)]}
        if any(fighter.npc for fighter in session.state.fighters):
            versions["For the DM, with the NPCs' numbers"] = lambda: [sheets.fight_log(session, for_players=False)]
        show_preview(ctx, session.fight.title, versions)


def _selected(ctx: Context) -> list[Character]:
    if not (characters := ctx.selected_characters()):
        raise Invalid("Select a character in the roster first.")
    return characters


def copy_sheet_short(ctx: Context) -> None:
    copy_short(ctx, [postable_sheet(ctx.book, character, layout="card") for character in _selected(ctx)])


def _copy_sheets(markup_id: str, ctx: Context) -> None:
    handouts, markup = [postable_sheet(ctx.book, character) for character in _selected(ctx)], MARKUPS[markup_id]
    text = "\n".join(sheet_text(handout, markup) for handout in handouts)
    whose = f"{handouts[0].title}'s sheet" if len(handouts) == 1 else f"{len(handouts)} sheets"
    Clipboard.of(ctx).copy_document(text, markup_id, f"{whose} as {markup.label}")


copy_sheet_text = partial(_copy_sheets, "text")
copy_sheet_markdown = partial(_copy_sheets, "markdown")
copy_sheet_bbcode = partial(_copy_sheets, "bbcode")
