import pytest
from django.db import connection

from accounts.models import User
from core.database import update_statistics

pytestmark = pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL keeps its own")


def rows_known_with(users):
    first = User.objects.count()
    User.objects.bulk_create(User(username=f"player{number}") for number in range(first, users))
    update_statistics()
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT stat FROM sqlite_stat1 WHERE idx = 'sqlite_autoindex_accounts_user_1'"
        )
        return int(cursor.fetchone()[0].split()[0])


def test_a_table_is_counted_exactly_each_time_that_it_has_doubled(db):
    assert [rows_known_with(users) for users in (1500, 2999, 3000)] == [1500, 1500, 3000]
