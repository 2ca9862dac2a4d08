from django.urls import include, path

from encounters._pictures import handouts, picking, portraits, scenery, serving

in_campaign = [
    path("picture/", serving.picture, name="picture"),
    path("picture/upload/", picking.upload, name="picture-upload"),
    path("characters/<slug:key>/portrait/", portraits.portrait, name="portrait"),
    path("look/", scenery.look, name="campaign-look"),
    path("fights/<slug:key>/backdrop/", scenery.backdrop, name="fight-backdrop"),
    path("handouts/", handouts.listing, name="handouts"),
    path("handouts/new/", handouts.create, name="handout-new"),
    path("handouts/<slug:key>/", handouts.view, name="handout"),
    path("handouts/<slug:key>/edit/", handouts.edit, name="handout-edit"),
    path("handouts/<slug:key>/change/", handouts.change, name="handout-change"),
]

urlpatterns = [
    path("watch/<slug:token>/picture/", serving.link_picture, name="link-picture"),
    path("campaigns/<int:campaign_id>/", include(in_campaign)),
]
