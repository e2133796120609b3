from django.urls import path

from rankings.api import night

urlpatterns = [
    path("clubs/<slug:slug>/night/", night.NightView.as_view(), name="night"),
]
