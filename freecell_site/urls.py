from allauth.account.decorators import secure_admin_login
from django.conf import settings
from django.contrib import admin
from django.urls import include, path

from accounts.views.account import inbox_page
from analysis.views import daily_solution, deal_solution
from freecell_site import languages, views
from freecell_site.api import api
from freecell_site.serving.health import healthz
from games.previews.serving import picture
from games.views.importing import import_page
from games.views.offline import offline_page
from modes.races.views import live
from reactions.views import among_rivals

admin.site.site_header = admin.site.site_title = f"{settings.FREECELL_NAME} admin"
admin.site.index_title = "Overview"
# Staff sign in through allauth, whose form is rate-limited.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]

urlpatterns = [
    path("", views.home, name="home"),
    path("help/", views.help_page, name="help"),
    path("language/", languages.pick, name="language"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("offline/", offline_page, name="offline"),
    path("healthz", healthz, name="healthz"),
    path("import/", import_page, name="import"),
    path("", include("about.urls")),
    path("", include("profiles.urls")),
    path("", include("freecell_site.friends.urls")),
    path("accounts/", include("accounts.urls")),
    path("admin/", admin.site.urls),
    path("analysis/", include("analysis.urls")),
    path("api/v1/", api.urls),
    path("daily/<date>/solution/", daily_solution, name="daily_solution"),
    path("deals/<number>/solution/", deal_solution, name="deal_solution"),
    path("duels/", include("modes.duels.urls")),
    path("games/", include("games.views.urls")),
    path("games/<game_id>/reactions/", among_rivals, name="reactions"),
    path("inbox/", inbox_page, name="inbox"),
    path("learn/", include("modes.lessons.urls")),
    path("live/", live, name="live"),
    path("map/", include("modes.sequence.urls")),
    path("puzzles/", include("modes.puzzles.urls")),
    path("races/", include("modes.races.urls")),
    path("reports/", include("reports.urls")),
    path("tables/", include("modes.tables.urls")),
    path("", include("modes.streaks.urls")),
    path("", include("modes.clubs.urls")),
    path("", include("leaderboards.urls")),
    path("preview.png", picture, name="preview"),
    path("<path:page>/preview.png", picture, name="preview_of"),
]
