"""Django's PostgreSQL backend, with time limits on each transaction.

Without them, a process that freezes while it holds a lock stops every other one for good.
"""

from typing import Any

from django.db.backends.postgresql import base

LOCK_SECONDS = 5  # the longest wait for a lock
IDLE_SECONDS = 10  # longer, so that a frozen process has left a lock's queue before it is free


class DatabaseWrapper(base.DatabaseWrapper):
    has_time_limits = True

    def set_autocommit(self, autocommit: bool, *args: Any, **kwargs: Any) -> None:
        """Sets the limits as a transaction begins. PgBouncer would not keep a connection's."""
        super().set_autocommit(autocommit, *args, **kwargs)
        if not autocommit and self.has_time_limits:
            with self.wrap_database_errors:
                self.connection.execute(
                    f"SET LOCAL lock_timeout = '{LOCK_SECONDS}s'; "
                    f"SET LOCAL idle_in_transaction_session_timeout = '{IDLE_SECONDS}s'"
                )

    def prepare_database(self) -> None:
        """Lifts the limits for `migrate`, which may rightly take long."""
        super().prepare_database()
        self.has_time_limits = False
