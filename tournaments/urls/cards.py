from django.urls import path

from tournaments.views.cards import keys

urlpatterns = [path("t/<slug:tournament_id>/card/<slug:key>/", keys.take_card, name="card-key")]
