from django.urls import URLPattern, URLResolver, include, path

from encounters.views import (
    _any_dice,
    _indiscretions,
    _shelving,
    campaigns,
    dialogs,
    fights,
    pasting,
    places,
    play,
    sessions,
)

# These take `?fight=KEY` or `?sheet=KEY`, for the page that they were sent from.
on_stage = [
    path("preview/", play.preview, name="play-preview"),
    path("act/", play.act, name="play-act"),
    path("press/", play.press, name="play-press"),
    path("follow-up/", play.follow_up, name="play-follow-up"),
    path("answer/", play.answer, name="play-answer"),
    path("cancel/", play.cancel, name="play-cancel"),
    path("undo/", play.undo, name="play-undo"),
    path("redo/", play.redo, name="play-redo"),
    path("reveal/", play.reveal, name="play-reveal"),
    path("correct/", dialogs.correct, name="play-correct"),
    path("arrange/", dialogs.arrange, name="play-arrange"),
    path("dice/", _any_dice.roll, name="play-dice"),
    path("note/", dialogs.note, name="play-note"),
    path("gives-away/", _indiscretions.warning, name="play-gives-away"),
    path("menu/<slug:key>/", dialogs.menu, name="play-menu"),
    path("label/<slug:key>/", dialogs.label, name="play-label"),
    path("conceal/<slug:key>/", dialogs.conceal, name="play-conceal"),
]

in_campaign: list[URLPattern | URLResolver] = [
    path("", places.dashboard, name="dashboard"),
    path("copy/", campaigns.copy, name="campaign-copy"),
    path("sheets/<slug:key>/", places.sheet, name="sheet"),
    path("characters/<slug:key>/move/", _shelving.move, name="sheet-move"),
    path("fights/", fights.fights, name="fights"),
    path("fights/<slug:key>/", places.fight, name="fight"),
    path("fights/<slug:key>/add/", fights.add, name="fight-add"),
    path("fights/<slug:key>/paste/", pasting.paste, name="fight-paste"),
    path("fights/<slug:key>/rename/", fights.rename, name="fight-rename"),
    path("fights/<slug:key>/notes/", fights.save_notes, name="fight-notes"),
    path("fights/<slug:key>/duplicate/", fights.duplicate, name="fight-duplicate"),
    path("fights/<slug:key>/remove/", fights.remove, name="fight-remove"),
    path("fights/<slug:key>/forecast/", include("encounters._forecast.urls")),
    path("sessions/start/", sessions.start, name="session-start"),
    path("sessions/end/", sessions.end, name="session-end"),
    path("sessions/refill/", sessions.refill, name="session-refill"),
    path("sessions/<int:number>/edit/", sessions.edit, name="session-edit"),
    path("play/", include(on_stage)),
    path("rules/words/", include("encounters._rule_editor.urls")),
    path("abilities/", include("encounters._abilities.urls")),
    path("library/", include("encounters._abilities.library.urls")),
    path("notebook/", include("encounters._notebook.urls")),
    path("discord/", include("encounters._discord.urls")),
    path("history/", include("encounters.history.urls")),
]

urlpatterns = [
    path("examples/<slug:example_id>/", campaigns.add_example, name="example-add"),
    path("", include("encounters.players.urls")),
    path("", include("encounters.archive.urls")),
    path("", include("encounters._pictures.urls")),
    path("campaigns/<int:campaign_id>/", include(in_campaign)),
]
