import tempfile

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import Error, transaction
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from boxcars.outages import Outage, outage_behind
from campaigns.access import public
from campaigns.keys import new_key
from campaigns.models import Campaign

_ROOM_BYTES = 1024 * 1024  # more than a change and its journal need


@public
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        Campaign.objects.exists()
        with transaction.atomic():  # only a commit shows that the database can be written
            Session.objects.create(session_key=new_key(), expire_date=timezone.now()).delete()
        with tempfile.TemporaryFile(dir=settings.DATA_FOLDER) as file:
            file.write(bytes(_ROOM_BYTES))
    except Error as error:
        title, _ = (outage_behind(error) or Outage.AWAY).value
        return _unwell(title)
    except OSError as error:
        return _unwell(f"The data folder can't be written: {error.strerror}")
    return HttpResponse("ok\n", content_type="text/plain")


def _unwell(cause: str) -> HttpResponse:
    return HttpResponse(f"{cause}.\n", status=503, content_type="text/plain")
