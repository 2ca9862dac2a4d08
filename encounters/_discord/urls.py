from django.urls import path

from encounters._discord import views

urlpatterns = [
    path("", views.settings, name="discord"),
    path("dismiss/", views.dismiss, name="discord-dismiss"),
    path("mention/", views.mention, name="discord-mention"),
]
