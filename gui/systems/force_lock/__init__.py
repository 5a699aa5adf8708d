"""Force Lock: its sheet tab, the editor for powers, and the range strip."""
