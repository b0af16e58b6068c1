from playwright.sync_api import expect


def test_a_file_that_is_too_large_to_import_is_not_sent(page):
    page.goto("/import/")
    chooser = page.get_by_label("Or choose a file")
    for size, message in [(3_000_000, "An import can be 256 KiB at most."), (4, "")]:
        chooser.set_input_files({"name": "a.txt", "mimeType": "text/plain", "buffer": b"1" * size})
        expect(chooser).to_have_js_property("validationMessage", message)
