"""What a fighter may do now, and why not."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from engine.core.modifiers import Modifier, signed
from engine.core.options import DM_GROUP, Action, Option, Param, Pick, Targets
from engine.core.powers import first_usable
from engine.core.words import counted
from engine.proficiencies.own_powers import power_option
from engine.proficiencies.referee import Referee
from engine.proficiencies.rules import MOST, UNARMED
from engine.proficiencies.state import (
    BOONS,
    GRAPPLED,
    JAR_KAI,
    SABER_DEFENCE,
    TECHNIQUE,
    Cost,
    ProficiencyFighter,
    ProficiencyState,
)
from engine.proficiencies.weapons import Arm, butt_of, furthest, in_flight, squares_text
from engine.proficiencies.wording import bonus_text, bonuses_text, damage_text, technique_text

END_TURN = "end-turn"
SET_DISTANCE = "set-distance"
HANDS = {"main": "Main hand", "off": "Off hand"}
_STANDARD = "attack double-attack off-hand-attack butt-strike throw disarm unarmed-attack improvised-attack"
_COST_OF: dict[str, Cost] = {
    **dict.fromkeys(_STANDARD.split(), "standard"),
    **dict.fromkeys(("close", "withdraw", "pick-up", "draw"), "move"),
    **dict.fromkeys((SABER_DEFENCE, "recall", "change-form", "switch-blades"), "swift"),
}
_HAND = Param("hand", "Which weapon", picks=tuple(Pick(*item) for item in HANDS.items()), default="main")
_NO_SABER = "no lightsaber in hand"


def cost_of(fighter: ProficiencyFighter, do: str) -> Cost | None:
    return "standard" if fighter.power(do) else _COST_OF.get(do)


def gear_id(arms: Sequence[Arm], place: int) -> str:
    """The weapon's id, or the name of one's own, numbered from the second of a kind."""
    earlier = arms[:place].count(arms[place])
    return arms[place].id.removeprefix("own:") + (f"-{earlier + 1}" if earlier else "")


def distance_option(state: ProficiencyState) -> Option:
    return Option(
        SET_DISTANCE,
        "Set the distance",
        DM_GROUP,
        text="Between the first fighter you name and the rest; name nobody to set it for all.",
        targets=Targets(state.names, 0, len(state.names)),
        params=(
            Param("squares", "Squares", "number", default=1, most=MOST),
            Param("metres", "Or metres", "number", most=MOST),
        ),
        anytime=True,
    )


class Menu:
    def __init__(self, referee: Referee, state: ProficiencyState, name: str) -> None:
        self.referee, self.rules, self.state, self.name = referee, referee.rules, state, name
        self.fighter = state[name]
        self.wielder = referee.wielder(state, name)
        self.character = self.wielder.character
        self.enemies = tuple(state.nearest_enemies(name))

    def all(self) -> list[Option]:
        """The usual action first, and without what this fighter's gear could never do."""
        wielder, character = self.wielder, self.character
        duellist = any(arm.saber for arm in character.arms)
        shown = {
            "double-attack": wielder.pair,
            "off-hand-attack": len(wielder.held) > 1,
            "butt-strike": butt_of(wielder.main),
            "throw": any(not arm.range for arm in wielder.held),
            "unarmed-attack": wielder.held,
            "pick-up": self.fighter.dropped,
            "draw": len(character.arms) > len(wielder.held) + len(self.fighter.dropped) or len(wielder.held) > 1,
            SABER_DEFENCE: duellist,
            "recall": any(each.near and character.arms[each.arm].saber for each in self.fighter.dropped),
            "change-form": duellist and set(character.known_forms) - {self.fighter.form},
            "switch-blades": wielder.main.saber and wielder.main.saber.double,
            TECHNIQUE.id: duellist and self.fighter.form,
            JAR_KAI.id: wielder.can_jar_kai,
        }
        powers = (each.id for each in self.fighter.own_powers)
        ids = dict.fromkeys([self.usual().do, *powers, *(id_ for id_ in _BUILDERS if shown.get(id_, True))])
        return [option for id_ in ids if (option := self.one(id_))]

    def one(self, do: str) -> Option | None:
        if power := self.fighter.power(do):
            option = power_option(power, self.enemies)
        elif do in _BUILDERS:
            option = _BUILDERS[do](self)
        else:
            return None
        cost = cost_of(self.fighter, do)
        if cost is None or option.cost:
            return option
        barred = f"the {cost} action is spent" if cost in self.fighter.spent else option.barred
        return replace(option, group=f"{cost.capitalize()} action", cost=cost, barred=barred, free=True)

    def usual(self) -> Action:
        """Attack; or else get a weapon in hand, or get closer; or else end the turn."""
        wielder, name = self.wielder, self.name
        if "standard" in self.fighter.spent or not self.enemies:
            return Action(END_TURN, name)
        if power := first_usable((self.one(each.id) for each in self.fighter.own_powers), name):
            return power
        can_move, target = "move" not in self.fighter.spent, self.enemies[0]
        if can_move and not wielder.held and self.state.within_grasp(name):
            return Action("pick-up", name)
        do, arm = "attack", wielder.main
        if wielder.unusable(arm):
            do, arm = "unarmed-attack", self.character.fists
        if not self.referee.out_of_range(self.state, name, target, arm):
            return Action(do, name, (target,))
        if can_move and not self._cannot_move():
            return Action("close", name, (target,))
        return Action(END_TURN, name)

    def _strike(self, id_: str, label: str, arm: Arm, barred: str = "", extra: Sequence[Modifier] = ()) -> Option:
        modifiers = (*self.wielder.check(arm), *extra)
        why = "no target"
        if self.enemies:
            why = self.referee.out_of_range(self.state, self.name, self.enemies[0], arm)
            modifiers += self.referee.range_modifiers(self.state, self.name, self.enemies[0], arm)
        text = f"{arm.label} {bonus_text(modifiers)} to hit, {damage_text(self.wielder, arm)} damage."
        if arm.unarmed and not self.character.martial_artist:
            text += " It provokes an attack of opportunity."
        return Option(
            id_,
            label,
            text=text,
            barred=barred or self.wielder.unusable(arm) or why,
            targets=Targets(self.enemies, default=self.enemies[:1]),
        )

    def _attack(self) -> Option:
        return self._strike("attack", "Attack", self.wielder.main)

    def _double_attack(self) -> Option:
        first, second = self.wielder.pair or (self.wielder.main,) * 2
        penalty = [Modifier("two weapons", self.character.two_weapon_penalty)]
        other = self._strike("", "", second, "" if self.wielder.pair else "it takes two weapons or blades", penalty)
        option = self._strike("double-attack", "Two attacks", first, other.barred, penalty)
        text = f"Twice: {option.text}" if first == second else f"{option.text} Then {other.text}"
        return replace(option, text=text, targets=Targets(self.enemies, 1, 2, self.enemies[:1], repeats=True))

    def _off_hand_attack(self) -> Option:
        held = self.wielder.held
        arm, barred = (held[1], "") if len(held) > 1 else (self.wielder.main, "no weapon in the off hand")
        return self._strike("off-hand-attack", "Off-hand attack", arm, barred)

    def _butt_strike(self) -> Option:
        butt = butt_of(self.wielder.main)
        barred = "" if butt else "the weapon has no striking butt"
        return self._strike("butt-strike", "Strike with the butt", butt or self.wielder.main, barred)

    def _unarmed_attack(self) -> Option:
        return self._strike("unarmed-attack", "Unarmed attack", self.character.fists)

    def _throw(self) -> Option:
        melee = [arm for arm in self.wielder.held if not arm.range]
        arm = in_flight(melee[0] if melee else self.character.fists)
        option = self._strike("throw", "Throw", arm, "" if melee else "no melee weapon in hand")
        params = [_HAND] if len(melee) > 1 else []
        if arm.stats.improvised:
            params.append(Param("damage", "Damage (none: the weapon's)", "dice"))
        return replace(option, text=f"{option.text} It leaves the hand.", params=tuple(params))

    def _improvised_attack(self) -> Option:
        groups = tuple(Pick(id_, group.label) for id_, group in self.rules.groups.items())
        nearest, hurled = self.enemies[:1], in_flight(self.character.fists)
        return Option(
            "improvised-attack",
            "Improvised attack",
            text="With whatever is to hand: the nearest group's rank, at disadvantage.",
            barred=self.referee.out_of_range(self.state, self.name, nearest[0], hurled) if nearest else "no target",
            targets=Targets(self.enemies, default=self.enemies[:1]),
            params=(
                Param("group", "Nearest group", picks=groups, default=groups[0].id),
                Param("damage", "Damage", "dice", default=self.rules.house.improvised_damage),
                Param("thrown", "Thrown", "flag", default=any(self._gap(name) > 1 for name in nearest)),
            ),
        )

    def _disarm(self) -> Option:
        armed = [name for name in self.enemies if self.state[name].held]
        near = [name for name in armed if self.referee.melee_arm(self.state, self.name, name, or_fists=True)]
        return Option(
            "disarm",
            "Disarm",
            text="Opposed attack checks in melee; a tie goes to the holder.",
            barred="" if near else "no armed enemy within reach",
            targets=Targets(self.enemies, default=(*near, *self.enemies)[:1]),
            params=(_HAND,) if any(len(self.state[name].held) > 1 for name in armed) else (),
        )

    def _gap(self, other: str) -> int:
        return self.state.gap(self.name, other)

    def _cannot_move(self) -> str:
        if self.fighter.has(GRAPPLED):
            return "grappled"
        return "" if self.referee.speed(self.fighter) else "speed is 0"

    def _move(self, id_: str, label: str, others: tuple[str, ...], default: Sequence[str], barred: str) -> Option:
        speed = self.referee.speed(self.fighter)
        return Option(
            id_,
            label,
            text=f"Up to {squares_text(speed)}.",
            barred=self._cannot_move() or barred,
            targets=Targets(others, 1, max(1, len(others)), tuple(default)),
            params=(Param("squares", "Squares (none: all the way)", "number", least=1, most=MOST),),
        )

    def _close(self) -> Option:
        others = tuple(dict.fromkeys([*self.enemies, *(each.near for each in self.fighter.dropped if each.near)]))
        far = [name for name in others if self._gap(name) > 1]
        together = [name for name in far if self._gap(name) == self._gap(far[0])]
        option = self._move("close", "Close in", others, together, "" if far else "nobody is further than 1 square")
        if far:
            reach = furthest(self.rules, self.wielder.main)
            text = f"{option.text} {far[0]} is {self._gap(far[0])} away; the weapon reaches {reach}."
            return replace(option, text=text)
        return option

    def _withdraw(self) -> Option:
        return self._move("withdraw", "Withdraw", self.enemies, self.enemies, "" if self.enemies else "no enemy")

    def _pick_up(self) -> Option:
        near = self.state.within_grasp(self.name)
        text = f"The {self.character.arms[near[0].arm].label}." if near else "It must lie within 1 square."
        return Option("pick-up", "Pick up a weapon", text=text, barred="" if near else "none lies within 1 square")

    def _draw(self) -> Option:
        arms, fighter = self.character.arms, self.fighter
        lost = dict.fromkeys(fighter.destroyed, "destroyed") | {each.arm: "on the ground" for each in fighter.dropped}
        picks = [Pick(gear_id(arms, place), arm.label, barred=lost.get(place, "")) for place, arm in enumerate(arms)]
        spare = [pick.id for place, pick in enumerate(picks) if not pick.barred and place not in fighter.held]
        params = (
            Param("weapon", "Main hand", picks=(*picks, Pick(UNARMED, "Nothing")), default=[*spare, UNARMED][0]),
            Param("off-hand", "Off hand", picks=tuple(picks)),
        )
        return Option("draw", "Change weapons", text="What was in hand is put away.", params=params)

    def _saber_defence(self) -> Option:
        untrained = "" if self.character.has_saber_training else "no lightsaber training"
        text = f"{signed(self.character.saber_defence)} Reflex until their next turn."
        barred = untrained if self.wielder.has_saber else _NO_SABER
        return Option(SABER_DEFENCE, "Lightsaber Defence", text=text, barred=barred)

    def _recall(self) -> Option:
        sabers = self.rules.sabers
        near = self.referee.recallable(self.state, self.name)
        barred = "" if near else f"no thrown lightsaber lies within {squares_text(sabers.recall_squares)}"
        return Option("recall", "Recall the saber", text=f"A DC {sabers.recall_dc} Telekinesis check.", barred=barred)

    def _change_form(self) -> Option:
        character, current = self.character, self.fighter.form
        picks = [
            Pick(
                id_,
                f"{form.label} {character.form_rank(id_) or ''}".strip(),
                text=bonuses_text(form.bonuses),
                barred=self._form_bar(id_),
            )
            for id_, form in self.rules.forms.items()
        ]
        best = max((pick.id for pick in picks if not pick.barred), key=character.form_rank, default=None)
        barred = "" if best else "no other form"
        option = Option(
            "change-form",
            "Change form",
            text=f"A DC {self.rules.sabers.form_change_dc} Dexterity save, once a round. The technique ends.",
            barred="already changed this round" if self.fighter.changed_form else barred,
            params=(Param("stance", "Form", picks=tuple(picks), default=best),),
        )
        return option if current else replace(option, text="The first form is free.", cost="free", free=True)

    def _form_bar(self, form_id: str) -> str:
        if form_id == self.fighter.form:
            return "already in it"
        return "" if self.character.form_rank(form_id) else "no rank in it"

    def _switch_blades(self) -> Option:
        saber = self.wielder.main.saber
        return Option(
            "switch-blades",
            "Light both blades" if self.fighter.one_blade else "Light one blade only",
            text="Both give two attacks; one is harder to disarm.",
            barred="" if saber and saber.double else "no saberstaff in hand",
        )

    def _technique_option(self, id_: str, label: str, text: str, barred: str) -> Option:
        boons = 0 if self.wielder.technique_on else self.rules.sabers.technique_boons
        if not self.character.form_rank(self.fighter.form):
            barred = "not in a form"
        barred = barred or ("not enough Force Boons" if self.fighter.pool(BOONS) < boons else "")
        cost = counted(boons, "Force Boon") if boons else "free"
        return Option(id_, label, "Techniques", cost, text, barred if self.wielder.has_saber else _NO_SABER, free=True)

    def _technique(self) -> Option:
        form = self.rules.forms.get(self.fighter.form)
        label = (form.technique.label or f"{form.label} technique") if form else "Technique"
        on = self.wielder.technique_on and not self.wielder.jar_kai
        text = technique_text(form.technique) if form else ""
        return self._technique_option(TECHNIQUE.id, label, text, "it is already on" if on else "")

    def _jar_kai(self) -> Option:
        needs = "" if self.wielder.can_jar_kai else "it takes two lightsabers and Two-Weapon Fighting"
        text = f"In place of the form's technique. {technique_text(self.rules.jar_kai)}"
        barred = needs or ("it is already on" if self.wielder.jar_kai else "")
        return self._technique_option(JAR_KAI.id, "Jar'Kai technique", text, barred)

    def _end_turn(self) -> Option:
        return Option(END_TURN, "End turn", "Turn", text="Whatever is unspent is lost.")


_BUILDERS: dict[str, Callable[[Menu], Option]] = {
    "attack": Menu._attack,
    "double-attack": Menu._double_attack,
    "off-hand-attack": Menu._off_hand_attack,
    "butt-strike": Menu._butt_strike,
    "throw": Menu._throw,
    "disarm": Menu._disarm,
    "unarmed-attack": Menu._unarmed_attack,
    "improvised-attack": Menu._improvised_attack,
    "close": Menu._close,
    "withdraw": Menu._withdraw,
    "pick-up": Menu._pick_up,
    "draw": Menu._draw,
    "recall": Menu._recall,
    SABER_DEFENCE: Menu._saber_defence,
    "change-form": Menu._change_form,
    "switch-blades": Menu._switch_blades,
    TECHNIQUE.id: Menu._technique,
    JAR_KAI.id: Menu._jar_kai,
    END_TURN: Menu._end_turn,
}
