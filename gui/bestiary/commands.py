"""The roster's way into the bestiary."""

from app.bestiary import make_villain
from app.lineups import fighting_systems
from gui.context import Context


def make_villains(ctx: Context) -> None:
    """Each is edited in the first system for which they have a sheet, and keeps their other sheets."""
    systems, characters = list(fighting_systems(ctx.book, ctx.campaign_id)), ctx.selected_characters()
    names = ", ".join(character.name for character in characters)
    with ctx.book.change(f"Move {names} to the bestiary", ctx.campaign_id):
        for character in characters:
            make_villain(ctx.book, character, next((each for each in systems if each in character.sheets), systems[0]))
    ctx.say(f"Now in the bestiary: {names}. Their history is kept under “Archived”.")
