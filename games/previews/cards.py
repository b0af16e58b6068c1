"""Drawing cards: a position, or a fan of backs."""

from functools import cache, lru_cache

from PIL import Image, ImageDraw

from games.engine.cards import CLUBS, DIAMONDS, HEARTS, RANKS, SPADES, SUITS, Card
from games.engine.position import Position
from games.previews import paints

LEFT, TOP, WIDTH, HEIGHT = 620, 48, 540, 540  # the cards' part of the picture

_GAP = 6
_CELLS_GAP = 0.3  # the least room between the free cells and the foundations, in cards
_OVERSAMPLING = 3  # Pillow does not smooth shapes, so they are drawn larger and then reduced
_PIPS = "♣♦♥♠"
_FOUNDATIONS = (HEARTS, CLUBS, DIAMONDS, SPADES)
_BACK_WIDTH = 230


def draw_position(canvas: Image.Image, position: Position) -> None:
    """Draws a position, with its cards sized and overlapped to fit their part of the picture."""
    top_ranks = [(position.foundations[suit], suit) for suit in _FOUNDATIONS]
    homes = [Card(rank, suit) if rank else None for rank, suit in top_ranks]
    across = max(len(position.columns), len(position.cells) + _CELLS_GAP + len(SUITS))
    pitch = int((WIDTH - _GAP) / across)
    width = pitch - _GAP
    height = _height(width)
    below = height + 4 * _GAP  # from the top of the cells to the top of the columns
    buried = max(1, *(len(column) - 1 for column in position.columns))
    step = min(width * 0.64, (HEIGHT - below - height) / buried)
    top = TOP + (HEIGHT - below - height - step * buried) / 2

    def put(card: Card | None, x: float, y: float) -> None:
        image = _face(card, width) if card else _empty_slot(width)
        canvas.paste(image, (LEFT + int(x), int(top + y)), image)

    for index, card in enumerate(position.cells):
        put(card, index * pitch, 0)
    for index, card in enumerate(reversed(homes)):
        put(card, WIDTH - width - index * pitch, 0)
    margin = (WIDTH + _GAP - len(position.columns) * pitch) / 2
    for index, column in enumerate(position.columns):
        for depth, card in enumerate(column or [None]):
            put(card, margin + index * pitch, below + depth * step)


def draw_backs(canvas: Image.Image) -> None:
    canvas.paste(_fan_of_backs(), (LEFT, TOP), _fan_of_backs())


def _height(width: int) -> int:
    return round(width * 1.4)


def _blank_card(width: int, fill: str, outline: str) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    """Returns an oversampled card with nothing on it, and a pen to draw on it."""
    image = Image.new("RGBA", (width * _OVERSAMPLING, _height(width) * _OVERSAMPLING))
    pen = ImageDraw.Draw(image)
    box = (0, 0, image.width - 1, image.height - 1)
    pen.rounded_rectangle(box, image.width * 0.09, fill, outline, _OVERSAMPLING)
    return image, pen


@lru_cache(maxsize=256)
def _face(card: Card, width: int) -> Image.Image:
    image, pen = _blank_card(width, paints.CARD_PAPER, paints.CARD_EDGE)
    ink = paints.RED_SUIT if card.is_red else paints.BLACK_SUIT
    unit = image.width / 100
    rank, pip = RANKS[card.rank - 1].replace("T", "10"), _PIPS[card.suit]
    for text, x, y, size, anchor in [
        (rank, 6, 43, 50, "ls"),
        (pip, 96, 43, 58, "rs"),
        (pip, 50, 126, 94, "ms"),
    ]:
        font = paints.font(paints.DISPLAY, round(size * unit))
        pen.text((x * unit, y * unit), text, ink, font, anchor)
    return image.reduce(_OVERSAMPLING)


@cache
def _empty_slot(width: int) -> Image.Image:
    return _blank_card(width, paints.FELT_EDGE, paints.FELT_DEEP)[0].reduce(_OVERSAMPLING)


def _back() -> Image.Image:
    image, pen = _blank_card(_BACK_WIDTH, paints.CARD_PAPER, paints.CARD_EDGE)
    margin = image.width // 18
    weave = Image.new(
        "RGB", (image.width - 2 * margin, image.height - 2 * margin), paints.CARD_BACK
    )
    threads, drop = ImageDraw.Draw(weave), weave.height
    for x in range(-drop, weave.width, weave.width // 7):
        threads.line((x, 0, x + drop, drop), paints.CARD_THREAD, 2 * _OVERSAMPLING)
        threads.line((x + drop, 0, x, drop), paints.CARD_THREAD, 2 * _OVERSAMPLING)
    image.paste(weave, (margin, margin))
    middle = (image.width / 2, image.height / 2)
    pen.circle(middle, image.width * 0.22, paints.CARD_BACK, paints.BRASS, 3 * _OVERSAMPLING)
    spade = paints.font(paints.DISPLAY, round(image.width * 0.42))
    pen.text((middle[0], middle[1] + image.width * 0.125), "♠", paints.BRASS, spade, "ms")
    return image.reduce(_OVERSAMPLING)


@cache
def _fan_of_backs() -> Image.Image:
    fan, upright = Image.new("RGBA", (WIDTH, HEIGHT)), Image.new("RGBA", (WIDTH, HEIGHT))
    upright.paste(_back(), ((WIDTH - _BACK_WIDTH) // 2, 95))
    for angle in (19, 6.5, -6.5, -19):
        turned = upright.rotate(angle, Image.Resampling.BICUBIC, center=(WIDTH / 2, HEIGHT))
        fan.alpha_composite(turned)
    return fan
