"""Actions and abilities as one fighter has them, with mode and mastery worked in."""

from dataclasses import dataclass

from msgspec.structs import replace

from engine.anaxes.rules import Ability, AnaxesRules, FormAction, Mode, Rider, Use

_NO_ACTION = FormAction()
_PLAIN_MODE = Mode()
_NO_ABILITY = Ability(tier=1, source="tech")


@dataclass(frozen=True, eq=False)
class Move:
    """A form's action or an ability. The rows that it is not are blank, so that rules need not ask which it is."""

    id: str
    owner: str
    """The id of its row, which an ability's modes share."""
    label: str
    use: Use
    cost: int
    most: int
    riders: tuple[tuple[str, Rider], ...]
    action: FormAction = _NO_ACTION
    ability: Ability = _NO_ABILITY
    mode: Mode = _PLAIN_MODE
    mastered: bool = False
    attack: int | None = None
    defence: int | None = None
    discount: int = 0
    """What mastery has taken off its cost."""

    @property
    def is_ability(self) -> bool:
        return self.ability is not _NO_ABILITY

    @property
    def is_force(self) -> bool:
        return self.ability.source != "tech"

    @property
    def is_augment(self) -> bool:
        return self.ability.role == "augment"

    @property
    def is_cast(self) -> bool:
        """An ability that attacks by itself."""
        return self.ability.role == "standalone" and self.attack is not None and self.use.aim == "enemy"

    @property
    def guards(self) -> int:
        return max(self.ability.guards, self.ability.mastered_guards if self.mastered else 0)

    @property
    def stops(self) -> tuple[str, ...]:
        return (*self.ability.stops, *(self.ability.mastered_stops if self.mastered else ()))

    @property
    def spares_allies(self) -> bool:
        return self.use.friendly_fire == "unless-mastered" and self.mastered

    def does(self, outcome: str) -> Rider | None:
        return next((rider for _, rider in self.riders if rider.does == outcome), None)


def action_move(rules: AnaxesRules, row_id: str) -> Move:
    row = rules.actions[row_id]
    return Move(row.known_as or row_id, row_id, row.label or row_id, row, row.cost, row.most, _riders(row, False), row)


def pays_for_casts(rules: AnaxesRules, move: Move) -> bool:
    """Whether the abilities within a combined action cost what they usually do."""
    return not (move.action.handler == "combination" and rules.readings.pragmatism_all_in)


def ability_cost(rules: AnaxesRules, ability: Ability, *, mastered: bool) -> int:
    discounted = mastered and ability.tier >= rules.discount_from_tier and ability.role != "shield"
    return max(0, rules.tier_costs[ability.tier - 1] - rules.mastery_discount * discounted)


def ability_moves(rules: AnaxesRules, ability_id: str, *, mastered: bool) -> list[Move]:
    """The plain use first, then every mode, whether or not it needs mastery."""
    ability = rules.abilities[ability_id]
    name, cost = ability.label or ability_id, ability_cost(rules, ability, mastered=mastered)

    def build(id_: str, label: str, use: Use, mode: Mode) -> Move:
        extra = mode.bonus + ability.mastered_bonus * mastered
        defends = not mode.attack_only and (mastered or not ability.defence_needs_mastery)
        return Move(
            id_,
            ability_id,
            label,
            use,
            cost=0 if mode.unpaid else cost + mode.extra_cost,
            discount=ability_cost(rules, ability, mastered=False) - cost,
            most=use.mastered_most if mastered and use.mastered_most is not None else use.most,
            riders=_riders(use, mastered),
            ability=ability,
            mode=mode,
            mastered=mastered,
            attack=None if ability.attack is None else ability.attack + extra,
            defence=None if ability.defence is None or not defends else ability.defence + extra,
        )

    modes = [build(f"{ability_id}-{key}", f"{name}: {m.label or key}", m, m) for key, m in ability.modes.items()]
    return [build(ability_id, name, ability, _PLAIN_MODE), *modes]


def all_moves(rules: AnaxesRules, *, mastered: bool) -> dict[str, Move]:
    return {move.id: move for id_ in rules.abilities for move in ability_moves(rules, id_, mastered=mastered)}


def _riders(use: Use, mastered: bool) -> tuple[tuple[str, Rider], ...]:
    wanted = ("", "mastered" if mastered else "unmastered")
    return tuple(
        (key, _when_mastered(rider) if mastered else rider)
        for key, rider in use.effects.items()
        if rider.needs in wanted
    )


def _when_mastered(rider: Rider) -> Rider:
    return replace(
        rider,
        uses=rider.mastered_uses or rider.uses,
        rolls=rider.mastered_rolls or rider.rolls,
        count=rider.mastered_count or rider.count,
    )
