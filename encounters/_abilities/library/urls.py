from django.urls import path

from encounters._abilities.library import editing, handing_out, listing

urlpatterns = [
    path("", listing.show, name="library"),
    path("new/", editing.write, name="library-new"),
    path("found/", listing.add_found, name="library-found"),
    path("<slug:key>/edit/", editing.write, name="library-edit"),
    path("<slug:key>/give/", handing_out.show, name="library-give"),
    path("<slug:key>/as-written/", listing.play_as_written, name="library-as-written"),
    path("<slug:key>/delete/", listing.delete, name="library-delete"),
]
