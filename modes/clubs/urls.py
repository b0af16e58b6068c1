from django.urls import include, path

from modes.clubs.views import clubs, events

_CLUBS = [
    path("", clubs.overview, name="overview"),
    path("join/<slug:key>/", clubs.invitation, name="invitation"),
    path("<slug:club_id>/", clubs.club_page, name="club"),
    path("<slug:club_id>/members/", clubs.members, name="members"),
    path("<slug:club_id>/act/", clubs.act, name="act"),
    path("<slug:club_id>/events/new/", events.new_event, name="new_event"),
]
_EVENTS = [
    path("", events.overview, name="overview"),
    path("<slug:event_id>/", events.event_page, name="event"),
    path("<slug:event_id>/edit/", events.edit_event, name="edit"),
    path("<slug:event_id>/act/", events.act, name="act"),
    path("<slug:event_id>/attempts/", events.attempts, name="attempts"),
    path("<slug:event_id>/standings.csv", events.spreadsheet, name="spreadsheet"),
]

urlpatterns = [
    path("clubs/", include((_CLUBS, "clubs"))),
    path("events/", include((_EVENTS, "events"))),
]
