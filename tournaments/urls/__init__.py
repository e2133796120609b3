from tournaments.urls import cards, desk, public

urlpatterns = [*desk.urlpatterns, *cards.urlpatterns, *public.urlpatterns]
