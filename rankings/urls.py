from django.urls import path

from rankings.views import night

urlpatterns = [
    path("c/<slug:slug>/", night.night, name="club"),
    path("c/<slug:slug>/night/", night.night, name="night"),
]
