"""The first win of a deal, which is known to be perfect only when the site has proved it."""

from playwright.sync_api import expect

from games.engine.deals import numbered_deal
from games.solver.proving import prove
from tests.browser.table_driver import Table
from tests.servers import Site


def test_a_perfect_game_is_celebrated_when_its_proof_comes(new_page, sign_in, server):
    server.tasks.close()  # it proves nothing, and would take the job
    with Site({"games.solver.pool.TASKS": "games.solver.tasks"}) as site:
        page = new_page(base_url=site.url)
        sign_in(page, "ada")
        table = Table.deal(page, 33)
        table.play_until_finishable(map(str, prove(numbered_deal(33)).line), table.type)
        result = page.locator("#result-dialog")
        expect(result).to_contain_text("Perfect! No win of this deal is shorter.", timeout=60_000)
        expect(result).to_contain_text("Badge: Perfect game")
        expect(page.locator("#result-par")).to_have_text("69, proved")

        page.goto("/deals/33/")
        expect(page.get_by_role("link", name="Replay of a perfect game: 69 moves")).to_be_visible()
        page.get_by_role("link", name="Watch the shortest win").click()
        expect(page.get_by_text("The shortest win", exact=True)).to_be_visible()
        expect(page.locator("#caption")).to_contain_text("Wins in 69 moves")
        assert "/analysis/?" in page.url
        page.close()
        assert "Traceback" not in site.output, site.output
