"""The file around the records: gzipped JSON, a record to a line, between a format number and a checksum."""

import codecs
import gzip
import hashlib
import re
import zlib
from collections.abc import Generator, Iterable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import msgspec

from encounters.archive.records import FORMAT, AnyRecord, BadArchive, Closing, Opening

MEGABYTE = 1024 * 1024
MOST_BYTES = 200 * MEGABYTE  # unpacked
MOST_RECORD_BYTES = 16 * MEGABYTE
SUFFIX = ".boxcars"

_NOT_OURS = "This isn't a Boxcars campaign archive. Choose a file that was made by Export."
_CUT = "The archive is cut short, as by a download that didn't finish. Copy or export it again."
_ALTERED = "The archive was altered or damaged after it was exported: its checksum doesn't match. Export it again."
_MISTAKEN_FOR = {
    b"SQLite format 3": "This is a backup of a whole database, not a campaign archive. Restore it as a backup instead.",
    b"PK\x03\x04": f"This is a zip file, not a campaign archive. If it holds a {SUFFIX} file, unpack it and use that.",
}
_NUL = re.compile(rb"(?<!\\)(?:\\\\)*\\u0000")
_RECORDS: msgspec.json.Decoder[AnyRecord] = msgspec.json.Decoder(AnyRecord)


@dataclass(frozen=True)
class Size:
    """Unpacked, in bytes."""

    total: int
    largest_record: int

    @property
    def is_importable(self) -> bool:
        return self.total <= MOST_BYTES and self.largest_record <= MOST_RECORD_BYTES


def write_records(file: BinaryIO, records: Iterable[AnyRecord]) -> Size:
    """The same records always make the same bytes: nothing says when or where they were written."""
    digest, largest = hashlib.sha256(), 0
    with gzip.GzipFile("", "wb", compresslevel=6, fileobj=file, mtime=0) as packed:
        packed.write(opening := _encoded(Opening("boxcars-archive", FORMAT)))
        digest.update(opening)
        for line in map(_encoded, records):
            packed.write(line)
            digest.update(line)
            largest = max(largest, len(line))
        packed.write(_encoded(Closing("end", digest.hexdigest())))
        return Size(packed.tell(), largest)


def verify(path: Path) -> int:
    """The number of records, once the file is known to be ours, whole, and of a format that we can read."""
    with closing(_lines(path)) as lines:
        _, last = next(lines, (0, b""))
        _check_opening(last)
        digest, count = hashlib.sha256(), -1
        for _, line in lines:
            digest.update(last + b"\n")
            last, count = line, count + 1
    try:
        end = msgspec.json.decode(last, type=Closing)
    except (ValueError, RecursionError) as error:
        raise BadArchive(_CUT) from error
    if end.sha256 != digest.hexdigest():
        raise BadArchive(_ALTERED)
    return count


def read_records(path: Path) -> Generator[tuple[int, AnyRecord], None, None]:
    """Those of a verified file, each with the number of its line."""
    with closing(_lines(path)) as lines:
        next(lines)
        waiting = next(lines)
        for following in lines:  # one behind, which leaves out the closing line
            yield waiting[0], _decoded(*waiting)
            waiting = following


def unreadable(line_number: int, cause: object) -> BadArchive:
    return BadArchive(f"Line {line_number} of the archive can't be used: {str(cause)[:300].rstrip('.')}.")


def too_large() -> BadArchive:
    return BadArchive(f"The archive is too large: the limit is {MOST_BYTES // MEGABYTE} MB, unpacked.")


def _encoded(record: object) -> bytes:
    return msgspec.json.encode(record) + b"\n"


def _decoded(number: int, line: bytes) -> AnyRecord:
    if rb"\u0000" in line and _NUL.search(line):
        raise unreadable(number, "it holds a NUL character")
    try:
        return _RECORDS.decode(line)
    except (ValueError, RecursionError) as error:
        raise unreadable(number, error) from error


def _check_opening(line: bytes) -> None:
    if line.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise BadArchive("This file is UTF-16 text, and an archive is UTF-8. Import the file as it was exported.")
    try:
        found = msgspec.json.decode(line, type=Opening).format
    except (ValueError, RecursionError) as error:
        if b'"boxcars-archive"' in line[:100]:
            raise BadArchive(_ALTERED) from error
        raise BadArchive(_NOT_OURS if line else "The file is empty.") from error
    if found > FORMAT:
        raise BadArchive(
            f"The archive is in format {found}, from a newer Boxcars. This one reads up to format {FORMAT}: upgrade it."
        )
    if found < 1:
        raise BadArchive(_NOT_OURS)


def _lines(path: Path) -> Generator[tuple[int, bytes], None, None]:
    """A file that was unpacked on its way is read too, whatever an editor has done to the ends of its lines."""
    with path.open("rb") as file:
        start = file.peek(16)
        for signature, advice in _MISTAKEN_FOR.items():
            if start.startswith(signature):
                raise BadArchive(advice)
        source = gzip.GzipFile(fileobj=file) if start.startswith(b"\x1f\x8b") else file
        total = number = 0
        try:
            while line := source.readline(MOST_RECORD_BYTES + 1):
                total, number = total + len(line), number + 1
                if total > MOST_BYTES:
                    raise too_large()
                if len(line) > MOST_RECORD_BYTES:
                    limit = f"it is too large, as the limit for one record is {MOST_RECORD_BYTES // MEGABYTE} MB"
                    raise unreadable(number, limit)
                if line := line.removeprefix(codecs.BOM_UTF8).strip():
                    yield number, line
        except EOFError as error:
            raise BadArchive(_CUT) from error
        except (gzip.BadGzipFile, zlib.error) as error:
            raise BadArchive(_ALTERED) from error
