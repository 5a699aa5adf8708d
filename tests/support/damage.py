"""Damage to a closed database."""

from db.files import FILE_NAME


def flip(home, place, bit=0):
    data = bytearray((home / FILE_NAME).read_bytes())
    data[place] ^= 1 << bit
    (home / FILE_NAME).write_bytes(data)


def flip_in(home, text):
    """The last byte of `text`, wherever it stands: free space may hold stale copies."""
    data = (home / FILE_NAME).read_bytes()
    assert text in data
    (home / FILE_NAME).write_bytes(data.replace(text, text[:-1] + bytes([text[-1] ^ 1])))
