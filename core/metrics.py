"""What each process counts, for Prometheus. A label holds a name from the code, never an input."""

from prometheus_client import Counter, Gauge, Histogram

_QUICK = (0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)
_SLOW = (0.01, 0.03, 0.1, 0.3, 1, 3, 10)

MOVE_SECONDS = Histogram(
    "freecell_move_seconds", "The time to store a socket's move or other command.", buckets=_QUICK
)
MOVES_NOT_STORED = Counter(
    "freecell_moves_not_stored", "Commands that the database refused, or left unanswered."
)
SOCKETS = Gauge("freecell_sockets", "Open sockets.", ["consumer"])
PAGES = Counter("freecell_pages", "Answers of pages and the API.", ["route", "status"])
PAGE_SECONDS = Histogram(
    "freecell_page_seconds", "The time to make an answer.", ["route"], buckets=_SLOW
)
PAGES_TURNED_AWAY = Counter("freecell_pages_turned_away", "Requests given a 503 by the queue.")
HINT_SECONDS = Histogram(
    "freecell_hint_seconds", "The time from a hint's acknowledgement to its answer.", buckets=_SLOW
)
JOBS = Counter("freecell_jobs", "Runs of jobs: done, or failed.", ["task", "outcome"])
TASK_RUNS = Counter(
    "freecell_task_runs", "Runs of background tasks: done, or failed.", ["task", "outcome"]
)
