from django.urls import path

from modes.tables import list_views, views

app_name = "tables"
urlpatterns = [
    path("", list_views.tables, name="own"),
    path("won/", list_views.wins, name="won"),
    path("new/", views.new_table, name="new"),
    path("<slug:table_id>/", views.table_page, name="table"),
    path("<slug:table_id>/join/", views.join, name="join"),
    path("<slug:table_id>/leave/", list_views.leave, name="leave"),
    path("<slug:table_id>/next/", views.deal_next, name="next"),
]
