"""Anaxes fights in few words. A and F are one side, the other letters another; a die not given shows 10."""

from functools import cache

from engine.core.answers import Picked, Thrown
from engine.core.entrants import Entrant
from engine.core.options import Action
from engine.core.requests import Check
from engine.core.runner import run_step
from engine.core.setup import new_state
from resources.loader import load_system

anaxes = cache(lambda: load_system("anaxes"))


def _keys(keys):
    return {key.replace("_", "-"): value for key, value in keys.items()}


def form(id_, level="master", **keys):
    return {**keys, "forms": {id_: level, **keys.get("forms", {})}, "stance": id_}


def knows(id_, mastered=False, **keys):
    return {"mastered" if mastered else "abilities": [id_], **keys}


class Bout:
    """Everyone is a Master (18 FP) with 20 HP unless told otherwise, and acts in the order given."""

    def __init__(self, system=None, **cast):
        self.system = system or anaxes()
        entrants = []
        for name, keys in cast.items():
            keys = {"rank": "master", **_keys(keys)}
            hp, carried = keys.pop("hp", 20), keys.pop("carried", {})
            sheets = {"mana": keys.pop("ledger")} if "ledger" in keys else {}
            sheet, start = self.system.split_keys(keys)
            entrants.append(Entrant(name, str(name in "AF"), {"anaxes": sheet, **sheets}, start, hp, carried))
        self.state = new_state(self.system, entrants, {})
        self._run(Action("initiative", targets=tuple(cast)), None)

    def do(self, actor, do, targets="", *, dice=None, defend="stance", accept=(), **params):
        """Those who come before `actor` pass. `dice` has one face a roll, shown by both dice where two are thrown."""
        while actor and self.state.turns.current != actor:
            self._run(Action("pass", self.state.turns.current), None)
        faces = {name: list(each) for name, each in (dice or {}).items()}
        self.totals, self.edges, self.log = {}, {}, ""

        def answer(slot):
            if isinstance(slot.ask, Check):
                self.edges.setdefault(slot.who, []).append(slot.ask.edge)
                face = faces[slot.who].pop(0) if faces.get(slot.who) else 10
                return Thrown((face,) * slot.ask.faces_needed)
            if slot.ask.purpose == "defend":
                self.picks = {pick.id: pick for pick in slot.picks}
                return Picked(defend.get(slot.who, "stance") if isinstance(defend, dict) else defend)
            return Picked(next((p.id for p in slot.picks if p.id in accept and not p.barred), slot.ask.default))

        for action in self.system.shorthand(self.state, Action(do, actor, tuple(targets), _keys(params))):
            for event in self._run(action, answer):
                self.log += event.line() + "\n"
                if event.roll and event.roll.tallied:
                    self.totals.setdefault(event.who, []).append(event.roll.total)
        return self

    def hit(self, actor, do, targets="", **keys):
        """The actor's dice show 20 and all others 1."""
        return self.do(actor, do, targets, dice={n: [20 if n == actor else 1] * 4 for n in self.state.names}, **keys)

    def miss(self, actor, do, targets="", **keys):
        return self.do(actor, do, targets, dice={n: [1 if n == actor else 20] * 4 for n in self.state.names}, **keys)

    def bonus(self, name):
        """On their first roll of the last step, if it showed 10."""
        return self.totals[name][0] - 10

    def lost(self, name):
        return self.state[name].max_hp - self.state[name].hp

    def paid(self, name):
        return self.state[name].pools[0].maximum - self.state[name].pool("fp")

    def marks(self, name):
        """Their effects: a condition's id, or `-2 both x1 r1` for amount, rolls, uses and rounds."""
        return sorted(
            e.id
            if e.rolls == "none"
            else f"{e.amount:+} {e.rolls}{f' x{e.uses}' * bool(e.uses)}{f' r{e.turns}' * bool(e.until)}"
            for e in self.state[name].effects
        )

    def _run(self, action, answer):
        played = run_step(self.system, self.state, action, answer)
        self.state = played.state
        return played.events
