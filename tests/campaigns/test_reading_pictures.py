import struct
import zlib
from io import BytesIO
from random import Random

import pillow_heif
import pytest
from PIL import ExifTags, Image, ImageCms, ImageFile, PngImagePlugin

from campaigns._pictures.emblems import face, initials
from campaigns._pictures.reading import MOST_BYTES, BadPicture, Crop, cropped, read_picture
from tests.pictures import BLUE, RED, halves, is_near, opened, saved

pillow_heif.register_heif_opener()
KINDS = ["JPEG", "PNG", "WEBP", "GIF", "HEIF"]


def png_claiming(width, height):
    content = saved(halves()).read()
    header = b"IHDR" + struct.pack(">II", width, height) + content[24:29]
    return content[:12] + header + struct.pack(">I", zlib.crc32(header)) + content[33:]


@pytest.mark.parametrize("kind", KINDS)
def test_each_format_is_read_whatever_the_file_is_called(kind):
    image = opened(read_picture(saved(halves(), kind, "picture.txt")).whole)
    assert (image.format, image.size) == ("WEBP", (80, 40))
    assert is_near(image.getpixel((10, 20)), RED) and is_near(image.getpixel((70, 20)), BLUE)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF"])
def test_a_phone_held_upright_gives_an_upright_picture_with_no_metadata(kind):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Make] = 6, "SECRET camera"
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSMapDatum] = "SECRET place"
    (text := PngImagePlugin.PngInfo()).add_text("Comment", "SECRET text")
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    notes = {"exif": exif.tobytes(), "xmp": b"<x>SECRET</x>", "comment": b"SECRET", "icc_profile": profile}
    picture = read_picture(saved(halves(), kind, pnginfo=text, **notes), is_portrait=True)
    image = opened(picture.whole)
    assert image.size == (40, 80)
    assert is_near(image.getpixel((20, 10)), RED) and is_near(image.getpixel((20, 70)), BLUE)
    for content in (picture.whole, picture.small):
        assert b"SECRET" not in content and not opened(content).info.keys() & {"exif", "xmp", "icc_profile"}


@pytest.mark.parametrize(
    ("image", "kind", "colour"),
    [
        (Image.new("CMYK", (8, 8), (0, 255, 255, 0)), "JPEG", (255, 0, 0)),
        (Image.new("I;16", (8, 8), 32_896), "PNG", (128, 128, 128)),
        (Image.new("1", (8, 8), 1), "PNG", (255, 255, 255)),
        (Image.new("LA", (8, 8), (50, 100)), "PNG", (50, 50, 50, 100)),
        (Image.new("RGBA", (1, 1), (*RED, 100)), "PNG", (*RED, 100)),
    ],
)
def test_colours_and_transparency_survive(image, kind, colour):
    pixel = opened(read_picture(saved(image, kind)).whole).getpixel((0, 0))
    assert len(pixel) == len(colour) and is_near(pixel, colour)


def test_an_animation_gives_its_first_frame():
    file = saved(Image.new("RGB", (8, 8), RED), "GIF", save_all=True, append_images=[Image.new("RGB", (8, 8), BLUE)])
    image = opened(read_picture(file).whole)
    assert not image.is_animated and is_near(image.getpixel((0, 0)), RED)


def test_a_large_picture_is_scaled_down_and_has_a_thumbnail():
    picture = read_picture(saved(halves((5120, 200)), "JPEG"))
    assert (opened(picture.whole).size, opened(picture.small).size) == ((2560, 100), (720, 28))


def test_a_crop_is_kept_inside_the_picture_and_changes_the_key():
    first = read_picture(saved(halves()), is_portrait=True)
    second = cropped(first.whole, Crop(500, -3, 30))
    assert (first.crop, second.crop) == ((20, 0, 40), (50, 0, 30))
    assert first.key != second.key and is_near(opened(second.small).getpixel((1, 1)), BLUE)


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "empty"),
        (b'<?xml version="1.0"?><svg xmlns="http://www.w3.org/2000/svg"/>', "An SVG"),
        (b"%PDF-1.7", "a PDF"),
        (saved(halves(), "BMP").read(), "Use a JPEG"),
        (saved(halves(), "TIFF").read(), "Use a JPEG"),
        (png_claiming(10_000, 5_001), "50 megapixels"),
        (png_claiming(60_000, 60_000), "50 megapixels"),
        (png_claiming(1, 40_000_000), "pixels long"),
        (b"GIF89a\xff\xff\xff\xff" + saved(halves(), "GIF").read()[10:], "50 megapixels"),
        (saved(halves()).read().ljust(MOST_BYTES + 1), "20 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
def test_anything_else_is_refused_before_it_is_unpacked(content, reason, monkeypatch):
    monkeypatch.setattr(ImageFile.ImageFile, "load_prepare", lambda image: pytest.fail("It was unpacked."))
    with pytest.raises(BadPicture, match=reason):
        read_picture(BytesIO(content))


@pytest.mark.parametrize("kind", KINDS)
def test_a_file_that_is_cut_short_is_refused(kind):
    content = saved(Image.frombytes("RGB", (64, 64), Random(1).randbytes(64 * 64 * 3)), kind).read()
    for length in (20, len(content) // 2):
        with pytest.raises(BadPicture, match="damaged or cut short"):
            read_picture(BytesIO(content[:length]))


@pytest.mark.parametrize(
    ("name", "letters"),
    [
        ("Cave Troll", "CT"),
        ("The Winch", "W"),
        ("Goblin 12", "G12"),
        ("Dr. élodie “Doc” Voss (retired)", "ÉV"),
        ("Brannoc, Lord of Ash", "B"),
        ("陳 大文", "陳"),
        ("🐉", "🐉"),
        ("<>!", "?"),
    ],
)
def test_an_emblem_bears_initials(name, letters):
    assert initials(name) == letters


def test_foes_of_one_name_wear_the_same_colours():
    assert face("Goblin 2").replace("G2", "G") == face("Goblin") != face("Ghoul")
