"""An uploaded file as a picture of our own making: upright, in sRGB, of a modest size, and with nothing but pixels.

Pillow is imported on first use, so a table without pictures doesn't pay for it in memory or at start-up.
"""

import hashlib
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from io import SEEK_END, BytesIO
from threading import Lock
from typing import IO, TYPE_CHECKING, NamedTuple

from campaigns.keys import KEY_LENGTH

if TYPE_CHECKING:
    from PIL.Image import Image

MEGABYTE = 1024 * 1024
MOST_BYTES = 20 * MEGABYTE
MOST_PIXELS = 50_000_000
LONGEST_SIDE = 32_768  # each row and column costs memory of its own
WHOLE, WHOLE_PORTRAIT, THUMBNAIL, SQUARE = 2560, 1600, 720, 480  # the longest sides that are kept
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "HEIF")

TOO_LARGE = f"A picture can be at most {MOST_BYTES // MEGABYTE} MB. Save a smaller copy, and use that."
_TOO_MANY_PIXELS = f"A picture can be at most {MOST_PIXELS // 10**6} megapixels. Save a smaller copy, and use that."
_ACCEPTED = "Use a JPEG, PNG, WebP, GIF or HEIC picture."
_DAMAGED = "That picture is damaged or cut short. Save or download it again."
# What an unreadable file is, by a mark among its first bytes.
_MARKS = {
    b"<svg": f"An SVG can hold scripts, so it isn't accepted. {_ACCEPTED}",
    b"%PDF-": f"That is a PDF. Take a screenshot of the part that you want. {_ACCEPTED}",
    b"<html": f"That is a web page, not the picture on it. {_ACCEPTED}",
    **dict.fromkeys((b"\xff\xd8\xff", b"\x89PNG", b"WEBPVP8", b"GIF87a", b"GIF89a", b"ftyphei"), _DAMAGED),
}
_one_at_a_time = Lock()  # the largest picture takes hundreds of megabytes to unpack


class BadPicture(Exception):
    """Why a picture is refused, in a GM's words."""


class Crop(NamedTuple):
    left: int
    top: int
    side: int


@dataclass(frozen=True)
class Encoded:
    """Both sizes are WebP."""

    whole: bytes
    small: bytes
    crop: Crop | None = None

    @property
    def key(self) -> str:
        return hashlib.sha256(self.whole + repr(tuple(self.crop or ())).encode()).hexdigest()[:KEY_LENGTH]


def read_picture(file: IO[bytes], is_portrait: bool = False) -> Encoded:
    """Of an animation, the first frame. Raises BadPicture."""
    size = file.seek(0, SEEK_END)
    if not 0 < size <= MOST_BYTES:
        raise BadPicture(TOO_LARGE if size else "That file is empty.")
    with _opened(file, FORMATS) as image:
        plain = _plain(image, WHOLE_PORTRAIT if is_portrait else WHOLE)
        return _with_small(_webp(plain), plain, _likely_face(plain) if is_portrait else None)


def cropped(whole: bytes, crop: Crop | None) -> Encoded:
    """A picture that was read before, with another square. An archive's come through here too, so it is checked."""
    with _opened(BytesIO(whole), ("WEBP",)) as image:
        has_more = getattr(image, "is_animated", False) or image.info.keys() & {"exif", "xmp", "icc_profile"}
        if has_more or max(image.size) > WHOLE:
            raise BadPicture("That picture isn't as Boxcars stores them.")
        return _with_small(whole, image, crop and _within(crop, *image.size))


@contextmanager
def _opened(file: IO[bytes], formats: tuple[str, ...]) -> Iterator["Image"]:
    """Opening reads only the header, so what is refused here has cost next to nothing."""
    from PIL import Image, UnidentifiedImageError

    _set_up_pillow()
    file.seek(0)
    start = file.read(1024)
    try:
        with Image.open(file, formats=formats) as image:
            if max(image.size) > LONGEST_SIDE:
                raise BadPicture(f"A picture can be at most {LONGEST_SIDE:,} pixels long. Crop it, and use that.")
            with _one_at_a_time:
                yield image
    except BadPicture:
        raise
    except Image.DecompressionBombError as error:
        raise BadPicture(_TOO_MANY_PIXELS) from error
    except UnidentifiedImageError as error:
        unknown = f"That file isn't a picture that Boxcars reads. {_ACCEPTED}"
        raise BadPicture(next((advice for mark, advice in _MARKS.items() if mark in start), unknown)) from error
    except Exception as error:  # the decoders raise nearly every kind
        raise BadPicture(_DAMAGED) from error


@cache
def _set_up_pillow() -> None:
    from PIL import Image
    from pillow_heif import register_heif_opener

    register_heif_opener(depth_images=False, aux_images=False)
    # Pillow refuses at twice its limit, and checks wherever a decoder is about to take memory.
    Image.MAX_IMAGE_PIXELS = MOST_PIXELS // 2
    warnings.simplefilter("ignore", Image.DecompressionBombWarning)


def _plain(image: "Image", longest: int) -> "Image":
    from PIL import ImageCms, ImageOps

    profile, mode = image.info.get("icc_profile"), "RGBA" if image.has_transparency_data else "RGB"
    if (shrink := max(image.size) // longest) > 1:  # a JPEG can be unpacked smaller, in a fraction of the memory
        image.draft(None, (max(image.width // shrink, 1), max(image.height // shrink, 1)))
    if image.mode.startswith("I"):  # sixteen bits of grey, which converting would clip to white
        image = image.convert("I").point(lambda grey: grey / 257).convert("L")
    elif image.mode in ("1", "P") or "transparency" in image.info:  # these can't be scaled smoothly
        image = image.convert(mode)
    image.thumbnail((longest, longest), reducing_gap=1.5)
    image.load()
    with suppress(Exception):  # a camera's broken notes are no reason to refuse its picture
        ImageOps.exif_transpose(image, in_place=True)
    if profile:
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, BytesIO(profile), srgb, outputMode=mode) or image
    image = image.convert(mode)
    image.info = {}
    return image


def _with_small(whole: bytes, image: "Image", crop: Crop | None) -> Encoded:
    small = image.crop((crop.left, crop.top, crop.left + crop.side, crop.top + crop.side)) if crop else image.copy()
    small.thumbnail((SQUARE, SQUARE) if crop else (THUMBNAIL, THUMBNAIL))
    return Encoded(whole, _webp(small), crop)


def _likely_face(image: "Image") -> Crop:
    """In a tall picture, a head is near the top."""
    side = min(image.size)
    return Crop((image.width - side) // 2, (image.height - side) // 6, side)


def _within(crop: Crop, width: int, height: int) -> Crop:
    side = max(1, min(crop.side, width, height))
    return Crop(max(0, min(crop.left, width - side)), max(0, min(crop.top, height - side)), side)


def _webp(image: "Image") -> bytes:
    image.save(written := BytesIO(), "WEBP", quality=84, method=2)
    return written.getvalue()
