from django.urls import path

from encounters._rule_editor import editing, listing, sets

urlpatterns = [
    path("", listing.show, name="worded-rules"),
    path("new/", editing.add, name="worded-rules-new"),
    path("draft/", editing.draft, name="worded-rules-draft"),
    path("try/", editing.try_out, name="worded-rules-try"),
    path("shelf/", listing.take_from_shelf, name="worded-rules-shelf"),
    path("text/", sets.copy, name="worded-rules-text"),
    path("paste/", sets.paste, name="worded-rules-paste"),
    path("<slug:key>/edit/", editing.edit, name="worded-rules-edit"),
    path("<slug:key>/switch/", listing.switch, name="worded-rules-switch"),
    path("<slug:key>/remove/", listing.remove, name="worded-rules-remove"),
]
