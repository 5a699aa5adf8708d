"""What players, enemies and the DM may do, and why not."""

from engine.core.options import Option, Param, Pick, Targets
from engine.core.setup import MOST_HP
from engine.intensity.attacks import COVER, INTERCEPT
from engine.intensity.dynamis import GRANTS
from engine.intensity.own_powers import rules_in
from engine.intensity.rules import (
    ANYONES_ACTIONS,
    DYNAMIS_ACTION,
    DYNAMIS_MOMENT,
    END_TURN,
    FREE_ACTION,
    MOST_STRIKES,
    SET_INTENSITY,
    IntensityRules,
)
from engine.intensity.state import COOLDOWN, DYNAMIS, IntensityFighter, IntensityState

AT_ZERO = "a side at intensity 0 cannot attack"
_SIDES = (Pick("both", "Everyone"), Pick("party", "The party only"), Pick("enemies", "The enemies only"))
_NOTE_PARAMS = (
    Param("note", "What they do", "text"),
    Param("roll", "Dice, if any", "dice"),
    Param("difficulty", "Difficulty, if any", "number", least=1, text="Without dice, the intensity's die is rolled."),
)


def option_ids(rules: IntensityRules, fighter: IntensityFighter | None) -> list[str]:
    if fighter is None:
        return [END_TURN, SET_INTENSITY]
    if fighter.enemy:
        return [*rules.enemy_actions, *dict(fighter.own_powers), *ANYONES_ACTIONS]
    return [*rules.actions, *ANYONES_ACTIONS]


def build_option(rules: IntensityRules, state: IntensityState, fighter: IntensityFighter | None, do: str) -> Option:
    if fighter is None:
        return _end_turn(state) if do == END_TURN else _set_intensity(rules, state)
    if do in (DYNAMIS_ACTION, DYNAMIS_MOMENT):
        return _dynamis(state, fighter, do)
    if do == FREE_ACTION:
        text = "A note, with a roll if the DM asks for one. It takes no action."
        return Option(do, "Free action", "Other", text=text, params=_NOTE_PARAMS, anytime=True)
    return _enemy_option(rules, state, fighter, do) if fighter.enemy else _player_option(rules, state, fighter, do)


def _first(*reasons: tuple[object, str]) -> str:
    return next((reason for holds, reason in reasons if holds), "")


def _end_turn(state: IntensityState) -> Option:
    if state.dm_turn:
        return Option(END_TURN, "End the DM turn", "Turn", text="Shields and stances end, and a new round begins.")
    return Option(END_TURN, "End the player turn", "Turn", text="Regeneration heals, and unused buffs lapse.")


def _set_intensity(rules: IntensityRules, state: IntensityState) -> Option:
    top = len(rules.levels)
    params = (
        Param("level", "Level", "number", default=min(top, state.party_level + 1), most=top, text=f"0: {AT_ZERO}."),
        Param("side", "For", picks=_SIDES, default="both", text="One side alone makes it Variable Intensity."),
        Param("rolls-at", "A side at 0 rolls as level", "number", default=state.level_at_zero, least=1, most=top),
    )
    text = "Changes the dice, for everyone or for one side."
    return Option(SET_INTENSITY, "Set the intensity", "Turn", text=text, params=params, anytime=True)


def _player_option(rules: IntensityRules, state: IntensityState, player: IntensityFighter, do: str) -> Option:
    row, aim = rules.actions[do], None
    if row.attacks:
        names = state.active(enemy=True)
        if row.mass:
            aim = Targets(names, 1, len(names), names)
        else:
            aim = Targets(names, 1, row.targets, names[:1], most_with_leave=len(names))
    elif row.rolls or row.buff != "none":
        # The fallen stay candidates: someone may raise them later in the same turn.
        excluded = player.name if row.buff == "hasten" else ""
        allies = [ally for ally in state.players if not ally.away and ally.name != excluded]
        names = tuple(ally.name for ally in allies)
        if row.mass:
            aim = Targets(names, 1, len(names), tuple(a.name for a in allies if a.standing or row.effect != "shield"))
        else:
            aim = Targets(names, 1, row.targets)
    supported = row.supports and any(rules.actions[deed.do].supports for deed in state.deeds_of(player.name))
    barred = _first(
        (row.attacks and not state.party_level, AT_ZERO),
        (aim and not aim.candidates, "there is no enemy to attack" if row.attacks else "there is nobody to aim it at"),
        (supported, "only one heal, shield or regeneration a turn"),
        (row.mass and player.effect(COOLDOWN), "mass actions are on cooldown this turn"),
    )
    group = _first((row.supports, "Support"), (row.stance != "none", "Stances"), (row.buff != "none", "Buffs"))
    die = str(rules.dice(state.dice_level(enemy=False), row.die)) if row.rolls else ""
    text = f"{row.text} Also called {row.also}." if row.also else row.text
    return Option(do, row.label, group or "Actions", die, text, barred, aim)


def _enemy_option(rules: IntensityRules, state: IntensityState, enemy: IntensityFighter, do: str) -> Option:
    row, players = rules_in(rules, state).enemy_actions[do], state.active(enemy=False)
    aim: Targets | None = Targets(players, 1, len(players), players)
    params = [Param("damage", "Damage, if not the usual", "number", most=MOST_HP)]
    if row.kind == "attack":
        if rules.is_trash(enemy.max_hp):
            aim = Targets(players, 1, len(players), players[:1])
        if row.strikes > 1:
            aim = Targets(players, 1, len(players) * MOST_STRIKES, players[:1], repeats=True)
            text = "Ignored if a target is named twice: then each name is one attack."
            params.append(
                Param("strikes", "Attacks on each", "number", (), row.strikes, least=1, most=MOST_STRIKES, text=text)
            )
        params += [
            Param("each", "A roll for each target", "flag", default=False),
            Param(INTERCEPT, "Intercepts", "json"),
            Param(COVER, "Covers", "json"),
        ]
    elif row.kind == "flat":
        params = [Param("damage", "Damage", "number", most=MOST_HP, required=True)]
    elif row.kind == "summon":
        aim = None
        params = [
            Param("name", "Name", "text", default="Add"),
            Param("count", "How many", "number", default=1, least=1, most=50),
            Param("hp", "HP each", "number", default=rules.trash_hp, least=1, most=MOST_HP),
        ]
    # An enemy that has acted is no longer due, but the DM may go on with it.
    again = state.dm_turn and enemy.active and enemy.name in state.turns.acted
    barred = _first(
        (aim and not state.enemy_level, AT_ZERO),
        (aim and not players, "there is no player to attack"),
        (enemy.pool(DYNAMIS) < row.dynamis, "the enemies have no Dynamis action left"),
    )
    group, cost = ("Dynamis", f"{row.dynamis} Dynamis") if row.dynamis else ("Actions", "")
    return Option(do, row.label, group, cost, row.text, barred, aim, tuple(params), anytime=again)


def _dynamis(state: IntensityState, fighter: IntensityFighter, do: str) -> Option:
    present = tuple(other.name for other in state.fighters if not other.away)
    grants = tuple(Pick(*item) for item in GRANTS.items())
    params = (
        *_NOTE_PARAMS,
        Param("grant", "Grants (none: only the note)", picks=grants),
        Param("amount", "Amount (none: the roll)", "number", most=MOST_HP),
    )
    barred = _first(
        (not fighter.active, f"{fighter.name} is {'away' if fighter.away else 'down'}"),
        (do == DYNAMIS_ACTION and not fighter.pool(DYNAMIS), "no Dynamis is left"),
    )
    label, cost = ("Dynamis action", "1 Dynamis") if do == DYNAMIS_ACTION else ("Dynamis Moment", "the DM's gift")
    text = "Anything that the DM agrees to: outright, by a roll, or against a difficulty. It takes no action."
    aim = Targets(present, 0, len(present))
    return Option(do, label, "Dynamis", cost, text, barred, aim, params, anytime=True)
