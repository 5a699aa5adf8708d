import pytest

from engine.core.errors import Invalid
from exchange.chat.following import LogFollower


@pytest.fixture
def log(tmp_path):
    (path := tmp_path / "chat.log").write_bytes(b"old line\n")
    return path


def append(path, data):
    with path.open("ab") as file:
        file.write(data)


@pytest.mark.parametrize(("encoding", "mark"), [("utf-8", b""), ("utf-8", b"\xef\xbb\xbf"), ("utf-16-le", b"\xff\xfe")])
def test_only_new_whole_lines_come_however_the_writes_are_cut(log, encoding, mark):
    log.write_bytes(mark + "old line\r\n".encode(encoding))
    follower, text, got = LogFollower(log), "Ярослана выбрасывает 15 (1-20)\r\n(★Osric) Random! 13\r\n", []
    for byte in text.encode(encoding):
        append(log, bytes([byte]))
        got.append(follower.new_lines())
    assert list(filter(None, got)) == text.splitlines(keepends=True)


def test_a_rotated_log_loses_and_repeats_nothing(log):
    follower = LogFollower(log)
    append(log, b"last of the old\n")
    log.rename(log.with_suffix(".1"))
    with pytest.raises(Invalid, match=r"chat\.log cannot be read"):
        follower.new_lines()
    log.write_bytes(b"first of the new\n")
    assert (follower.new_lines(), follower.new_lines()) == ("last of the old\nfirst of the new\n", "")


@pytest.mark.parametrize("anew", [b"new\n", b"a longer line than the old one\n"])
def test_a_log_that_is_written_anew_is_read_from_its_start(log, anew):
    follower = LogFollower(log)
    log.write_bytes(anew)
    assert follower.new_lines() == anew.decode()


def test_a_log_may_appear_later(tmp_path):
    follower = LogFollower(tmp_path / "later.log")
    follower.path.write_bytes(b"first\n")
    assert follower.new_lines() == "first\n"


def test_a_dated_log_goes_on_in_the_next_days_file(tmp_path):
    first, second, third = (tmp_path / f"Network_27000_202603{day}.log" for day in (13, 14, 15))
    for each in (first, second, tmp_path / "Other_20260320.log"):
        each.write_bytes(b"old line\n")
    follower = LogFollower(first)
    append(second, b"before midnight\n")
    third.write_bytes(b"after it\n")
    assert [follower.new_lines() for _ in range(3)] == ["before midnight\n", "after it\n", ""]
    third.unlink()
    with pytest.raises(Invalid, match="20260315"):
        follower.new_lines()


def test_what_the_file_holds_already_need_not_be_text(tmp_path):
    (path := tmp_path / "chat.log").write_bytes(b"\x81\x00\x8d\n")
    follower = LogFollower(path)
    with path.open("ab") as file:
        file.write(b"Aria rolls 3 (1-20)\n")
    assert follower.new_lines() == "Aria rolls 3 (1-20)\n"
