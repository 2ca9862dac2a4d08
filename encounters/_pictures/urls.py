from django.urls import include, path

from encounters._pictures import serving

in_campaign = [
    path("picture/", serving.picture, name="picture"),
]

urlpatterns = [
    path("watch/<slug:token>/picture/", serving.link_picture, name="link-picture"),
    path("campaigns/<int:campaign_id>/", include(in_campaign)),
]
