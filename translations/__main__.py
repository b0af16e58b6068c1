"""What `scripts/messages` runs."""

import argparse
import sys

from babel.messages import Catalog
from babel.messages.pofile import write_po
from django.conf import settings
from django.utils.translation import to_locale

from core.languages import ENGLISH, LANGUAGES
from translations import checking, extracting
from translations.compiling import FOLDER, compile_all, read

_PATHS = [FOLDER / f"{to_locale(code)}.po" for code in LANGUAGES if code != ENGLISH]


def update() -> None:
    """Rewrites each catalogue from the source, starting any that is new, and compiles them."""
    extracting.WORDINGS.write_text(extracting.wordings_script(), "utf-8")
    template = extracting.template()
    for path in _PATHS:
        catalogue = read(path) if path.exists() else Catalog(path.stem, header_comment="")
        catalogue.fuzzy = False
        catalogue.update(template, update_creation_date=False)
        for message in catalogue:
            message.flags &= {"fuzzy"}
        with path.open("wb") as file:
            write_po(file, catalogue, width=0, ignore_obsolete=True)
    compile_all()


def faults() -> list[str]:
    template = extracting.template()
    found = []
    if extracting.WORDINGS.read_text("utf-8") != extracting.wordings_script():
        found.append(f"{extracting.WORDINGS.name} is stale")
    for path in _PATHS:
        catalogue = read(path) if path.exists() else Catalog(path.stem)
        found += [f"{path.name}: {fault}" for fault in checking.faults(catalogue, template)]
    return found


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="scripts/messages")
    parser.add_argument("--check", action="store_true", help="list what is wrong, and fail on it")
    settings.configure()  # which reading a template needs
    try:
        if not parser.parse_args().check:
            update()
        elif found := faults():
            sys.exit("\n".join([*found, "Run scripts/messages, and mend the catalogues."]))
    except extracting.Unreadable as error:
        sys.exit(str(error))
