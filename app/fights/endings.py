"""What a fight's end writes elsewhere: records, injuries, mana and the mission's party. And taking it back."""

from typing import Any

import msgspec
from msgspec.structs import replace

from app.book import Book, Command
from app.fights.chain import append_step, setup_of, state_at, system_of
from app.history import add_entry, apply_change
from app.roster import entrant_for, with_sheet
from db.errors import Conflict
from engine.core.data import MovedOn, carry_change, raw
from engine.core.entrants import Entrant
from engine.core.ledger import SideLedger
from engine.core.options import Action
from engine.core.overrides import RETURN
from engine.core.replay import Draft, finished, plain_choices
from engine.core.runner import run_step
from engine.core.setup import carried_by
from engine.core.state import Fighter, Result, State
from engine.core.system import AnySystem
from engine.records import Character, Fight, HistoryEntry


def result_text(result: Result) -> str:
    return "A draw" if result.winner is None else f"Won by {result.winner}"


def settle(book: Book, command: Command, fight: Fight, system: AnySystem, state: State[Any], result: Result) -> None:
    for fighter in state.fighters:
        if character := book.find(Character, fighter.character):
            _write_record(book, command, fight, character, fighter, result)
            if character.id in fight.stakes:
                _write_aftermath(book, command, fight, system, character, fighter)
    mission = book.find(Fight, fight.mission)
    if mission and mission.result is None:
        _return_to_mission(book, command, mission, fight, system, state, result)


def unsettle(book: Book, command: Command, fight: Fight) -> None:
    """For when a correction or the DM reopens a fight, or changes how it ended."""
    for entry in reversed(book.all(HistoryEntry, fight=fight.id)):
        character = book.find(Character, entry.character)
        if character and entry.after is not None:
            try:
                sheet = carry_change(character.sheets.get(entry.system), entry.after, entry.before)
            except MovedOn:
                raise Conflict(
                    f"This would take back “{entry.text}”, but {character.name}'s sheet has changed since. "
                    "Undo that change first, or edit the sheet instead."
                ) from None
            command.put(with_sheet(character, entry.system, sheet))
        command.remove(entry)


def _write_record(
    book: Book, command: Command, fight: Fight, character: Character, fighter: Fighter, result: Result
) -> None:
    outcomes = {None: ("Drew", "draws"), fighter.side: ("Won", "wins")}
    verb, tally = outcomes.get(result.winner, ("Lost", "losses"))
    add_entry(book, command, character, "fight", f"{verb} {fight.title}", amounts={tally: 1}, fight=fight.id)


def _write_aftermath(
    book: Book, command: Command, fight: Fight, system: AnySystem, character: Character, fighter: Fighter
) -> None:
    entered = msgspec.json.decode(book.store.blob(fight.stakes[character.id]))
    keepers: list[AnySystem | SideLedger] = [system, system.ledger] if system.ledger and fighter.ledger else [system]
    for keeper in keepers:
        if change := keeper.aftermath(entered.get(keeper.id, {}), fighter, character.sheets.get(keeper.id, {})):
            character = apply_change(book, command, character, change, fight=fight.id, reason=fight.title)


def _return_to_mission(
    book: Book, command: Command, mission: Fight, fight: Fight, system: AnySystem, state: State[Any], result: Result
) -> None:
    party_system = system_of(book, mission)
    party = state_at(book, party_system, mission.tip)
    members = {fighter.character or fighter.name: fighter for fighter in party.fighters}
    entered = {entrant.name: entrant for entrant in setup_of(book, fight).entrants}
    returning: list[Entrant] = []
    for fighter in state.fighters:
        member = members.get(fighter.character or fighter.name)
        if member and (entrant := entered.get(fighter.name)):
            if character := book.find(Character, fighter.character):
                entrant = replace(entrant, sheets=entrant_for(character, [system.id]).sheets)
            returning.append(replace(entrant, name=member.name, side=member.side, carried=carried_by(system, fighter)))
    action = Action(RETURN, params={"entrants": raw(returning), "text": f"{fight.title}. {result_text(result)}"})
    done, after = finished(Draft(action), run_step(party_system, party, action, plain_choices))
    command.put(replace(mission, tip=append_step(book, book.store.steps.get(mission.tip), done, after).id))
