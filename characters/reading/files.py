"""Turn a file's bytes into the text that someone could have pasted."""

from characters.reading._uploads import read_upload


def text_of(data: bytes) -> str:
    return read_upload(data).text
