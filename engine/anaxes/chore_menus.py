"""The options that roll no attack. Each builder bars its option where there is no call for it."""

from engine.anaxes.blows import other_action_bar
from engine.anaxes.describe import trait_text, weapon_text
from engine.anaxes.kit import Codex, lent_traits
from engine.anaxes.menus import FREE
from engine.anaxes.rules import AnaxesRules
from engine.anaxes.sheet import AnaxesSheet, form_bonuses, form_title, known_forms
from engine.anaxes.state import (
    BORROW,
    CHECK,
    COVER,
    FACING,
    LEAVE_COVER,
    NONE,
    PASS,
    RECOVER,
    RELOAD,
    STANCE,
    TAKE_COVER,
    VARIANT,
    WEAPON,
    AnaxesFighter,
    AnaxesState,
)
from engine.anaxes.upkeep import FACINGS
from engine.core.modifiers import signed
from engine.core.options import DM_GROUP, Option, Param, Pick, Targets

OTHER = "Other"


def stance_picks(rules: AnaxesRules, sheet: AnaxesSheet) -> tuple[Pick, ...]:
    def pick(id_: str) -> Pick:
        attack, defence = form_bonuses(rules, sheet, id_)
        return Pick(id_, form_title(rules, sheet, id_), text=f"Attack {signed(attack)}, defence {signed(defence)}")

    return (*map(pick, known_forms(rules, sheet)), Pick(NONE, "No stance"))


def borrow_picks(rules: AnaxesRules, sheet: AnaxesSheet) -> tuple[Pick, ...]:
    return tuple(
        Pick(id_, rules.forms[id_].label, text=" ".join(trait_text(rules, held) for held in traits))
        for id_, traits in lent_traits(rules, sheet).items()
    )


def cover_picks(rules: AnaxesRules) -> tuple[Pick, ...]:
    return tuple(
        Pick(
            id_,
            cover.label,
            text=f"Soaks {cover.hp} ranged damage{'; no attacks from it' if cover.blocks_attacks else ''}.",
        )
        for id_, cover in rules.covers.items()
    )


def facing_option(state: AnaxesState) -> Option:
    picks = tuple(Pick(*item) for item in FACINGS.items())
    return Option(
        FACING,
        "Faces one or several",
        DM_GROUP,
        text="Where people pair off, say whether single or multiple opponent traits count.",
        targets=Targets(state.names, 1, len(state.names)),
        params=(Param(FACING, "Facing", picks=picks, default="single"),),
        anytime=True,
    )


def _choose(id_: str, label: str, text: str, picks: tuple[Pick, ...], current: str, barred: str = "") -> Option:
    other = next((pick.id for pick in picks if pick.id != current), None)
    param = Param(id_, id_.capitalize(), picks=picks, default=other or current)
    return Option(id_, label, FREE, text=text, barred=barred, params=(param,), free=True)


def _stance(codex: Codex, fighter: AnaxesFighter) -> Option:
    picks = stance_picks(codex.rules, fighter.sheet)
    return _choose(STANCE, "Change stance", ", ".join(pick.label for pick in picks), picks, fighter.stance or NONE)


def _weapon(codex: Codex, fighter: AnaxesFighter) -> Option:
    weapons = codex.rules.weapons
    picks = tuple(Pick(id_, weapons[id_].label, text=weapon_text(weapons[id_])) for id_ in fighter.arms)
    text = f"{', '.join(pick.label for pick in picks)}. An empty gun stays empty."
    return _choose(WEAPON, "Swap weapon", text, picks, fighter.weapon)


def _variant(codex: Codex, fighter: AnaxesFighter) -> Option:
    variants = codex.rules.variants
    trained = [
        Pick(id_, variants[id_].label) for id_ in fighter.sheet.variants.get(fighter.stance, ()) if id_ in variants
    ]
    picks, barred = (*trained, Pick(NONE, "Single saber")), "" if trained else "none trained in this stance"
    return _choose(VARIANT, "Change saber variant", "It changes no roll.", picks, fighter.variant or NONE, barred)


def _borrow(codex: Codex, fighter: AnaxesFighter) -> Option:
    picks, most = borrow_picks(codex.rules, fighter.sheet), codex.kit(fighter).borrows
    barred = "" if picks else "no form to borrow from"
    return Option(
        BORROW,
        "Borrow traits",
        FREE,
        text=f"Use the Intermediate trait of up to {most} of their other forms.",
        barred=barred if most else "this stance borrows nothing",
        params=(Param(BORROW, "From", "many", picks, fighter.borrowed),),
        free=True,
    )


def _reload(codex: Codex, fighter: AnaxesFighter) -> Option:
    barred = other_action_bar(fighter) if fighter.shots_fired(fighter.weapon) else "nothing to reload"
    return Option(RELOAD, "Reload", OTHER, text="Takes the action.", barred=barred)


def _recover(codex: Codex, fighter: AnaxesFighter) -> Option:
    barred = other_action_bar(fighter) if fighter.has("disarmed") else "not disarmed"
    return Option(RECOVER, "Recover weapon", OTHER, text="Takes the action.", barred=barred)


def _take_cover(codex: Codex, fighter: AnaxesFighter) -> Option:
    picks = cover_picks(codex.rules)
    param = Param(COVER, "Cover", picks=picks, default=picks[0].id if picks else None, required=True)
    text = "Cover soaks ranged hits first, but not the Force."
    return Option(TAKE_COVER, "Take cover", OTHER, text=text, barred=other_action_bar(fighter), params=(param,))


def _leave_cover(codex: Codex, fighter: AnaxesFighter) -> Option:
    return Option(LEAVE_COVER, "Leave cover", FREE, barred="" if fighter.cover else "not in cover", free=True)


def _check(codex: Codex, fighter: AnaxesFighter) -> Option:
    rules = codex.rules
    picks = tuple(Pick(id_, rules.abilities[id_].label) for id_ in fighter.sheet.known if id_ in rules.abilities)
    return Option(
        CHECK,
        "d100 ability check",
        OTHER,
        text="Outside combat. A mastered ability always has at least a minimal success.",
        barred="" if picks else "knows no ability",
        params=(
            Param("ability", "Ability", picks=picks, default=picks[0].id if picks else None),
            Param("difficulty", "Difficulty", "number", default=rules.check_difficulty, least=1, most=100),
        ),
        anytime=True,
    )


def _pass(codex: Codex, fighter: AnaxesFighter) -> Option:
    return Option(PASS, "Pass", OTHER, text="Give up the turn.")


CHORE_OPTIONS = {
    STANCE: _stance,
    BORROW: _borrow,
    WEAPON: _weapon,
    VARIANT: _variant,
    LEAVE_COVER: _leave_cover,
    RECOVER: _recover,
    RELOAD: _reload,
    TAKE_COVER: _take_cover,
    PASS: _pass,
    CHECK: _check,
}
