"""The picker, which is a form's field for a picture. It uploads at once, and the form then posts only a key."""

from dataclasses import dataclass
from functools import cached_property

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.crypto import constant_time_compare, salted_hmac
from django.views.decorators.http import require_POST

from campaigns._pictures.reading import MOST_BYTES, TOO_LARGE, BadPicture, Crop, read_picture
from campaigns._pictures.storing import store
from campaigns.access import at_table
from campaigns.audience import Audience
from campaigns.keys import key_or_blank
from campaigns.log import writing
from encounters._pictures_seen import pictures_for
from encounters.views.replies import REFUSED

GONE = "That picture is no longer here. Choose it again."


@dataclass(frozen=True)
class Picker:
    """`key` must be one that the audience may see whole."""

    audience: Audience
    key: str = ""
    is_portrait: bool = False
    error: str = ""

    most_bytes = MOST_BYTES
    too_large = TOO_LARGE

    @property
    def proof(self) -> str:
        return "" if self.audience.is_gm or not self.key else _proof(self.audience, self.key)

    @property
    def address(self) -> str:
        address = pictures_for(self.audience).address(self.key, whole=True)
        return f"{address}&proof={self.proof}" if self.proof else address

    @cached_property
    def crop(self) -> Crop | None:
        stored = self.audience.campaign.pictures.filter(key=self.key).values_list("crop", flat=True).first()
        return Crop(*stored) if stored else None


def is_theirs(audience: Audience, key: str, proof: str) -> bool:
    """A player's upload is nobody's portrait until they save, so they carry a proof that it was given to them."""
    return audience.is_gm or (audience.seat is not None and constant_time_compare(proof, _proof(audience, key)))


def posted_key(request: HttpRequest, audience: Audience) -> str:
    """Blank for none. Raises BadPicture."""
    key = request.POST.get("picture", "")
    if key and not (key_or_blank(key) and is_theirs(audience, key, request.POST.get("proof", ""))):
        raise BadPicture(GONE)
    return key


@require_POST
@at_table
def upload(request: HttpRequest, audience: Audience) -> HttpResponse:
    """Answers with the picker. After a refusal it holds the picture that it held before."""
    is_portrait = "portrait" in request.GET
    if not (audience.is_gm or (is_portrait and audience.heroes and audience.campaign.players_roll)):
        raise PermissionDenied("Only the GM can.")
    key, error = "", ""
    file = request.FILES.get("file")
    try:
        if file and file.file:
            picture = read_picture(file.file, is_portrait)
            with writing(audience.campaign, audience.name) as log:
                key = store(log.campaign, picture)
        elif "clear" not in request.POST:
            raise BadPicture("That file is empty.")
    except BadPicture as refusal:
        earlier = key_or_blank(request.POST.get("picture"))
        key, error = earlier if is_theirs(audience, earlier, request.POST.get("proof", "")) else "", str(refusal)
    context = {"picker": Picker(audience, key, is_portrait, error), "audience": audience, "is_reply": True}
    return render(request, "pictures/picker.html", context, status=REFUSED if error else 200)


def _proof(audience: Audience, key: str) -> str:
    seat = audience.seat.token if audience.seat else ""
    return salted_hmac("picture", f"{seat} {key}", algorithm="sha256").hexdigest()[:32]
