"""The import page."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods

from accounts.visitors import Visitor
from core.refusals import Refusal
from games.dealing.practice import start_import
from games.engine.errors import ImportTooLarge
from games.engine.importing import MAX_IMPORT_BYTES, Dialect


class ImportForm(forms.Form):
    text = forms.CharField(
        # Translators: "it" is a game, as text.
        label=_("Paste it"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 9, "spellcheck": "false", "placeholder": "#617\n83 53 6a"}),
    )
    file = forms.FileField(
        label=_("Or choose a file"),
        required=False,
        widget=forms.FileInput(
            {
                "data-most-bytes": MAX_IMPORT_BYTES,
                "data-too-large": ImportTooLarge(kib=MAX_IMPORT_BYTES // 1024),
            }
        ),
    )
    dialect = forms.ChoiceField(
        label=_("How the moves are written"),
        required=False,
        choices=[
            # Translators: The choice that lets the site detect how the moves are written.
            ("", _("Work it out")),
            (Dialect.EXPLICIT.value, _("Explicit: every move is written")),
            # Translators: The style in which catalogues of solutions write their moves.
            (Dialect.CATALOGUE.value, _("Catalogue: automatic moves are left out")),
        ],
    )

    def clean(self) -> dict[str, Any]:
        """Requires either pasted text or a file, and puts whichever came under "game"."""
        text, file = self.cleaned_data.get("text", ""), self.cleaned_data.get("file")
        if not self.errors and bool(text.strip()) == bool(file):
            raise forms.ValidationError(_("Paste a game or choose a file: one of the two."))
        # One byte over the limit is enough for the import to be refused.
        return {**self.cleaned_data, "game": file.read(MAX_IMPORT_BYTES + 1) if file else text}


@require_http_methods(["GET", "HEAD", "POST"])
def import_page(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "games/import.html", {"form": ImportForm()})
    form, status = ImportForm(request.POST, request.FILES), 400
    if form.is_valid():
        data, visitor = form.cleaned_data, Visitor.about_to_play(request)
        watches = "watch" in request.POST
        try:
            game = start_import(visitor, data["game"], data["dialect"] or None, paused=watches).game
        except Refusal as refusal:
            form.add_error(None, str(refusal))
            status = refusal.status
        else:
            is_won = hasattr(game, "result")  # so there is nothing to play on
            return redirect("games:replay", game.pk) if watches or is_won else redirect(game)
    return render(request, "games/import.html", {"form": form}, status=status)
