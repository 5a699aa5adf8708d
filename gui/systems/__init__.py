"""Each system's own screens. Shared code reaches them through `gui.registry` alone."""
