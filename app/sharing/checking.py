"""Asking the engine whether a share file makes sense, before any of it is stored."""

from collections import Counter
from contextlib import suppress
from typing import Any

from app import bestiary
from app.fights.chain import system_from
from app.importing import vocabulary
from app.missions import plan
from app.tournaments import stored
from engine.core.data import read
from engine.core.errors import DuelbookError, Invalid
from engine.core.names import clean_name, name_key
from engine.core.runner import from_stored, run_step
from engine.core.state import State
from engine.core.steps import menu
from engine.core.stored import read_state
from engine.core.system import AnySystem
from engine.records import Document, FightSetup
from engine.registry import catalogue_of
from exchange.plain_json import read_json
from exchange.share_files import Share, SharedFight
from exchange.text_files import MEGABYTE, naming
from resources.loader import load_system

_LARGEST_PORTRAIT = 5 * MEGABYTE
_DOCUMENT_TYPES: dict[str, type] = {
    bestiary.KIND: bestiary.Npc,
    plan.KIND: plan.MissionPlan,
    vocabulary.KIND: vocabulary.Remembered,
}
_Sheets = dict[str, dict[str, Any]]


def check_share(share: Share) -> None:
    if share.campaign:
        clean_name(share.campaign.name, "campaign")
    # Rules that are merely on offer are left out if they do not work here.
    rules = share.house_rules if share.kind == "house-rules" else {}
    if share.campaign:
        rules = share.campaign.house_rules
    for system_id in rules.keys() & catalogue_of(rules).keys():
        with naming("house rules"):
            load_system(system_id, rules)
    _check_characters(share)
    for document in share.documents:
        check_document(document)
    for entry in share.history:
        if (entry.before is None) != (entry.after is None) or any(abs(n) > 10**9 for n in entry.amounts.values()):
            raise Invalid(f"the history entry “{entry.text}” is damaged")
    for shared in share.fights:
        with naming(f"fight “{shared.fight.title}”"):
            _check_fight(share, shared)


def check_document(document: Document) -> None:
    read(document.body, _DOCUMENT_TYPES.get(document.kind, dict), document.kind)
    if document.kind == stored.KIND:
        stored.read_tournament(document.body)


def shared_setup(share: Share, shared: SharedFight) -> FightSetup:
    return read(read_json(share.blob(shared.fight.setup)), FightSetup, "its set-up")


def shared_system(share: Share, shared: SharedFight) -> AnySystem:
    tables = share.blob(shared_setup(share, shared).rules)
    if shared.fight.system not in read(read_json(tables), _Sheets, "its rules"):
        raise Invalid("its rules are missing")
    return system_from(shared.fight.system, tables)


def _check_characters(share: Share) -> None:
    names = Counter(name_key(clean_name(character.name, "character")) for character in share.characters)
    for character in share.characters:
        if names[name_key(character.name)] > 1:
            raise Invalid(f"two characters are named {character.name}")
        if character.portrait in share.blobs and len(share.blob(character.portrait)) > _LARGEST_PORTRAIT:
            raise Invalid(f"{character.name}'s portrait is larger than the limit of {_LARGEST_PORTRAIT // MEGABYTE} MB")
    # A campaign comes as it is, with any sheet that it already warned of.
    if share.kind == "character":
        ids = {system_id for character in share.characters for system_id in character.sheets}
        systems = [load_system(system_id) for system_id in catalogue_of({}) if system_id in ids]
        for character in share.characters:
            for system in systems:
                with naming(f"{character.name}'s {system.label} sheet"):
                    system.sheet(character.sheets.get(system.id, {}))


def _check_fight(share: Share, shared: SharedFight) -> None:
    fight, system = shared.fight, shared_system(share, shared)
    if not fight.title.strip():
        raise Invalid("it has no title")
    for key in fight.stakes.values():
        read(read_json(share.blob(key)), _Sheets, "its stakes")
    tried: set[State[Any]] = set()
    for each in shared.steps:
        state = read_state(system, each.checkpoint, f"step {each.step.number}")
        turns = {*state.turns.order, state.turns.current} - {""}
        if len(set(state.names)) < len(state.names) or not turns <= set(state.names):
            raise Invalid(f"step {each.step.number}: its fighters and its order of turns do not agree")
        if state not in tried:
            tried.add(state)
            _try_out(system, shared, state, each.step.number)


def _try_out(system: AnySystem, shared: SharedFight, state: State[Any], number: int) -> None:
    """A checkpoint of the right shape can still hold what its rules have never heard of."""
    try:
        for fighter in state.fighters:
            system.subtitle(state, fighter)
            system.badges(state, fighter)
            if system.ledger and fighter.ledger:
                system.ledger.gauge(fighter)
        if number == len(shared.steps) - 1:
            for actor in ("", *state.names):
                menu(system, state, actor)
            for draft in shared.fight.drafts[-1:]:
                with suppress(DuelbookError):  # The session restarts a step that no longer plays.
                    run_step(system, state, draft.action, from_stored(draft.answers))
        for event in shared.steps[number].step.done.events:
            event.line()
    except Exception as error:
        raise Invalid(f"step {number} is damaged ({error})") from None
