"""From a planned encounter to its fighters."""

from msgspec.structs import replace

from app import roster
from app.bestiary import npcs_of
from app.book import Book
from app.lineups import names_in, wanted
from app.missions.plan import MOST_COPIES, Encounter, Enemy, entrant_of, in_place
from engine.core.entrants import ENEMIES, PARTY, Entrant
from engine.core.errors import Invalid
from engine.core.setup import new_state, numbered_names
from engine.core.system import AnySystem


def enemies_named(book: Book, campaign_id: str, system_id: str, text: str) -> list[Enemy]:
    """`4 Guard, Darth Ire`: from the bestiary, or else a copy of a roster character, or else somebody new."""
    npcs = {npc.name: (npc_id, npc) for npc_id, npc in npcs_of(book, campaign_id, system_id).items()}
    enemies = []
    for name in names_in(text):
        who = wanted(name, list(npcs), ())
        count = 1 if who.copies is None else who.copies
        if not 1 <= count <= MOST_COPIES:
            raise Invalid(f"An encounter takes 1 to {MOST_COPIES} of a kind, not {count}.")
        source, entrant = "", Entrant(who.name, npc=True)
        if who.known:
            source, npc = npcs[who.name]
            entrant = npc.entrant_in(system_id)
        elif character := roster.find_by_name(book, campaign_id, who.name):
            entrant = replace(roster.entrant_for(character, [system_id]), character="", npc=True)
        elif count > 1:
            entrant = book.system(campaign_id, system_id).one_of_many(entrant)
        enemies.append(Enemy(entrant=entrant, count=count, source=source))
    return enemies


def enemy_entrants(book: Book, system: AnySystem, encounter: Encounter, taken: list[str]) -> tuple[Entrant, ...]:
    """Numbered where there are several, or where one of the names `taken` is theirs."""
    entrants: list[Entrant] = []
    for enemy in in_place(encounter.enemies).values():
        entrant = entrant_of(book, enemy, system.id)
        names = numbered_names(entrant.name, enemy.count, [*taken, *(each.name for each in entrants)])
        entrants += [replace(entrant, name=name) for name in names]
    return _as_enemies(system, entrants)


def check_enemies(book: Book, system: AnySystem, encounter: Encounter) -> None:
    """Raises now what would otherwise stop the fight on the night."""
    if encounter.enemies:
        new_state(system, enemy_entrants(book, system, encounter, []), encounter.settings)


def enemies_text(book: Book, system_id: str, encounter: Encounter) -> str:
    """`4 × Guard, Darth Ire`"""
    groups = [(each.count, entrant_of(book, each, system_id).name) for each in in_place(encounter.enemies).values()]
    return ", ".join(f"{count} × {name}" if count > 1 else name for count, name in groups)


def description_of(system: AnySystem, entrant: Entrant) -> str:
    """`Knight · Lightsaber · 9 HP · Force Lightning`"""
    state = new_state(system, _as_enemies(system, [entrant]), {})
    parts = [system.subtitle(state, state.fighters[0]), f"{entrant.hp} HP" if entrant.hp else ""]
    return " · ".join(filter(None, [*parts, *(power["name"] for power in entrant.powers)]))


def _as_enemies(system: AnySystem, entrants: list[Entrant]) -> tuple[Entrant, ...]:
    """Rules with fixed sides tell an enemy by the player who is listed before them."""
    enemies = [replace(each, side=ENEMIES, npc=True) for each in entrants]
    return system.take_sides([Entrant(PARTY, PARTY), *enemies])[1:]
