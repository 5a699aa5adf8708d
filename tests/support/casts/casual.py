from support.casts.ultimate import entrants

__all__ = ["entrants"]
