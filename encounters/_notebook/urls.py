from django.urls import include, path

from encounters._notebook import buttons, pictures, views

on_page = [
    path("text/", views.text, name="notebook-text"),
    path("delete/", views.delete, name="notebook-delete"),
    path("to-bestiary/", buttons.add_to_bestiary, name="notebook-to-bestiary"),
    path("to-fight/", buttons.add_to_fight, name="notebook-to-fight"),
    path("make-fight/", buttons.make_fight, name="notebook-make-fight"),
    path("call/", buttons.call, name="notebook-call"),
    path("who/", buttons.choose_who, name="notebook-who"),
    path("show/", buttons.show, name="notebook-show"),
    path("roll/", buttons.roll, name="notebook-roll"),
]

urlpatterns = [
    path("", views.notebook, name="notebook"),
    path("read/", views.read, name="notebook-read"),
    path("edit/", views.edit, name="notebook-edit"),
    path("find/", views.find, name="notebook-find"),
    path("picture/", pictures.add_picture, name="notebook-picture"),
    path("cards/<slug:key>/", views.card, name="notebook-card"),
    path("fights/<slug:key>/start/", buttons.start, name="notebook-start"),
    path("pages/<slug:key>/", include(on_page)),
]
