"""Read an xlsx workbook as tab-separated text, one table after another."""

from characters.reading._worksheets import read_worksheets


def workbook_as_text(data: bytes) -> str:
    return "".join(sheet.text for sheet in read_worksheets(data))
