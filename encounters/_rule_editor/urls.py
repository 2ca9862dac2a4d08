from django.urls import path

from encounters._rule_editor import editing, listing

urlpatterns = [
    path("", listing.show, name="worded-rules"),
    path("new/", editing.add, name="worded-rules-new"),
    path("draft/", editing.draft, name="worded-rules-draft"),
    path("<slug:key>/edit/", editing.edit, name="worded-rules-edit"),
    path("<slug:key>/switch/", listing.switch, name="worded-rules-switch"),
    path("<slug:key>/remove/", listing.remove, name="worded-rules-remove"),
]
