from engine.core.entrants import Entrant


def entrants(rng, system, count):
    players = [Entrant(f"Player {number}", "party", hp=rng.choice([None, 12])) for number in range(1, count)]
    boss = Entrant("Boss", "enemies", start={"enemy": True, "turns": rng.randint(1, 9)})
    mobs = [Entrant(f"Mob {number}", "enemies", start={"trash": True}) for number in range(rng.randint(0, 2))]
    return [*players, boss, *mobs]
