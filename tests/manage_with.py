"""`manage.py` with some constants changed: its first argument maps their dotted names to values."""

import json
import sys
from pathlib import Path
from unittest.mock import patch

import django
from django.core.management import execute_from_command_line

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).parents[1])
    django.setup()
    for name, value in json.loads(sys.argv.pop(1)).items():
        patch(name, value).start()
    execute_from_command_line()
