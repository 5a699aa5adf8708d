"""Which of a fighter's effects count on a roll, and are used up by it."""

from engine.anaxes.augments import ONE_AUGMENT
from engine.anaxes.rolls import Share
from engine.anaxes.state import AUGMENT, FORCE_BOOST, FORCE_TRAIT, ORDER, WEAPON_TRAIT, AnaxesFighter, AnaxesScene
from engine.core.effects import use_effects
from engine.core.modifiers import Modifier
from engine.core.state import Effect, RollKind


def lasting_augment(fighter: AnaxesFighter, kind: RollKind) -> Effect | None:
    lasting = (each for each in fighter.effects if each.role == AUGMENT and each.rolls in (kind, "both"))
    return max(lasting, key=lambda effect: effect.amount, default=None)


def spend_effects(
    scene: AnaxesScene,
    name: str,
    kind: RollKind,
    share: Share,
    *,
    augment_bar: str,
    with_force: bool = False,
    order_bar: str = "",
) -> tuple[Modifier, ...]:
    """The buffs and debuffs on this roll. One whose role does not count here is not used up."""
    fighter = scene[name]
    if not fighter.effects:
        return ()
    boost_bar = "" if with_force else "only on a Force attack"
    bars = {
        AUGMENT: augment_bar,
        FORCE_BOOST: boost_bar,
        FORCE_TRAIT: boost_bar,
        WEAPON_TRAIT: "" if share.weapon_traits else "only where the form's traits count",
        ORDER: order_bar,
    }
    lasting = lasting_augment(fighter, kind)
    touching = [effect for effect in fighter.effects if effect.rolls in (kind, "both")]
    idle = [each for each in touching if bars.get(each.role) or (each.role == AUGMENT and each is not lasting)]
    if idle:
        scene.update(name, effects=tuple(effect for effect in fighter.effects if effect not in idle))
    modifiers = use_effects(scene, name, kind)
    for effect in idle:
        scene.add_effect(name, effect, quiet=True)
        label = f"the earlier {effect.label}" if effect.role == AUGMENT else effect.label
        modifiers += (Modifier(label, effect.amount, suppressed=bars[effect.role] or ONE_AUGMENT),)
    return modifiers
