"""Ready-made sparring partners."""

from engine.core.data import Raw
from engine.force_lock.rules import ForceLockRules
from engine.force_lock.sheet import ForceLockSheet

_PARTNERS = (
    ("The Blade", ()),
    ("The Guardian", ("force-push", "force-barrier", "force-heal")),
    ("The Storm", ("force-lightning", "force-choke", "force-pull")),
)


def partners(rules: ForceLockRules, own: ForceLockSheet) -> list[tuple[str, str, Raw]]:
    """Each one's name, what they know and their sheet."""
    found: list[tuple[str, str, Raw]] = []
    for name, powers in _PARTNERS:
        known = [id_ for id_ in powers if id_ in rules.powers]
        found.append((name, ", ".join(rules.powers[id_].label for id_ in known) or "no powers", {"powers": known}))
    return found
