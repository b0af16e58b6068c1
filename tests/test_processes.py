import subprocess
import sys

import psutil

from tests.processes import have_ended, kill, started_with
from tests.servers import wait_until


def test_processes_that_have_ended_do_not_get_in_the_way_of_killing_the_rest(tmp_path):
    command = [sys.executable, "-c", "input()", tmp_path]
    zombie, reaped, alive = (subprocess.Popen(command, stdin=subprocess.PIPE) for _ in range(3))
    with zombie, reaped, alive:
        wait_until(lambda: len(started_with(str(tmp_path))) == 3)
        zombie.kill()
        wait_until(lambda: have_ended([psutil.Process(zombie.pid)]))
        found = started_with(str(tmp_path))
        assert {process.pid for process in found} == {reaped.pid, alive.pid}

        reaped.kill()
        reaped.wait()
        kill(found)

        assert alive.wait(20) == -9
