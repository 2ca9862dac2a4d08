"""Windows won't replace or delete a file that is open. Here Linux is made as strict."""

import errno
import os
from pathlib import Path

import pytest

from encounters.archive import jobs, views
from encounters.archive.jobs import Job, Phase, State
from encounters.archive.records import BadArchive
from tests.encounters.archive.files import first, records_in, sealed
from tests.fixtures import archive_of


@pytest.fixture(autouse=True)
def open_files_are_locked(settings, tmp_path, monkeypatch):
    settings.DATA_FOLDER = tmp_path
    opened, real_open, real_replace, real_unlink = [], Path.open, Path.replace, Path.unlink

    def open_(path, *arguments, **options):
        opened.append(real_open(path, *arguments, **options))
        return opened[-1]

    def unlocked(path):
        if any(file.name == os.fspath(path) and not file.closed for file in opened):
            raise PermissionError(errno.EACCES, "The file is being used by another process")
        return path

    monkeypatch.setattr(Path, "open", open_)
    monkeypatch.setattr(Path, "replace", lambda path, target: real_replace(unlocked(path), unlocked(target)))
    monkeypatch.setattr(Path, "unlink", lambda path, **options: real_unlink(unlocked(path), **options))


def test_a_transfer_goes_on_while_a_page_reads_its_progress(monkeypatch):
    monkeypatch.setattr(jobs, "REPORT_SECONDS", -1)
    job, seen = Job.new("export"), []

    def work(report):
        report(0.5)
        seen.append(job.state)
        return State(Phase.DONE)

    with (job.folder / "state.json").open("rb"):
        job.start(work)
    assert [*seen, job.state] == [State(percent=50), State(Phase.DONE)]


def test_progress_that_is_half_written_is_passed_over():
    job = Job.new("export")
    (job.folder / "state.json").write_bytes(b'{"percent":40}\n{"percent":4')
    assert job.state == State(percent=40)
    job.start(lambda report: State(Phase.DONE))
    assert job.state == State(Phase.DONE)


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda records: records[0].update(format=99), "newer Boxcars"),
        (lambda records: records.remove(first(records, "campaign")), "must come first"),
        (lambda records: first(records, "character").update(wings=2), "unknown field"),
        (lambda records: records.insert(2, first(records, "campaign")), "only one campaign"),
    ],
)
def test_a_refused_archive_is_closed_so_that_its_reason_is_told(gm, spoil, reason):
    records = records_in(archive_of("risus").read_bytes())
    spoil(records)
    job = Job.new("import")
    job.archive.write_bytes(sealed(records))
    with pytest.raises(BadArchive, match=reason):
        views._import(job, gm, lambda share: None)
    assert not job.archive.exists()
