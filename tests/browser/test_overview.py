"""The overview's check of sockets."""

from playwright.sync_api import expect


def test_it_says_that_no_socket_opens_until_one_does(page, sign_in):
    sign_in(page, "root", is_staff=True, is_superuser=True)
    is_mended = False
    page.route_web_socket(
        "**/ws/**", lambda socket: socket.connect_to_server() if is_mended else socket.close()
    )
    page.goto("/admin/")
    sockets = page.locator("[data-socket]:visible")
    expect(sockets).to_contain_text("None opens from this browser")
    is_mended = True
    expect(sockets).to_contain_text("One opened from this browser")
