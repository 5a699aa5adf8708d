from engine.core.entrants import Entrant


def random_sheet(rng, rules):
    powers = rng.sample([*rules.powers, "Battle Meditation"], rng.choice([0, 3, 9]))
    return {
        "rank": rng.choice([*rules.ranks, "grand-master"]),
        "alignment": rng.choice(["light", "light", "grey", "dark"]),
        "mana": rng.choice([0, 1, 13, 20, 47]),
        "dsp": rng.randint(0, 10),
        "lsp": rng.randint(0, 20),
        "character-points": rng.choice([0, 50]),
        "willpower": rng.choice(["", "3D+2", "5D", "nonsense"]),
        "knowledge": rng.choice(["", "2D", "4D+1"]),
        "powers": powers,
        "skills": dict.fromkeys(powers[:2], "4D+1"),
    }


def entrants(rng, system, count):
    return [Entrant(f"Adept {number}", sheets={"mana": random_sheet(rng, system.rules)}) for number in range(count)]
