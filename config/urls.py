from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from config import views
from config.language import switch_language

api: list[URLPattern | URLResolver] = [
    path("", include("clubs.api.urls")),
    path("", include("scoring.api.urls")),
    path("", include("tournaments.api.urls")),
    path("", include("rankings.api.urls")),
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("docs/", SpectacularSwaggerSplitView.as_view(url_name="api:schema"), name="docs"),
]

urlpatterns = [
    path("api/v1/", include((api, "api"))),
    path("", include("scoring.urls")),
    path("", include("tournaments.urls")),
    path("", include("rankings.urls")),
    path("", include("clubs.urls")),
    path("language/<slug:code>/", switch_language, name="set-language"),
    path("healthz", views.healthz, name="healthz"),
    path("admin/", admin.site.urls),
]

handler400 = views.bad_request
handler403 = views.forbidden
handler404 = views.not_found
handler500 = views.server_error
