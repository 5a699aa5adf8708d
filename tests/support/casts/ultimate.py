from engine.core.entrants import Entrant


def entrants(rng, system, count):
    return [Entrant("Aria"), Entrant("Bren")]
