from django.urls import path

from encounters._abilities import as_written, for_gms, for_players

# The key is a character's or, for the first two, a fight's. `?fight=KEY` or `?sheet=KEY` names the page to go back to.
urlpatterns = [
    path("<slug:key>/", for_gms.show, name="abilities"),
    path("<slug:key>/write/", for_gms.write, name="ability-write"),
    path("<slug:key>/answer/", for_gms.answer, name="ability-answer"),
    path("<slug:key>/as-written/", as_written.press, name="ability-as-written"),
    path("<slug:key>/own/", for_players.show, name="own-abilities"),
    path("<slug:key>/own/write/", for_players.write, name="own-ability-write"),
    path("<slug:key>/own/draft/", for_players.draft, name="own-ability-draft"),
    path("<slug:key>/own/try/", for_players.try_out, name="own-ability-try"),
]
