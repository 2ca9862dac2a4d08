"""Picture files for tests."""

from io import BytesIO

from PIL import Image

RED, BLUE = (220, 30, 30), (30, 30, 220)


def halves(size=(80, 40), left=RED, right=BLUE):
    image = Image.new("RGB", size, left)
    image.paste(right, (size[0] // 2, 0, *size))
    return image


def saved(image, kind="PNG", name="picture.png", **options):
    image.save(file := BytesIO(), kind, **options)
    file.seek(0)
    file.name = name
    return file


def opened(content):
    return Image.open(BytesIO(content))


def is_near(colour, wanted, within=16):
    return all(abs(one - other) <= within for one, other in zip(colour, wanted, strict=False))
