"""The form that the odds favour: the likeliest to beat a fighter of the same rank who has no stance."""

from collections import defaultdict

from engine.anaxes.blows import Blow, weapon_blow
from engine.anaxes.kit import Codex
from engine.anaxes.rolls import BlowJudge, Share, Situation, foe_tags, share_in, tie_rule
from engine.anaxes.sheet import AnaxesSheet, known_forms, track_of, usual_weapon
from engine.anaxes.state import STREAK, AnaxesFighter
from engine.core.dice import D20, chances
from engine.core.modifiers import bonus_of, edge_of
from engine.core.requests import Score

_DUEL = frozenset({"single", "one-on-one", "basic", "within-limit"})
_ROUNDS = 60
_MOST_HITS = 8
"""A longer duel ranks the forms no differently."""


def favoured_form(codex: Codex, sheet: AnaxesSheet) -> str:
    """Empty if they know none."""
    forms = list(known_forms(codex.rules, sheet))
    if len(forms) < 2:
        return next(iter(forms), "")
    return max(forms, key=lambda id_: (round(duel_chance(codex, sheet, id_), 9), sheet.level(id_)))


def duel_chance(codex: Codex, sheet: AnaxesSheet, stance: str) -> float:
    """With basic attacks alone, and an even chance to go first."""
    rules, kit = codex.rules, codex.kit_for(sheet, stance)
    weapon, issued = usual_weapon(rules, sheet, stance), track_of(rules, sheet).weapon
    own = AnaxesFighter(name="own", side="own", hp=1, max_hp=1, sheet=sheet, stance=stance, weapon=weapon)
    foe = AnaxesFighter(name="foe", side="foe", hp=1, max_hp=1, sheet=sheet, weapon=issued)
    dealt, taken = weapon_blow(codex, own, codex.drawn(own)), weapon_blow(codex, foe, issued)
    facing = _DUEL | foe_tags(rules.weapons[issued])

    def to_hit(attack: Share, defence: Share) -> float:
        return _chance_to_hit(attack, defence, BlowJudge(*tie_rule(kit, attack, kit, defence)))

    def share(blow: Blow, *more: str) -> Share:
        tags = facing.union(blow.tags, more)
        if blow is dealt:
            return share_in(kit, Situation("attack", "weapon", tags, "", blow.weapon, "", False, False))
        return share_in(kit, Situation("defence", "weapon", tags, "", "", "", False, False))

    hit = to_hit(share(dealt), Share())
    wins = _felled_in(kit.rank.hp, dealt.damage, hit, hit)
    falls = _felled_in(kit.rank.hp, taken.damage, to_hit(Share(), share(taken)), to_hit(Share(), share(taken, STREAK)))
    return sum(win * (1 - sum(falls[:number]) - falls[number] / 2) for number, win in enumerate(wins))


def _chance_to_hit(attack: Share, defence: Share, judge: BlowJudge) -> float:
    attacks, defences = (
        [(Score(face + bonus_of(each.modifiers), face), odds) for face, odds in chances(D20, edge_of(each.modifiers))]
        for each in (attack, defence)
    )
    return sum(odds * more for score, odds in attacks for against, more in defences if judge(score, against).won)


def _felled_in(hp: int, damage: int, chance: float, after_a_miss: float) -> list[float]:
    """For each round, the chance that the last hit comes in it."""
    needed = min(_MOST_HITS, -(-hp // damage)) if damage else _ROUNDS + 1
    standing, felled = {(0, chance): 1.0}, []
    for _ in range(_ROUNDS):
        after: defaultdict[tuple[int, float], float] = defaultdict(float)
        for (hits, to_hit), odds in standing.items():
            after[hits + 1, chance] += odds * to_hit
            after[hits, after_a_miss] += odds * (1 - to_hit)
        felled.append(after.pop((needed, chance), 0.0))
        standing = after
    return felled
