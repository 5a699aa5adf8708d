"""The players' actions. A buff only ever adds, so a late one works its deed out again and pays the difference."""

from msgspec.structs import replace

from engine.core.effects import use_effects
from engine.core.modifiers import Modifier, bonus_of
from engine.core.options import Action
from engine.core.requests import Check, Gather, Roll, Step, roll
from engine.core.state import Effect
from engine.core.words import counted
from engine.intensity.harm import ANY_ROLL, add_shield, strike
from engine.intensity.rules import IntensityRules
from engine.intensity.state import BUFFS, MASS_COOLDOWN, REGENERATION, STANCES, Deed, IntensityScene

SECOND_DIE = "rewind"


def act(scene: IntensityScene, rules: IntensityRules, action: Action) -> Step[None]:
    row, actor = rules.actions[action.do], action.actor
    deed = Deed(actor, action.do, action.targets)
    if row.rolls:
        deed = yield from _roll_deed(scene, rules, deed)
    scene.set(deeds=(*scene.state.deeds, deed))
    if row.rolls:
        _pay(scene, rules, len(scene.state.deeds) - 1, first=True)
    if row.mass:
        scene.add_effect(actor, MASS_COOLDOWN, quiet=True)
    if row.stance != "none":
        _take_stance(scene, actor, STANCES[row.stance])
    if row.buff != "none":
        yield from give_buff(scene, rules, row.buff, action.targets)


def give_buff(scene: IntensityScene, rules: IntensityRules, buff: str, names: tuple[str, ...]) -> Step[None]:
    rerolls = []
    for name in names:
        if scene[name].effect(buff) or any(buff in deed.buffs for deed in scene.state.deeds_of(name)):
            scene.say("warning", f"{name} already has {BUFFS[buff].label} this turn, and it does not stack", name)
        elif (index := _last_rolled(scene, rules, name, buff)) is None:
            scene.add_effect(name, BUFFS[buff])
        elif buff == "rewind":
            rerolls.append(index)
        else:
            _buff_late(scene, rules, index, buff)
    if rerolls:
        deeds = [scene.state.deeds[index] for index in rerolls]
        scores = yield Gather(tuple(Roll(_second_die(rules, deed)) for deed in deeds))
        for index, deed, score in zip(rerolls, deeds, scores, strict=True):
            kept = replace(deed, natural=max(deed.natural, score.natural), buffs=(*deed.buffs, buff))
            _put(scene, index, kept)
            yield Roll(_worked_out(rules, kept))
            _pay(scene, rules, index)


def settle_granted_buffs(scene: IntensityScene, rules: IntensityRules) -> None:
    """What the DM grants after the roll counts as a player's late buff does. A Rewind waits for the next roll."""
    for player in scene.state.players:
        for buff in ("infuse", "double"):
            index = _last_rolled(scene, rules, player.name, buff) if player.effect(buff) else None
            if index is not None and buff not in scene.state.deeds[index].buffs:
                scene.clear_effect(player.name, buff, quiet=True)
                _buff_late(scene, rules, index, buff)


def regeneration(amount: int, heals_left: int) -> Effect:
    ends = f"{counted(heals_left, 'more heal')}, as player turns end"
    return Effect(id=REGENERATION, label=f"Regeneration {amount}", amount=amount, turns=heals_left, ends=ends)


def _take_stance(scene: IntensityScene, name: str, stance: Effect) -> None:
    if stance.id == "cover" and (ready := scene[name].effect("cover")):
        stance = replace(stance, amount=ready.amount + 1, ends="once for each Cover, until the DM turn ends")
    scene.add_effect(name, stance)


def _fits(rules: IntensityRules, deed: Deed, buff: str) -> bool:
    row = rules.actions[deed.do]
    return {"infuse": row.rolls, "rewind": row.rolls, "double": row.attacks}.get(buff, False)


def _last_rolled(scene: IntensityScene, rules: IntensityRules, name: str, buff: str) -> int | None:
    fitting = [i for i, deed in enumerate(scene.state.deeds) if deed.actor == name and _fits(rules, deed, buff)]
    return fitting[-1] if fitting else None


def _roll_deed(scene: IntensityScene, rules: IntensityRules, deed: Deed) -> Step[Deed]:
    row, name = rules.actions[deed.do], deed.actor
    buffs = tuple(effect.id for effect in scene[name].effects if _fits(rules, deed, effect.id))
    for buff in buffs:
        scene.clear_effect(name, buff, quiet=True)
    deed = replace(deed, level=scene.state.dice_level(enemy=False), buffs=buffs)
    modifiers = use_effects(scene, name, "attack" if row.attacks else ANY_ROLL)
    # With a buff the total depends on the die, so the die is thrown bare and the sum follows.
    dice, whole = rules.dice(deed.level, row.die), not buffs
    check = Check(name, "attack" if row.attacks else row.effect, dice, modifiers, row.halved and whole, row.attacks)
    if whole:
        score = yield from roll(check)
        natural = score.natural
    else:
        seconds = [Roll(_second_die(rules, deed))] if "rewind" in buffs else []
        score, *others = yield Gather((Roll(replace(check, tallied=False)), *seconds))
        natural = max(each.natural for each in (score, *others))
    ruled = score.ruling + (score.total - check.score(score.natural + score.ruling).total) * (2 if check.halved else 1)
    deed = replace(deed, natural=natural, bonus=bonus_of(modifiers) + ruled)
    if not whole:
        yield Roll(_worked_out(rules, deed))
    return deed


def _second_die(rules: IntensityRules, deed: Deed) -> Check:
    return Check(deed.actor, SECOND_DIE, rules.dice(deed.level, rules.actions[deed.do].die), tallied=False)


def _worked_out(rules: IntensityRules, deed: Deed) -> Check:
    """The deed's settled die with everything that counts on it."""
    row = rules.actions[deed.do]
    modifiers = [Modifier("effects", deed.bonus)]
    if "infuse" in deed.buffs:
        modifiers.append(Modifier("Infuse", deed.natural * rules.infuse_percent // 100))
        if row.attacks:
            modifiers.append(Modifier(f"Infuse at intensity {deed.level}", rules.infuse_per_level * deed.level))
    if "double" in deed.buffs:
        modifiers.append(Modifier("Double damage", deed.natural + bonus_of(modifiers)))
    dice = rules.dice(deed.level, row.die)
    return Check(deed.actor, "result", dice, tuple(modifiers), row.halved, row.attacks, deed.natural)


def _put(scene: IntensityScene, index: int, deed: Deed) -> None:
    deeds = scene.state.deeds
    scene.set(deeds=(*deeds[:index], deed, *deeds[index + 1 :]))


def _buff_late(scene: IntensityScene, rules: IntensityRules, index: int, buff: str) -> None:
    deed = scene.state.deeds[index]
    _put(scene, index, replace(deed, buffs=(*deed.buffs, buff)))
    worth = _worth(rules, scene.state.deeds[index])
    what = f"{deed.actor}'s {rules.actions[deed.do].label}"
    scene.say("info", f"{BUFFS[buff].label} raises {what} from {deed.worth} to {worth}", deed.actor)
    _pay(scene, rules, index)


def _worth(rules: IntensityRules, deed: Deed) -> int:
    return max(0, _worked_out(rules, deed).score(deed.natural).total)


def _pay(scene: IntensityScene, rules: IntensityRules, index: int, *, first: bool = False) -> None:
    """Give the deed's targets whatever it is worth beyond what they have had."""
    deed = scene.state.deeds[index]
    row, worth = rules.actions[deed.do], _worth(rules, deed)
    owed = worth - deed.worth
    _put(scene, index, replace(deed, worth=worth))
    cause = "" if first and row.attacks else f"{deed.actor}'s {row.label}"
    for name in deed.targets if owed or first else ():
        if row.attacks:
            strike(scene, deed.actor, name, owed, cause)
        elif row.effect == "shield":
            add_shield(scene, name, owed, cause)
        else:
            scene.heal(name, owed, cause)
        if row.effect == "regenerate" and rules.regeneration_heals > 1:
            replaced = any(
                name in later.targets and rules.actions[later.do].effect == "regenerate"
                for later in scene.state.deeds[index + 1 :]
            )
            if first or (scene[name].effect(REGENERATION) and not replaced):
                scene.add_effect(name, regeneration(worth, rules.regeneration_heals - 1))
