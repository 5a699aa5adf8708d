"""The working copy that one step changes, and its log."""

from typing import Any, Generic, TypeAlias, TypeVar

from msgspec.structs import replace

from engine.core.effect_text import badge_text, ending_text
from engine.core.events import HP, EffectChange, Event, GaugeChange, Kind
from engine.core.state import Effect, F, State

S = TypeVar("S", bound=State[Any])


class Scene(Generic[S, F]):
    health = "HP"

    def __init__(self, state: S) -> None:
        self.state = state
        self.events: list[Event] = []
        self.rounds_begun = 0
        self.keeps_turn = False
        """A rule sets this when the action, for once, does not end the turn."""
        self.resolved = state
        """As the action itself left things, before the next turn began."""

    def __getitem__(self, name: str) -> F:
        fighter: F = self.state[name]
        return fighter

    def say(self, kind: Kind, text: str, who: str = "", detail: str = "") -> None:
        self.events.append(Event(kind, text, who, detail))

    def set(self, **changes: Any) -> None:
        """Change fields of the state."""
        self.state = replace(self.state, **changes)

    def update(self, name: str, /, **changes: Any) -> None:
        """Change fields of one fighter."""
        fighters = [replace(f, **changes) if f.name == name else f for f in self.state.fighters]
        self.state = replace(self.state, fighters=tuple(fighters))

    def hurt(self, name: str, amount: int, cause: str = "", by: str | None = None) -> None:
        fighter = self[name]
        hp = max(0, fighter.hp - amount)
        self.update(name, hp=hp)
        change = GaugeChange(HP, -amount, hp, cause, fell=fighter.standing and not self[name].standing, by=by)
        text = f"{name} takes {amount} damage{_from(cause)}{' and falls' if change.fell else ''}"
        self.events.append(Event("damage", text, name, f"{hp}/{fighter.max_hp} {self.health}", change=change))

    def heal(self, name: str, amount: int, cause: str = "") -> None:
        fighter = self[name]
        hp = min(fighter.max_hp, fighter.hp + amount)
        self.update(name, hp=hp)
        change = GaugeChange(HP, hp - fighter.hp, hp, cause)
        text = f"{name} regains {change.amount} {self.health}{_from(cause)}"
        self.events.append(Event("heal", text, name, f"{hp}/{fighter.max_hp} {self.health}", change=change))

    def set_pool(self, name: str, pool_id: str, value: int) -> None:
        """Set a pool, within its bounds, without a word in the log."""
        pools = tuple(
            replace(pool, value=max(value if pool.maximum is None else min(value, pool.maximum), 0))
            if pool.id == pool_id
            else pool
            for pool in self[name].pools
        )
        self.update(name, pools=pools)

    def change_pool(self, name: str, pool_id: str, amount: int, cause: str) -> None:
        """Pay (a negative amount) or gain, and log it."""
        before = self[name].pool(pool_id)
        self.set_pool(name, pool_id, before + amount)
        pool = next(pool for pool in self[name].pools if pool.id == pool_id)
        if moved := abs(pool.value - before):
            verb = f"pays {moved} {pool.label} for" if amount < 0 else f"gains {moved} {pool.label} from"
            change = GaugeChange(pool_id, pool.value - before, pool.value, cause)
            left = f"{pool.value} {pool.label} left"
            self.events.append(Event("pool", f"{name} {verb} {cause}", name, left, change=change))

    def add_effect(self, name: str, effect: Effect, *, quiet: bool = False) -> None:
        # Sorted, so that the same effects gained in another order make the same state.
        others = [other for other in self[name].effects if other.id != effect.id]
        self.update(name, effects=tuple(sorted([*others, effect], key=lambda each: each.id)))
        if not quiet:
            text = f"{name}: {badge_text(effect)} ({ending_text(effect)})"
            self.events.append(Event("effect", text, name, effect=EffectChange(effect.id, badge_text(effect))))

    def clear_effect(self, name: str, effect_id: str, *, quiet: bool = False) -> None:
        if effect := self[name].effect(effect_id):
            self.update(name, effects=tuple(other for other in self[name].effects if other is not effect))
            if not quiet:
                ended = EffectChange(effect.id, effect.label, ended=True)
                self.events.append(Event("effect", f"{name}: {effect.label} ends", name, effect=ended))


def _from(cause: str) -> str:
    return f" from {cause}" if cause else ""


AnyScene: TypeAlias = Scene[Any, Any]
