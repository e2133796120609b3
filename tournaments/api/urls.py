from tournaments.api import exports

urlpatterns = [*exports.urlpatterns]
