import gzip
from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.models import Campaign
from encounters.archive import container, importing, removal
from tests.encounters.archive.files import counts, imported, sealed
from tests.fixtures import archive_of


def test_a_cut_file_is_called_cut(refused, archive):
    text = gzip.decompress(archive)
    for cut in (archive[:5], archive[:400], archive[:-1], text[:-20], text[: text.rindex(b'{"record":"end"')]):
        assert "cut short" in refused(cut)


def test_an_altered_file_is_called_altered(refused, archive):
    assert "altered" in refused(gzip.compress(gzip.decompress(archive).replace(b'"by":"gm"', b'"by":"me"', 1)))
    assert "altered" in refused(gzip.decompress(archive).replace(b"\n", b"\r"))
    assert "altered" in refused(archive[:-8] + bytes([archive[-8] ^ 1]) + archive[-7:])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"Grolfnar: Viking (4)\n", "isn't a Boxcars campaign archive"),
        (b"\x89PNG\r\n\xff\xfe", "isn't a Boxcars campaign archive"),
        (b'{"format": 1}', "isn't a Boxcars campaign archive"),
        (b"SQLite format 3\0", "backup of a whole database"),
        (b"PK\x03\x04", "zip file"),
        (b'{"record": "boxcars-archive", "format": 3, "more": []}\nanything', "format 3, from a newer Boxcars"),
        (sealed([{"record": "boxcars-archive", "format": 1}]), "own record must come first"),
    ],
    ids=["empty", "a sheet", "a picture", "other JSON", "a backup", "a zip", "newer", "hollow"],
)
def test_another_kind_of_file_is_named(refused, content, cause):
    assert cause in refused(content)


def test_the_limits_are_on_the_unpacked_size(refused, archive, monkeypatch):
    assert "16 MB" in refused(gzip.compress(b" " * 17 * container.MEGABYTE, 1))
    monkeypatch.setattr(container, "MOST_BYTES", container.MEGABYTE)
    assert "limit is 1 MB" in refused(archive + gzip.compress((b" " * 999 + b"\n") * 1100))


def test_an_unpacked_archive_is_read_whatever_its_line_ends(gm, tmp_path, archive):
    text = b"\xef\xbb\xbf" + gzip.decompress(archive).replace(b"\n", b"\r\n") + b"\r\n"
    assert imported(text, gm, tmp_path).ready


def test_the_next_import_clears_what_a_killed_one_left_but_not_one_under_way(gm, tmp_path, archive):
    killed, under_way = (imported(archive, gm, tmp_path) for _ in range(2))
    long_ago = timezone.now() - removal.ABANDONED_AFTER - timedelta(seconds=1)
    Campaign.objects.filter(id=killed.id).update(ready=False, last_played=long_ago)
    Campaign.objects.filter(id=under_way.id).update(ready=False, last_played=timezone.now())
    new = imported(archive, gm, tmp_path)
    assert set(Campaign.objects.all()) == {under_way, new}


def test_an_import_is_hidden_until_the_end_and_ctrl_c_takes_it_back(gm, gm_client):
    def interrupt(share):
        if share > importing.REPLAYED:
            hidden = Campaign.objects.get(ready=False)
            assert hidden.entries.exists() and gm_client.get(hidden.get_absolute_url()).status_code == 404
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        importing.import_campaign(archive_of("risus"), gm, interrupt)
    assert not any(counts().values())
