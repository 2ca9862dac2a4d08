from django.urls import path

from encounters.history import _news, _recap_editing, _unmasking, views

urlpatterns = [
    path("", views.timeline, name="history"),
    path("log/", views.log, name="history-log"),
    path("log.csv", views.log_file, name="history-csv"),
    path("newest/", _news.newest, name="history-newest"),
    path("dice/", views.dice, name="history-dice"),
    path("fights/<slug:key>/", views.fight_report, name="history-fight"),
    path("fights/<slug:key>/unmask/", _unmasking.unmask, name="history-unmask"),
    path("fights/<slug:key>/replay/", views.fight_replay, name="history-replay"),
    path("fights/<slug:key>/replay/<slug:entry_key>/", views.fight_replay, name="history-step"),
    path("characters/<slug:key>/", views.character, name="history-character"),
    path("sessions/<int:number>/recap/", views.recap, name="history-recap"),
    path("sessions/<int:number>/recap/edit/", _recap_editing.edit, name="history-recap-edit"),
    path("sessions/<int:number>/recap.md", views.recap_file, name="history-recap-file"),
]
