"""Plays the table as a person does, and reads the position back from where the cards are drawn."""

import json
from collections.abc import Callable, Iterable
from typing import Self

from playwright.sync_api import Locator, Page, expect

from games.engine.autoplay import finishing_line
from games.engine.cards import CARD_BY_CODE, SUITS, Card
from games.engine.errors import IllegalMove
from games.engine.moves import Move, parse_move
from games.engine.piles import CELL_NAMES, COLUMN_NAMES, HOME
from games.engine.position import Position
from games.engine.rules import moving_cards, play, run_length

Point = tuple[float, float]

# Waits for the cards to come to rest, then gives the box of each card and slot.
_MEASURE = """async (selector) => {
  const board = document.querySelector(selector);
  if (!board) return null;
  const isMoving = () => board.ariaBusy === "true" || board.getAnimations({subtree: true}).length;
  do await new Promise(requestAnimationFrame); while (isMoving());
  // As text, which Playwright carries far faster than objects.
  return JSON.stringify(Object.fromEntries([...board.children].map((element) => [
    element.dataset.card ?? element.dataset.slot,
    {...element.getBoundingClientRect().toJSON(), layer: Number(element.style.zIndex)},
  ])));
}"""


class BoardView:
    """The cards as they are drawn, on the table or in a replay."""

    def __init__(self, page: Page, name: str = "Cards") -> None:
        self.page = page
        self._selector = f"[aria-label='{name}']:has(> .card)"
        self.board = page.locator(self._selector)
        self._boxes: dict[str, dict[str, float]] = {}

    def position(self) -> Position:
        """The position on the screen, once it is still."""
        if not self._boxes:  # the page may still be on its way, and only a locator waits for that
            self.board.wait_for(state="attached")
        while not (measured := self.page.evaluate(_MEASURE, self._selector)):
            self.board.wait_for(state="attached")
        self._boxes = json.loads(measured)
        return Position(
            columns=tuple(self._cards_on(name) for name in COLUMN_NAMES if name in self._boxes),
            cells=tuple(
                next(iter(self._cards_on(name)), None) for name in CELL_NAMES if name in self._boxes
            ),
            foundations=tuple(len(self._cards_on(suit)) for suit in SUITS),
        )

    def point_on(self, name: str | Card) -> Point:
        """A point on the part of a card or slot that showed at the last `position()`."""
        box = self._boxes[str(name)]
        return box["x"] + box["width"] / 2, box["y"] + box["width"] / 8

    def drag(self, move: str) -> None:
        start, end = self._ends(move)
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=2)
        self.page.mouse.up()

    def click(self, move: str) -> None:
        for point in self._ends(move):
            self.page.mouse.click(*point)

    def tap(self, move: str) -> None:
        for point in self._ends(move):
            self.page.touchscreen.tap(*point)

    def _ends(self, text: str) -> tuple[Point, Point]:
        """Where a hand starts and ends the move. The move need not be legal."""
        move, position = parse_move(text), self.position()
        card = position.pile(move.source)[-_count(position, move)]
        if move.target == HOME:
            return self.point_on(card), self.point_on(SUITS[card.suit])
        landing = position.pile(move.target)[-1:] or (move.target,)
        return self.point_on(card), self.point_on(landing[0])

    def _cards_on(self, slot: str) -> tuple[Card, ...]:
        base = self._boxes[slot]
        depths = [
            (box["layer"], CARD_BY_CODE[name])
            for name, box in self._boxes.items()
            if name in CARD_BY_CODE
            and box["x"] == base["x"]
            and (box["y"] >= base["y"] if slot in COLUMN_NAMES else box["y"] == base["y"])
        ]
        return tuple(card for _, card in sorted(depths))


class Table(BoardView):
    def __init__(self, page: Page, *, offline: bool = False, name: str = "Cards") -> None:
        """Takes over a page that is at a table, or on its way to one."""
        super().__init__(page, name)
        self.notice = page.locator("#notice")
        self.announcements = page.locator("[role=status]")
        self.moves = page.locator("#moves")
        self.undos = page.locator("#undos")
        self.link_status = page.locator("#link-status")
        self.wait_until_kept() if offline else self.wait_until_saved()

    @classmethod
    def deal(cls, page: Page, number: int, *, animated: bool = False, **fields: str) -> Self:
        page.emulate_media(reduced_motion="no-preference" if animated else "reduce")
        page.request.get("/api/v1/me")
        token = next(
            cookie["value"] for cookie in page.context.cookies() if cookie["name"] == "csrftoken"
        )
        reply = page.request.post(
            "/api/v1/games", data={"deal": number, **fields}, headers={"X-CSRFToken": token}
        )
        page.goto(f"/games/{reply.json()['id']}/")
        return cls(page)

    @property
    def game_id(self) -> str:
        return self.page.url.split("/")[-2]

    def button(self, name: str) -> Locator:
        return self.page.get_by_role("button", name=name, exact=True)

    def dialog(self, name: str) -> Locator:
        return self.page.get_by_role("dialog", name=name)

    def open_menu(self, sheet: str) -> None:
        """Opens "New game" or "Settings"."""
        self.button("Menu").click()
        self.page.locator("#menu-dialog").get_by_role("button", name=sheet).click()

    def set_preference(self, label: str, *, on: bool) -> None:
        """Sets a setting, or the light, which belongs to the game."""
        if self.page.locator("#menu-dialog").get_by_label(label).count():
            self.button("Menu").click()
        else:
            self.open_menu("Settings")
        setting(self.page, label).set_checked(on)
        self.button("Close").click()

    def turn_autoplay_off(self) -> None:
        self.set_preference("Send safe cards home automatically", on=False)

    def wait_until_saved(self) -> None:
        saved = self.page.locator("body[data-link=online][data-saved=true]")
        expect(saved).to_be_attached(timeout=20_000)

    def wait_until_kept(self) -> None:
        """In the browser's own storage."""
        expect(self.page.locator("body[data-kept=true]")).to_be_attached()

    def stored_state(self) -> dict:
        self.wait_until_saved()
        return self.page.request.get(f"/api/v1/games/{self.game_id}").json()

    def stored_position(self) -> Position:
        """The server's position, once it has confirmed everything."""
        state = self.stored_state()
        return Position(
            columns=tuple(tuple(map(CARD_BY_CODE.get, column)) for column in state["columns"]),
            cells=tuple(map(CARD_BY_CODE.get, state["cells"])),
            foundations=tuple(state["foundations"][suit] for suit in SUITS),
        )

    def type(self, move: str) -> None:
        source, target, cards = parse_move(move)
        position = self.position()
        to_empty_column = target in COLUMN_NAMES and not position.pile(target)
        left_behind = run_length(position.pile(source)) - cards if to_empty_column else 0
        for key in [source] * (1 + left_behind) + ["Enter" if target == HOME else target]:
            self.page.keyboard.press(key)

    def play_until_finishable(self, line: Iterable[str], make: Callable[[str], None]) -> None:
        """Follows a winning line from the deal, leaving out what autoplay has already done."""
        written = shown = self.position()
        for move in map(parse_move, line):
            cards = [
                card
                for card in moving_cards(written, move)
                if card.rank > shown.foundations[card.suit]
            ]
            written = play(written, move)
            if not cards:
                continue
            is_empty = move.target in COLUMN_NAMES and not shown.pile(move.target)
            make(str(move._replace(cards=len(cards) if is_empty else 1)))
            before, shown = shown, self.position()
            assert shown != before, f"{move} was not made: {self.notice.text_content()}"
            if finishing_line(shown) is not None:
                return


def setting(page: Page, label: str) -> Locator:
    """The control of a preference, once its group is open."""
    control = page.get_by_label(label)
    if (closed := page.locator("details:not([open])", has=control)).count():
        closed.locator("summary").click()
    return control


def _count(position: Position, move: Move) -> int:
    try:
        return len(moving_cards(position, move))
    except IllegalMove:
        return move.cards
