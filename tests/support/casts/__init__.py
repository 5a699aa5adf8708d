"""One module a system: `entrants(rng, system, count)` draws fighters from all of its content."""
