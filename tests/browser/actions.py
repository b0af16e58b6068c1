"""What a person does on any page."""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def type_moves(page, moves):
    page.locator("#typed").focus()
    for move in moves:
        page.keyboard.insert_text(move)
        page.keyboard.press("Enter")


def clipboard(page):
    return page.evaluate("navigator.clipboard.readText()")


def allow_clipboard(page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
