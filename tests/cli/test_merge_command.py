import pytest

from cli.main import main
from support.co_dms import DM, as_version_1


@pytest.mark.parametrize("as_sent", [bytes, as_version_1])
@pytest.mark.parametrize(
    ("flags", "verdict", "player"), [([], "took the file's", "moth"), (["--keep", "mine"], "kept ours", "wren")]
)
def test_a_conflict_is_reported_and_goes_to_the_file_unless_ours_is_kept(
    home, tmp_path, capsys, as_sent, flags, verdict, player
):
    a, b = DM(home), DM(tmp_path / "b")
    a.found()
    b.take(a.file())
    a.edit("Aria", player="wren")
    b.edit("Aria", player="moth")
    b.award("Aria", "LSP", 2)
    (path := tmp_path / "guild.duelbook").write_bytes(as_sent(b.file()))
    assert main(["import", str(path), *flags]) == 0
    assert (
        capsys.readouterr().err
        == f"duelbook: {path}: conflict in Aria, Player: 'wren' here, 'moth' in the file; {verdict}\n"
    )
    assert (a["Aria"].player, a.number("Aria", "mana", "lsp")) == (player, 32)
    for dm in (a, b):
        dm.book.close()
