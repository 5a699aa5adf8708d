"""What a fighter may do, and how they may defend."""

from engine.core.options import DM_GROUP, Option, Param, Pick, Targets
from engine.force_lock.casting import is_concentrating, why_cut_off, why_no_casting
from engine.force_lock.moves import CAST, DEFENCES, HOLD, MOVE, MOVES, PASS, RELEASE, SET_RANGE, Defence
from engine.force_lock.rules import ForceLockRules, Power
from engine.force_lock.state import ForceLockState
from engine.force_lock.wording import FUTILE, power_text, turns_text

_POWERS = "Powers"
_NO_POWER = "no power to cast"
_OUT_OF_RANGE = "out of melee range"
_ANSWERING_POWER = Param("power", "The power cast back", "json")
"""No form shows it: it lets a scenario name the defender's power where the attacker casts none."""


def range_option(state: ForceLockState) -> Option:
    picks = (Pick("in", "In melee range"), Pick("out", "Out of range"))
    return Option(
        SET_RANGE,
        "Set the range",
        DM_GROUP,
        text="Between the first fighter you name and the rest; name nobody to set it for all. It takes no turn.",
        targets=Targets(state.names, 0, len(state.names)),
        params=(Param("range", "Range", picks=picks, default="in" if state.apart else "out"),),
        anytime=True,
    )


def defence_for(rules: ForceLockRules, id_: str) -> Defence:
    """A defence by its id, or by that of a power that blocks."""
    return DEFENCES.get(id_) or Defence(rules.powers[id_].label, "power", "Block with a power. An equal roll locks.")


def why_futile(defence: Defence, power: Power | None) -> str:
    return f"{FUTILE[defence.guard]} {power.label}" if power and defence.guard not in power.stopped_by else ""


class Menu:
    def __init__(self, rules: ForceLockRules, state: ForceLockState, name: str) -> None:
        self.rules, self.state, self.name = rules, state, name
        self.fighter = state[name]

    def all(self) -> list[Option]:
        """The usual action first, and without what needs a power that they lack."""
        castable = self.castable()
        strikes = ["attack", "entry-strike", "evasive-strike"]
        ids = [
            HOLD, *strikes, MOVE, RELEASE, PASS,
            *(f"{CAST}-{id_}" for id_ in castable),
            *(("combine", "entry-cast", "evasive-cast") if castable else ()),
            CAST,
        ]  # fmt: skip
        return [option for id_ in ids if (option := self.one(id_))]

    def one(self, do: str) -> Option | None:
        if do == CAST:
            return self._another_power()
        if do in MOVES:
            return self._attack(do)
        if do == MOVE:
            return self._move()
        if do in (HOLD, RELEASE):
            return self._held(do)
        if do == PASS:
            return Option(PASS, "Pass", text="Give up the turn. It counts toward a cooldown.")
        power_id = do.removeprefix(f"{CAST}-")
        return self._power(power_id) if power_id != do and power_id in self.castable() else None

    def castable(self) -> list[str]:
        """The powers that they know, less those that only block."""
        return [id_ for id_ in self.fighter.powers if self.rules.powers[id_].use != "block"]

    def answering_powers(self, *, in_range: bool) -> list[Pick]:
        """What they may cast back. Where the DM has allowed that although nothing fits, anything goes."""
        fitting = self._within_reach(in_range)
        ids = self.castable() or self._strange()
        return [self._pick(id_, _OUT_OF_RANGE if fitting and id_ not in fitting else "") for id_ in ids]

    def defences(self, attacker: str, power: Power | None, *, plain_only: bool) -> list[Pick]:
        """A futile one stays open, since a player may have written it, and says that it will fail."""
        in_range = self.state.in_range(self.name, attacker)
        blockers = [id_ for id_ in self.fighter.powers if self.rules.powers[id_].use == "block"]
        ids = sorted((*DEFENCES, *blockers), key=lambda id_: bool(defence_for(self.rules, id_).returns))
        return [self._defence(id_, power, in_range, plain_only) for id_ in ids]

    def _defence(self, id_: str, power: Power | None, in_range: bool, plain_only: bool) -> Pick:
        defence = defence_for(self.rules, id_)
        cost, text = "", defence.text
        if futile := why_futile(defence, power):
            cost, text = "⚠ will fail", f"⚠ It fails with no roll: {futile}."
            if defence.returns:
                text += " The return attack is still made."
        elif defence.halved:
            cost = "halved"
        elif defence.guard == "power":
            cost = "cooldown"
        if defence.returns and is_concentrating(self.rules, self.fighter):
            text += " It lets the held power go."
        return Pick(id_, defence.label, cost, text, self._defence_bar(defence, in_range, plain_only))

    def _defence_bar(self, defence: Defence, in_range: bool, plain_only: bool) -> str:
        if defence.guard == "power":
            return why_no_casting(self.rules, self.state, self.name)
        if not defence.returns:
            return ""
        if plain_only:
            return "a return attack gets a plain defence"
        if defence.returns == "strike":
            return "" if in_range else _OUT_OF_RANGE
        if not self.castable():
            return _NO_POWER
        why_not = why_cut_off if is_concentrating(self.rules, self.fighter) else why_no_casting
        return why_not(self.rules, self.state, self.name) or ("" if self._within_reach(in_range) else _OUT_OF_RANGE)

    def _within_reach(self, in_range: bool) -> list[str]:
        powers = self.rules.powers
        return [id_ for id_ in self.castable() if in_range or not powers[id_].touch or powers[id_].use == "heal"]

    def _strange(self) -> list[str]:
        powers = self.rules.powers.items()
        return [id_ for id_, power in powers if power.use != "block" and id_ not in self.fighter.powers]

    def _pick(self, power_id: str, barred: str = "") -> Pick:
        power = self.rules.powers[power_id]
        return Pick(power_id, power.label, text=power_text(self.rules, power), barred=barred)

    def _aim(self, fitting: tuple[str, ...], otherwise: str) -> tuple[Targets, str]:
        """With why it is barred. The DM may then allow it at any enemy."""
        if fitting:
            return Targets(fitting), ""
        enemies = self.state.enemies(self.name)
        return Targets(enemies), otherwise if enemies else "no target"

    def _attack(self, do: str) -> Option:
        move, state = MOVES[do], self.state
        if move.footwork == "enter":
            aim, barred = self._aim(state.far(self.name), "already in melee range")
        else:
            aim, barred = self._aim(state.near(self.name), _OUT_OF_RANGE)
        cost = "halved" if move.halved else ""
        if "cast" not in move.blows:
            return Option(do, move.label, "Actions", cost, move.text, barred, aim, (_ANSWERING_POWER,))
        picks = tuple(map(self._pick, self.castable() or self._strange()))
        barred = (why_no_casting(self.rules, state, self.name) or barred) if self.castable() else _NO_POWER
        return Option(do, move.label, _POWERS, cost, move.text, barred, aim, (_power_param(picks),))

    def _power(self, power_id: str) -> Option:
        power, state, name = self.rules.powers[power_id], self.state, self.name
        if power.use == "heal":
            allies = (ally for ally in state.allies(name) if not power.touch or state.in_range(name, ally))
            aim, barred = Targets((name, *allies), default=(name,)), ""
        else:
            aim, barred = self._aim(state.near(name) if power.touch else state.enemies(name), _OUT_OF_RANGE)
        cooldown = self.rules.cooldown_of(power)
        return Option(
            f"{CAST}-{power_id}",
            power.label,
            _POWERS,
            f"cooldown {cooldown}" if cooldown else "",
            f"{power.text} {power_text(self.rules, power)}".strip(),
            why_no_casting(self.rules, state, name) or barred,
            aim,
        )

    def _another_power(self) -> Option | None:
        if not (strange := self._strange()):
            return None
        state, name = self.state, self.name
        return Option(
            CAST,
            "Another power",
            _POWERS,
            text="For the DM to allow: a power that the fighter has not learnt.",
            barred="not on their sheet",
            targets=Targets((*state.enemies(name), name, *state.allies(name)), default=state.enemies(name)[:1]),
            params=(_power_param(tuple(map(self._pick, strange))),),
        )

    def _held(self, do: str) -> Option | None:
        if not (held := self.fighter.held):
            return None
        label = self.rules.powers[held.power].label
        if do == RELEASE:
            return Option(do, f"Let {label} go", text="It takes no turn, and starts the cooldown.", anytime=True)
        left = "" if held.left is None else f"{turns_text(held.left)} left"
        text = "It attacks again, and ends if it is defended. Any other action lets it go."
        return Option(do, f"Hold {label}", cost=left, text=text, targets=Targets((held.target,)))

    def _move(self) -> Option:
        state, name = self.state, self.name
        near, far = state.near(name), state.far(name)
        others = (*far, *near, *state.allies(name))
        label = "Move"
        if near and not far:
            label = "Move out of range"
        elif far and not near:
            label = "Move into range"
        return Option(
            MOVE,
            label,
            cost="takes the turn",
            text="Close with those you name who are out of range, and leave those who are in it.",
            barred="" if others else "nobody else is here",
            targets=Targets(others, 1, max(1, len(others)), far[:1] or near),
        )


def _power_param(picks: tuple[Pick, ...]) -> Param:
    return Param("power", "Power", picks=picks, default=picks[0].id if picks else None, required=True)
