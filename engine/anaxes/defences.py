"""Who defends against a blow and how: by stance, with an ability, through an ally, behind a mind shield."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from engine.anaxes.augments import ONE_AUGMENT, ability_pick, declare_augment, warned
from engine.anaxes.blows import Blow, act_bar, can_affect
from engine.anaxes.costs import ledger_for, pay_for
from engine.anaxes.describe import ONLY_WORDS, stops_text
from engine.anaxes.harm import is_debuff
from engine.anaxes.kit import Codex
from engine.anaxes.lasting import pay_lost_turn
from engine.anaxes.moves import Move
from engine.anaxes.rolls import Share, ability_modifiers, stance_share
from engine.anaxes.spending import lasting_augment, spend_effects
from engine.anaxes.state import SHIELD, STANCE, STREAK, AnaxesFighter, AnaxesScene, AnaxesState
from engine.core.modifiers import Modifier
from engine.core.options import Pick
from engine.core.requests import DEFEND, Check, Choice, Gather, Opposition, Score, Step, Verdict, contest, offer
from engine.core.state import Effect

USE_SHIELD = "shield"
_NEGATED = "a mind shield sees through it"


@dataclass(slots=True)
class Guard:
    """One defence roll, and those who are hit if it fails."""

    roller: str
    covers: list[str]
    standalone: Move | None = None
    augment: Move | None = None
    negated: bool = False


def choose_guards(codex: Codex, scene: AnaxesScene, blow: Blow, names: Sequence[str]) -> Step[list[Guard]]:
    """Whoever no guard covers is hit without a roll."""
    guards: list[Guard] = []
    own = []
    for name in names:
        if len(scene.state.fighters) > 2 and (yield from _guard_by_ally(codex, scene, blow, name, guards)):
            continue
        if not _forfeits(scene, name):
            own.append(name)
    choices = [
        Choice(name, DEFEND, f"How does {name} defend?", partial(_picks, codex, scene.state, blow, name), STANCE)
        for name in own
    ]
    picked: Sequence[str] = ()
    if len(choices) == 1:
        picked = [(yield choices[0])]
    elif choices:
        picked = yield Gather(tuple(choices))
    for name, pick in zip(own, picked, strict=True):
        move = None if pick == STANCE else codex.kit(scene[name]).abilities[pick]
        if move is None:
            guards.append(Guard(name, [name]))
        elif move.is_augment:
            guards.append(
                Guard(name, [name], augment=(yield from declare_augment(codex, scene, name, move, "defence")))
            )
        else:
            _raise_guard(codex, scene, guards, name, move, name)
    return guards


def defence_check(codex: Codex, scene: AnaxesScene, blow: Blow, guard: Guard) -> Step[tuple[Check, Share]]:
    name, move = guard.roller, guard.standalone or guard.augment
    if scene[blow.attacker].effects:
        guard.negated = yield from _sees_through(codex, scene, blow.attacker, guard)
    armed = guard.augment is not None and guard.augment.ability.as_saber
    share = stance_share(codex, scene, name, blow.attacker, blow, guard.standalone, armed=armed)
    modifiers, negated = share.modifiers, _NEGATED if guard.negated else ""
    if move:
        modifiers += ability_modifiers(move, "defence", negated)
    if blow.is_ability and blow.move:
        modifiers += yield from _mental_defences(codex, scene, name, scene[blow.attacker], blow.move)
        if ledger := ledger_for(codex, scene[blow.attacker], blow.move):
            modifiers += yield from ledger.resisting(scene, blow.attacker, name, blow.move.label)
    augment_bar = negated
    if move:
        augment_bar = "not with a standalone ability" if guard.standalone else ONE_AUGMENT
    modifiers += spend_effects(scene, name, "defence", share, augment_bar=augment_bar)
    return Check(name, "defence", modifiers=modifiers), share


def mind_shield(fighter: AnaxesFighter) -> Effect | None:
    return next((effect for effect in fighter.effects if effect.role == SHIELD), None)


def shield_holds(shield: Score, ability: Score) -> Verdict[bool]:
    holds = shield.total >= ability.total
    return Verdict(holds, "the mind shield holds" if holds else "the mind shield is fooled", holds)


def _forfeits(scene: AnaxesScene, name: str) -> bool:
    fighter = scene[name]
    if not fighter.has("helpless") and not fighter.has("forfeit"):
        return False
    scene.say("info", f"{name} cannot defend", name)
    pay_lost_turn(scene, name, "forfeit")
    scene.clear_effect(name, STREAK)
    return True


def _limit(codex: Codex, state: AnaxesState, blow: Blow, move: Move) -> str:
    if move.stops and blow.tags.isdisjoint(move.stops):
        return stops_text(move)
    if codex.rules.readings.only_wards_stop_weapons and move.is_cast and not blow.is_ability:
        return "not against a weapon"
    return "" if can_affect(move, state[blow.attacker]) else f"only against {ONLY_WORDS[move.ability.only]}"


def _picks(codex: Codex, state: AnaxesState, blow: Blow, name: str) -> list[Pick]:
    fighter = state[name]
    kit = codex.kit(fighter)
    picks = [
        warned(ability_pick(codex, fighter, move, "defence", _limit(codex, state, blow, move)), move, blow)
        for move in kit.defences
    ]
    for place, move in enumerate(kit.defences):
        if any(is_debuff(rider) and rider.rounds == 1 for _, rider in move.riders) and _acts_next(state, blow, name):
            warning = f"⚠ Its penalty ends before {blow.attacker} attacks again."
            picks[place] = replace(picks[place], text=f"{warning} {picks[place].text}")
    plain = Pick(STANCE, kit.title if kit.form else "Plain defence", text="Defend with the stance alone.")
    return [plain, *sorted(picks, key=lambda pick: bool(pick.barred))]


def _acts_next(state: AnaxesState, blow: Blow, name: str) -> bool:
    """Whether their turn follows this blow, and ends what they lay on the attacker for the round."""
    turns = state.turns
    if turns.current != blow.attacker or blow.is_active or (blow.move and blow.move.action.strikes > 1):
        return False
    later = sorted(turns.order, key=lambda each: each in turns.acted or each == turns.current)
    return name == next((each for each in later if each != turns.current and state[each].active), "")


def _with_room(guards: list[Guard], roller: str, move: Move) -> Guard | None:
    raised = (guard for guard in guards if guard.roller == roller and guard.standalone is move)
    return next((guard for guard in raised if len(guard.covers) < move.guards), None)


def _raise_guard(codex: Codex, scene: AnaxesScene, guards: list[Guard], roller: str, move: Move, name: str) -> None:
    if guard := _with_room(guards, roller, move):
        guard.covers.append(name)
    else:
        pay_for(codex, scene, roller, move)
        guards.append(Guard(roller, [name], standalone=move))


def _guard_by_ally(codex: Codex, scene: AnaxesScene, blow: Blow, name: str, guards: list[Guard]) -> Step[bool]:
    for ally in scene.state.allies(name):
        fighter = scene[ally]
        moves = codex.kit(fighter).guards
        if not moves or ally == blow.attacker or act_bar(fighter) or fighter.has("forfeit"):
            continue
        picks = [
            Pick(move.id, move.label, text="The same roll covers them too.")
            if _with_room(guards, ally, move)
            else ability_pick(codex, fighter, move, "defence", _limit(codex, scene.state, blow, move))
            for move in moves
        ]
        if taken := (yield from offer(ally, f"Does {ally} defend {name}?", *picks)):
            _raise_guard(codex, scene, guards, ally, codex.kit(fighter).abilities[taken], name)
            scene.say("info", f"{ally} defends in {name}'s place", ally)
            return True
    return False


def _trigger_shield(scene: AnaxesScene, name: str, label: str, tier: int) -> Step[Effect | None]:
    """Their mind shield, with one use spent, if it meets an ability of this tier."""
    shield = mind_shield(scene[name])
    if shield is None:
        return None
    if tier < shield.tier:
        pick = Pick(USE_SHIELD, shield.label, text=f"Spend a use of it against {label}.")
        if not (yield from offer(name, f"Does {name}'s mind shield meet {label}?", pick)):
            return None
    if shield.uses > 1:
        scene.add_effect(name, replace(shield, uses=shield.uses - 1), quiet=True)
    else:
        scene.clear_effect(name, shield.id)
    return shield


def _sees_through(codex: Codex, scene: AnaxesScene, attacker: str, guard: Guard) -> Step[bool]:
    """Whether the attacker's mind shield cancels the ability that the defender relies on."""
    move = guard.standalone or guard.augment
    if move is None and (lasting := lasting_augment(scene[guard.roller], "defence")):
        move = codex.move(scene[guard.roller], lasting.source)
    if move is None or not move.ability.mind:
        return False
    shield = yield from _trigger_shield(scene, attacker, move.label, move.ability.tier)
    if shield is None:
        return False
    own = Check(attacker, "shield", modifiers=(Modifier("mind shield", shield.amount),), tallied=False)
    theirs = Check(guard.roller, "shield", modifiers=(Modifier(move.label, move.defence or 0),), tallied=False)
    return (yield from contest(own, Opposition(guard.roller, theirs, shield_holds)))


def _mental_defences(
    codex: Codex, scene: AnaxesScene, name: str, attacker: AnaxesFighter, move: Move
) -> Step[tuple[Modifier, ...]]:
    modifiers = []
    if move.ability.mind and (shield := (yield from _trigger_shield(scene, name, move.label, move.ability.tier))):
        modifiers.append(Modifier("mind shield", shield.amount))
    if move.is_force and attacker.sheet.dark:
        modifiers += [
            Modifier(f"{own.label} against the Dark Side", own.ability.mastered_against_dark)
            for own in codex.kit(scene[name]).abilities.values()
            if own.mastered and own.ability.mastered_against_dark and own.id == own.owner
        ]
    return tuple(modifiers)
