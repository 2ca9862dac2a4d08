"""The examples' looks and pictures. `tests/art/` draws the files, which are named for a character or a fight."""

from django.conf import settings
from django.utils.text import slugify

from campaigns._pictures import handouts
from campaigns._pictures.emblems import family_name
from campaigns._pictures.reading import SQUARE, Crop, Encoded
from campaigns._pictures.storing import as_row
from campaigns.log import writing
from campaigns.models._pictures import Picture
from encounters.models import Fight

# Each one's look, and words to open its fight with.
STYLES = {
    "risus-classic": ("doodle", "The gates are shut. The sign says TOLL, and under it, in wetter paint, MORE TOLL."),
    "risus-serious": ("noir", "One window is lit. The snow by the door has been swept, as if for guests."),
    "risus-pulp": ("pulp", "The hatch bangs open on two miles of empty air. Somebody up here is laughing."),
    "risus-paladin": ("greenwood", "The water is up to the altar, and one candle is burning under it."),
    "drowned-bell": ("neon", "The ferry sits low tonight. Under your feet, with nobody near it, something rings once."),
}


def dress(fight: Fight) -> None:
    """The example whose ready fight this is. The files are as we store them, so nothing is decoded."""
    look, opening = STYLES[fight.campaign.example]
    pictures = _pictures(fight.campaign.example)
    keys = {name: picture.key for name, picture in pictures.items()}
    with writing(fight.campaign, "") as log:
        campaign = log.campaign
        Picture.objects.bulk_create(as_row(campaign, picture) for picture in pictures.values())
        campaign.look, campaign.cover = look, keys["cover"]
        campaign.save(update_fields=["look", "cover"])
        characters, fights = list(campaign.characters.only("name", "campaign")), list(campaign.fights.all())
        for character in characters:
            character.portrait = keys.get(slugify(family_name(character.name)), "")
        for each in fights:
            each.backdrop = keys.get(slugify(each.name), "")
        campaign.characters.bulk_update(characters, ["portrait"])
        campaign.fights.bulk_update(fights, ["backdrop"])
        handouts.prepare(log, fight.name, opening, keys[slugify(fight.name)])


def _pictures(example_id: str) -> dict[str, Encoded]:
    """A scene comes with a thumbnail, and a portrait is its own square."""
    folder = settings.ASSETS / "static" / "examples" / example_id
    found = {file.stem: file.read_bytes() for file in folder.glob("*.webp")}
    return {
        name: Encoded(whole, small)
        if (small := found.get(f"{name}.small"))
        else Encoded(whole, whole, Crop(0, 0, SQUARE))
        for name, whole in found.items()
        if not name.endswith(".small")
    }
