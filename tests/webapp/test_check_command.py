import pytest

from webapp.cli import main


@pytest.mark.parametrize(
    ("deck", "status", "said"),
    [("ABC\nADE\nAFG\nBDF\nCDG\nCEF", 0, "B, E, G"), ("a,b,c\na,b,d", 1, "faults"), ("", 2, "")],
)
def test_the_exit_status_gives_the_verdict(tmp_path, capsys, deck, status, said):
    path = tmp_path / "deck.txt"
    path.write_text(deck)
    assert main(["check", str(path)]) == status
    assert said in capsys.readouterr().out
