from django.urls import path

from encounters._forecast import views

urlpatterns = [
    path("", views.forecast, name="fight-forecast"),
    path("apply/", views.apply, name="fight-forecast-apply"),
    path("glance/", views.glance, name="fight-forecast-glance"),
]
