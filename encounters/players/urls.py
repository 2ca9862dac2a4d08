from django.urls import include, path

from encounters.players import _private_notes, _public_address, _returning, hosting, joining, live, sharing

in_campaign = [
    path("join/", joining.join, name="join"),
    path("join/hero/", joining.make_hero, name="own-hero-new"),
    path("join/wait/", _returning.wait, name="seat-wait"),
    path("inbox/", _private_notes.inbox, name="inbox"),
    path("private-notes/", _private_notes.thread, name="private-notes"),
    path("live/", live.poll, name="live"),
    path("live/stream/", live.stream, name="live-stream"),
    path("players/", hosting.players, name="players"),
    path("players/invite/", hosting.invite, name="invite"),
    path("players/address/", _public_address.change, name="public-address"),
    path("players/gms/", hosting.change_gms, name="campaign-gms"),
    path("players/table-view/", sharing.share_table, name="table-share"),
    path("players/requests/<slug:key>/answer/", _returning.answer, name="seat-answer"),
    path("players/<slug:key>/link/", hosting.personal_link, name="seat-share"),
    path("players/<slug:key>/remove/", hosting.remove, name="seat-remove"),
    path("party/", sharing.party, name="party"),
    path("party/print/", sharing.print_party, name="party-print"),
    path("sheets/<slug:key>/assign/", hosting.assign, name="hero-assign"),
    path("sheets/<slug:key>/texts/", joining.edit_texts, name="sheet-texts"),
    path("sheets/<slug:key>/share/", sharing.share_sheet, name="sheet-share"),
    path("sheets/<slug:key>/print/", sharing.print_sheet, name="sheet-print"),
]

urlpatterns = [
    path("join/<slug:token>/", joining.open_invite, name="invite-link"),
    path("seat/<slug:token>/", joining.open_personal_link, name="seat-link"),
    path("seat-requests/", _returning.unanswered, name="seat-requests"),
    path("sheet/<slug:token>/", sharing.shared_sheet, name="sheet-link"),
    path("table/<slug:token>/", sharing.table_view, name="table-link"),
    path("watch/<slug:token>/live/", live.link_poll, name="link-live"),
    path("watch/<slug:token>/live/stream/", live.link_stream, name="link-live-stream"),
    path("campaigns/<int:campaign_id>/", include(in_campaign)),
]
