"""Combat Proficiencies: ranks in weapons, armour and lightsabers, and d20 fights with distance."""
