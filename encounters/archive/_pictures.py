"""An archive's pictures and handouts as checked rows."""

from campaigns._pictures.reading import BadPicture, Crop, cropped
from campaigns._pictures.storing import as_row
from campaigns.models import Campaign
from campaigns.models._pictures import Handout, Picture
from encounters.archive.checks import Unfit, require
from encounters.archive.columns import copied
from encounters.archive.records import _HandoutRecord, _PictureRecord


class PictureRows:
    """Its methods raise Unfit."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._pictures: set[str] = set()
        self._is_shown: dict[str, bool] = {}  # by the handout's key

    def picture(self, record: _PictureRecord) -> Picture:
        require(record.key not in self._pictures, "a picture comes twice")
        try:
            picture = cropped(record.webp, Crop(*record.crop) if record.crop else None)
        except BadPicture as error:
            raise Unfit("a picture isn't a WebP as Boxcars stores them") from error
        require(picture.key == record.key, "a picture doesn't match its key")
        self._pictures.add(record.key)
        return as_row(self._campaign, picture)

    def handout(self, record: _HandoutRecord) -> Handout:
        require(record.key not in self._is_shown, "two handouts have the same key")
        self.require_known(record.picture)
        self._is_shown[record.key] = record.shown is not None
        return Handout(campaign=self._campaign, **copied(Handout, record))

    def require_known(self, key: str) -> None:
        require(not key or key in self._pictures, "it names a picture that isn't in the archive")

    def require_shown(self, key: str) -> None:
        require(not key or self._is_shown.get(key), "the handout that is up isn't among those shown")
