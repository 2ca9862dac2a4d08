import json

import pytest

from boxcars.cli import main
from rulebook.games import GAMES


def read(tmp_path, capsys, data, game="risus"):
    (tmp_path / "rules.txt").write_bytes(data)
    assert main(["read-rules", "--game", game, str(tmp_path / "rules.txt")]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r")])
def test_each_line_gets_its_meaning_or_its_error(tmp_path, capsys, encoding, line_end):
    lines = ["If “uphill”, −1 die.", "", "Rerol 1s.", "When the foe wins,\u2028if you pumped, deal +1 damage.", ""]
    answers = read(tmp_path, capsys, line_end.join(lines).encode(encoding))
    assert [answer["reads"] for answer in answers] == [True, False, False, True]
    assert "“uphill” is ticked" in answers[0]["meaning"] and "Did you mean “reroll”?" in answers[2]["error"]


def test_feng_shui_reads_its_own_words(tmp_path, capsys):
    lines = b"When the foe goes down, all enemies take a Smackdown of 12.\n+1 die.\nTake 5 damage."
    reads, risus, damage = read(tmp_path, capsys, lines, "feng-shui")
    assert reads["reads"] and "12 wounds" in reads["meaning"]
    assert not (risus["reads"] or damage["reads"]) and "say wounds" in damage["error"]


def test_an_empty_file_has_no_lines(tmp_path, capsys):
    assert read(tmp_path, capsys, b"") == []


def test_a_game_without_words_reads_nothing(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(type(GAMES["feng-shui"]), "language", None)
    [answer] = read(tmp_path, capsys, b"+1 Speed.", "feng-shui")
    assert not answer["reads"] and "has no rules in plain words" in answer["error"]


def test_a_file_that_cannot_be_opened_fails(tmp_path, capsys):
    assert main(["read-rules", "--game", "risus", str(tmp_path / "gone.txt")]) == 1
    assert "gone.txt can't be read" in capsys.readouterr().err
