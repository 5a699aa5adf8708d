"""A fight in any system, with its menus and questions in view. A, F and G are one side, the other letters another."""

import json
from functools import cache

from engine.core.answers import Picked, Thrown
from engine.core.cards import cards
from engine.core.entrants import Entrant
from engine.core.options import Action
from engine.core.requests import Check
from engine.core.runner import run_step
from engine.core.setup import new_state
from engine.core.steps import find_option, menu
from resources.loader import load_system


def hyphens(value):
    if isinstance(value, dict):
        return {key.rstrip("_").replace("_", "-"): hyphens(each) for key, each in value.items()}
    return [hyphens(each) for each in value] if isinstance(value, list) else value


def system_of(system_id, **rules):
    """With these house rules."""
    return _system_of(system_id, json.dumps(hyphens(rules)))


@cache
def _system_of(system_id, rules):
    return load_system(system_id, {system_id: json.loads(rules)}, with_ledger=system_id != "mana")


class Play:
    """A name in capitals is a fighter with their keys, and any other key is a setting. They act in the order given."""

    def __init__(self, system, begin=True, **keys):
        self.system = system_of(system) if isinstance(system, str) else system
        cast, settings = _split(keys)
        entrants = [self._entrant(name, hyphens(each)) for name, each in (cast or {"A": {}, "B": {}}).items()]
        self.state = new_state(self.system, entrants, hyphens(settings))
        if begin:
            self.do("", "initiative", self.state.names if self.system.takes_turns else ())

    def _entrant(self, name, keys):
        side = keys.pop("side", "us" if name in "AFG" else "them")
        common = {key: keys.pop(key) for key in ("hp", "npc", "carried", "powers-of-their-own") if key in keys}
        powers = tuple(common.pop("powers-of-their-own", ()))
        ledger = {"mana": keys.pop("ledger")} if "ledger" in keys else {}
        sheet, start = self.system.split_keys(keys)
        return Entrant(name, side, {self.system.id: sheet, **ledger}, start, powers=powers, **common)

    def do(self, actor, do, targets="", /, *, pick="", forced=False, late=False, **keys):
        """A name in capitals gives that fighter's faces, after which they show 1. `pick` lists the picks to take."""
        dice, params = _split(keys)
        faces = {name: [each] if isinstance(each, int) else list(each) for name, each in dice.items()}

        def answer(slot):
            if isinstance(slot.ask, Check):
                left = faces.get(slot.who, [])
                return Thrown(tuple(left.pop(0) if left else 1 for _ in range(slot.ask.faces_needed)))
            open_ids = [each.id for each in slot.picks if not each.barred]
            return Picked(next((each for each in pick.split() if each in open_ids), slot.ask.default))

        self.events, self.asked = [], []
        for action in self.system.shorthand(
            self.state, Action(do, actor, tuple(targets), hyphens(params), forced, late)
        ):
            played = run_step(self.system, self.state, action, answer)
            self.state = played.state
            self.events += played.events
            self.asked += played.slots
        assert not any(faces.values()), f"dice left over: {faces}"
        return self

    def dm(self, do, targets="", /, **keys):
        return self.do("", f"dm-{do}", targets, **keys)

    def skip(self, turns=1):
        for _ in range(turns):
            self.dm("skip")
        return self

    def __getitem__(self, name):
        return self.state[name]

    @property
    def hp(self):
        return tuple(fighter.hp for fighter in self.state.fighters)

    @property
    def due(self):
        return "".join(self.system.due(self.state))

    @property
    def result(self):
        return self.system.result(self.state)

    @property
    def plain(self):
        action = self.system.plain_action(self.state)
        return action.do, "".join(action.targets)

    @property
    def lines(self):
        """Of the last step."""
        return [f"{event.text} ({event.detail})" if event.detail else event.text for event in self.events]

    @property
    def log(self):
        return "\n".join(self.lines)

    @property
    def rolls(self):
        """What the last step asked to be rolled: `A attack: d20, +3`."""
        checks = [slot.ask for slot in self.asked if isinstance(slot.ask, Check)]
        return [f"{check.who} {check.purpose}: {check.instruction()}" for check in checks]

    @property
    def totals(self):
        return [event.roll.total for event in self.events if event.roll and event.roll.tallied]

    @property
    def changes(self):
        changed = [(event.who, event.change) for event in self.events if event.change]
        return [(who, change.gauge, change.amount, change.left) for who, change in changed]

    def picks(self, purpose):
        """Of the last step's first such choice; none if it was not asked."""
        return next(({each.id: each for each in slot.picks} for slot in self.asked if slot.ask.purpose == purpose), {})

    def menu(self, actor="A"):
        return {option.id: option for option in menu(self.system, self.state, actor)}

    def option(self, do, actor="A"):
        """Also one that the menu hides."""
        return find_option(self.system, self.state, Action(do, actor))

    def card(self, name):
        return next(card for card in cards(self.system, self.state) if card.name == name)

    def badges(self, name):
        """A harmful one ends in `!`."""
        return [f"{badge.label}!" if badge.harmful else badge.label for badge in self.card(name).badges]

    def effects(self, name):
        return [effect.id for effect in self.state[name].effects]


def _split(keys):
    named = {key: value for key, value in keys.items() if key[0].isupper()}
    return named, {key: value for key, value in keys.items() if key not in named}


def aim(option):
    """`BC 1-2 B`: the candidates, how many, and the default. `*` allows repeats."""
    if (targets := option.targets) is None:
        return ""
    count = f"{targets.least}-{targets.most}{'*' if targets.repeats else ''}"
    return f"{''.join(targets.candidates)} {count} {''.join(targets.default)}".strip()


def form(params):
    """Each field's default; for a number, its limits too. A required one ends in `!`."""
    return {
        f"{each.id}!" if each.required else each.id: (each.default, each.least, each.most)
        if each.kind == "number"
        else each.default
        for each in params
    }


def bars(offers):
    """Why each option or pick is barred, by id."""
    return {each.id: each.barred for each in (offers.values() if isinstance(offers, dict) else offers)}


def titled(sections):
    return {section.title: section for section in sections}


def rows(section):
    return {first: tuple(rest) for first, *rest in section.rows}


def entries(section):
    return {entry.name: entry for entry in section.entries}


def assert_states(text, *clauses):
    """`text` holds each clause, except those that begin with `not `, which it must lack."""
    for clause in clauses:
        assert (clause.removeprefix("not ") in text) != clause.startswith("not "), f"{clause!r} against {text!r}"
