"""The rules reference, from the tables."""

from engine.core.data import MARK_SIGNS
from engine.core.views import Section
from engine.intensity.rules import EnemyAction, IntensityRules


def reference(rules: IntensityRules) -> list[Section]:
    return [*_basics(rules), *_player_turn(rules), *_dm_turn(rules)]


def _basics(rules: IntensityRules) -> list[Section]:
    levels = sorted(rules.levels.items(), key=lambda item: int(item[0]))
    return [
        Section(
            "Rounds and intensity",
            f"Players have {rules.player_hp} HP. A round is a player turn, in which everyone acts in any order, and "
            "then a DM turn. The DM sets the intensity whenever they like, and it decides the dice.",
            columns=("Intensity", "Attack, defence", "Heal, shield", "Mass", "Regeneration", "Boss HP"),
            rows=tuple(
                (key, f"d{row.combat}", f"d{row.direct}", f"d{row.mass}", f"d{row.regeneration}", str(row.boss_hp))
                for key, row in levels
            ),
        ),
        Section(
            "Variable Intensity",
            f"The party and the enemies may each have a level of their own, from 0 to {len(levels)}. Players defend "
            "with the party's die†. A side at 0 cannot attack, counter† or retaliate†, and rolls all else at a level "
            f"that the DM names, usually {rules.level_at_zero}.",
        ),
        Section(
            "Boss HP",
            "Multiply the table's Boss HP by the number of players and by the turns that the boss should last "
            f"({rules.expected_turns}‡ unless the DM says). A trash mob has {rules.trash_hp} HP.",
        ),
        Section(
            "Dynamis and free actions",
            f"A player starts each encounter with {rules.player_dynamis} Dynamis, and keeps none afterwards. The DM "
            "may award more, and is offered a refill when the party's intensity rises†. A point buys whatever the DM "
            "agrees to, outright, by a roll or against a difficulty, and takes no action†. A free action is a note, "
            f"with a roll if needed. The enemies share {rules.enemy_dynamis} Dynamis actions, which come back when "
            "their intensity rises.",
        ),
    ]


def _player_turn(rules: IntensityRules) -> list[Section]:
    rows = tuple(
        (
            f"{row.label}{MARK_SIGNS[row.mark]}{f' ({row.also})' if row.also else ''}",
            " / ".join(str(rules.dice(level, row.die)) for level in range(1, len(rules.levels) + 1)) * row.rolls,
            row.text,
        )
        for row in rules.actions.values()
    )
    group = "Player turn"
    return [
        Section(
            "Player actions",
            f"One each. A regeneration heals {rules.regeneration_heals} times in all.",
            columns=("Action", "Die", "Effect"),
            rows=rows,
            group=group,
        ),
        Section(
            "Buffs",
            f"Infuse adds {rules.infuse_percent}% of the target's die, and to an attack {rules.infuse_per_level} more "
            "for each level of intensity. A buff counts even if its target has already rolled, while the turn is "
            "open†. Infuse and Rewind go to the target's last roll this turn, or else the next†. A second buff of the "
            "same kind on one player does nothing.",
            group=group,
        ),
        Section("The emote tag", "[12dmg, 50HP+5] is damage this turn, HP, and the shield if any†.", group=group),
    ]


def _enemy_numbers(row: EnemyAction) -> str:
    if row.kind in ("flat", "summon"):
        return ""
    return f"{row.percent}% of the roll" + (f", {row.strikes} attacks" if row.strikes > 1 else "")


def _dm_turn(rules: IntensityRules) -> list[Section]:
    rows = tuple(
        (f"{row.label}{MARK_SIGNS[row.mark]}", str(row.dynamis or ""), _enemy_numbers(row), row.text)
        for row in rules.enemy_actions.values()
    )
    group = "DM turn"
    return [
        Section(
            "Enemy actions",
            "An enemy acts as often as the DM likes†, and the DM may change any amount.",
            columns=("Action", "Dynamis", "Damage", "Effect"),
            rows=rows,
            group=group,
        ),
        Section(
            "Defence",
            f"The enemy rolls once for all targets, or once for each. A tie goes to the "
            f"{'enemy' if rules.ties_hit else 'player'}†, which a fight may switch. The die's highest face always "
            "holds, and may also cancel one hit on another player once all have rolled. In a Savage or Ultimate "
            "fight, a won defence, cover† or intercept† deals the difference to the attacker.",
            group=group,
        ),
        Section(
            "Intercept",
            "A player who is not attacked may step in for one who is, and rolls against the same attack. If that "
            "holds, neither is hurt. If not, the interceptor is hit, and so is the target unless their own roll held†.",
            group=group,
        ),
    ]
