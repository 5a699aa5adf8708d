"""The Anaxes sheet tab."""
