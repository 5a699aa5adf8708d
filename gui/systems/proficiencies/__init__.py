"""The Combat Proficiencies sheet tab and distance display."""
