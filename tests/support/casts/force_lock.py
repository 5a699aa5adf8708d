from engine.core.entrants import Entrant


def sheet(rng, rules):
    powers = [*rules.powers, "no-such-power"]
    return {"powers": rng.sample(powers, rng.randint(0, 5)), "injury": rng.choice([0, 0, 30, 85])}


def entrants(rng, system, count):
    return [
        Entrant(f"Fighter {number}", f"Side {number % 3}", {"force-lock": sheet(rng, system.rules)})
        for number in range(count)
    ]
