from django.urls import path

from clubs.views import host

urlpatterns = [
    path("c/<slug:slug>/key/<slug:key>/", host.take_host_key, name="club-key"),
]
