"""A real server whose clock runs on from a given moment, as a recorded site's has to."""

import runpy
import sys

import time_machine

from tests.servers import Site


class DatedSite(Site):
    def __init__(self, moment, **options):
        super().__init__({"games.dealing.dailies.DAYS_AHEAD": 0}, **options)
        self.moment = moment

    def command(self):
        python, *program = super().command()
        return [python, "-m", __name__, self.moment, *program]


if __name__ == "__main__":
    _, moment, *sys.argv = sys.argv
    time_machine.travel(moment).start()
    runpy.run_path(sys.argv[0], run_name="__main__")
