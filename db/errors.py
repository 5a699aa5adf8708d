from engine.core.errors import DuelbookError


class StorageError(DuelbookError):
    """The database could not be read or written."""


class Conflict(DuelbookError):
    """The record has changed since it was read."""


class Missing(DuelbookError):
    """There is no such record."""


class Damaged(StorageError):
    """The file is not a sound database. Nothing has been written to it."""
