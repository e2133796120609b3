from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from config.languages.switch import switch_language
from config.serving import errors
from config.serving.health import healthz

api_browser = SpectacularSwaggerSplitView.as_view(
    url_name="api:schema", template_name="api/docs.html"
)

api: list[URLPattern | URLResolver] = [
    path("", include("scoring.api.urls")),
    path("", include("clubs.api.urls")),
    path("", include("tournaments.api.urls")),
    path("", include("rankings.api.urls")),
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("docs/", api_browser, name="docs"),
]

urlpatterns = [
    path("api/v1/", include((api, "api"))),
    path("", include("scoring.urls")),
    path("", include("tournaments.urls")),
    path("", include("rankings.urls")),
    path("", include("clubs.urls")),
    path("language/<slug:code>/", switch_language, name="set-language"),
    path("healthz", healthz, name="healthz"),
    path("admin/", admin.site.urls),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
