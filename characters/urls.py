from django.urls import include, path

from characters.views import _advancements, editor, roster
from rulebook.table import Shelf

urlpatterns = [
    path("characters/", roster.roster, name="roster"),
    path("characters/new-hero/", editor.create, {"shelf": Shelf.PARTY}, name="hero-new"),
    path("characters/new-foe/", editor.create, {"shelf": Shelf.BESTIARY}, name="foe-new"),
    path("characters/new-vehicle/", editor._create_vehicle, name="vehicle-new"),
    path("", include("characters.pasting.urls")),
    path("characters/<slug:key>/edit/", editor.edit, name="sheet-edit"),
    path("characters/<slug:key>/undo-advancement/", _advancements.undo, name="advancement-undo"),
    path("characters/<slug:key>/duplicate/", roster.duplicate, name="sheet-duplicate"),
    path("characters/<slug:key>/retire/", roster.retire, name="sheet-retire"),
    path("characters/<slug:key>/remove/", roster.remove, name="sheet-remove"),
]
