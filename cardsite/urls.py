from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path
from drf_spectacular.renderers import OpenApiJsonRenderer, OpenApiJsonRenderer2, OpenApiYamlRenderer
from drf_spectacular.views import SpectacularAPIView

from cardsite import views
from cardsite.accounts.stale_pages import needs_no_user
from cardsite.accounts.views import AdminSignIn

schema = SpectacularAPIView.as_view(
    renderer_classes=[OpenApiJsonRenderer2, OpenApiJsonRenderer, OpenApiYamlRenderer]
)

api: list[URLPattern | URLResolver] = [
    path("", include("decks.api_urls")),
    path("", include("rules.api_urls")),
    path("", include("play.api_urls")),
    path("", include("companions.api_urls")),
    path("", include("campaigns.api_urls")),
    path("", include("events.api_urls")),
    path("", include("cardsite.accounts.api_urls")),
    path("schema/", schema, name="schema"),
    path("", views.api_reference, name="api-reference"),
    path("docs/", views.api_reference, name="api-docs"),
    path("console/", views.api_console, name="api-console"),
]

urlpatterns = [
    path("api/v1/", include(api)),
    path("decks/", include("decks.urls")),
    path("play/", include("play.urls")),
    path("tables/", include("companions.urls")),
    path("campaigns/", include("campaigns.urls")),
    path("events/", include("events.urls")),
    path("account/", include("cardsite.accounts.urls")),
    path("admin/login/", needs_no_user(AdminSignIn.as_view()), name="admin-sign-in"),
    path("admin/", admin.site.urls),
    path("healthz", views.healthz, name="healthz"),
    # Last, because any other first segment is a game's slug.
    path("", include("rules.urls")),
    path("", include("rules.offline.urls")),
]

handler400 = views.bad_request
handler403 = views.forbidden
handler404 = views.not_found
handler500 = views.server_error

admin.site.site_header = admin.site.site_title = "Cardsite admin"
