"""A power that the DM makes up for one fighter: an attack on Reflex that needs no weapon and reaches any distance."""

from msgspec.structs import replace

from engine.core.data import Raw
from engine.core.dice import parse_dice
from engine.core.modifiers import signed
from engine.core.options import Option, Param, Targets
from engine.core.powers import POWER_NAME, own_power_id
from engine.proficiencies.state import OwnPower, ProficiencyFighter
from engine.proficiencies.weapons import Arm

POWER_PARAMS = (
    POWER_NAME,
    Param("attack", "Attack bonus", "number", default=4, least=-20, most=100),
    Param("dice", "Damage dice", "dice", default="2d8"),
    Param("damage", "Extra damage", "number", default=0, most=999),
    Param("targets", "Targets, at most", "number", default=1, least=1, most=20),
    Param("ranged", "Deflected, not blocked", "flag", default=True, text="As an energy shot is, or else as a blow."),
)


def with_power(fighter: ProficiencyFighter, values: Raw) -> ProficiencyFighter:
    dice, flat = parse_dice(values["dice"])
    power = OwnPower(own_power_id(values["name"]), **{**values, "dice": dice, "damage": values["damage"] + flat})
    return replace(fighter, own_powers=(*(each for each in fighter.own_powers if each.id != power.id), power))


def power_option(power: OwnPower, enemies: tuple[str, ...]) -> Option:
    damage = f"{power.dice}{signed(power.damage)}" if power.damage else str(power.dice)
    text = f"{signed(power.attack)} to hit, {damage} damage, at any distance."
    aim = Targets(enemies, 1, power.targets, enemies[: power.targets])
    return Option(power.id, power.name, text=text, barred="" if enemies else "no target", targets=aim)


def as_blow(power: OwnPower) -> Arm:
    """What a parry and armour meet. Its range only marks it as a shot, and is never looked up."""
    return Arm(power.id, power.name, power.dice, power.damage, range="any" if power.ranged else "", energy=True)
