from django.urls import path

from modes.tables import views

app_name = "tables"
urlpatterns = [
    path("new/", views.new_table, name="new"),
    path("<slug:table_id>/", views.table_page, name="table"),
    path("<slug:table_id>/join/", views.join, name="join"),
    path("<slug:table_id>/next/", views.deal_next, name="next"),
]
