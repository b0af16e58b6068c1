"""The lessons, in order. A slug is an address, and is stored with each attempt, so it stays."""

from modes.lessons.lesson import Drill, GuidedDeal, Lesson, Nudge

_NO_CELLS_YET = "Tap a card once, then tap where it should go."

_COURSE = (
    Drill(
        slug="home",
        title="Sending cards home",
        idea="Each suit goes up from its Ace.",
        task="Send the Ace, 2 and 3 home",
        text=(
            "You win by sending each suit home to its foundation, from Ace up to King. "
            "Only hearts are left here. Tap a card and then the empty foundation, or drag it there."
        ),
        board="""
            Foundations: C-K D-K H-0 S-K
            Freecells:
            : KH 9H
            : QH 2H
            : TH 6H
            : AH
            : 4H 7H
            : 3H
            : JH 8H
            : 5H
        """,
        send_home="AH 2H 3H",
        answer="4h 2h 6h",
        nudges=(Nudge("2H", None, "The 2 of hearts can go straight home, on top of its Ace."),),
        tip="Send the hearts to their foundation, lowest first.",
        refused={
            "not_next_home": "A foundation starts with its Ace, and then goes up one at a time.",
            "card_does_not_fit": "Not onto another column. The foundations are apart from them.",
            "no_cells": _NO_CELLS_YET,
        },
        praise="Get all 52 cards home, and you have won. A double-tap sends one there too.",
    ),
    Drill(
        slug="building",
        title="Building down",
        idea="Red on black, and black on red.",
        task="Send the 9 of hearts home",
        text=(
            "Only the card at the foot of a column can move. It can go on a card that is "
            "one higher and of the other colour: a black 10 on a red Jack."
        ),
        board="""
            Foundations: C-9 D-9 H-8 S-8
            Freecells:
            : TC KH
            : QC JC
            : 9H QD TS
            : TD TH KD
            : JH JD
            : QS QH
            : 9S KC
            : KS JS
        """,
        send_home="9H",
        answer="35 37 3h",
        nudges=(
            Nudge("QH", None, "That fits, but the Queen of diamonds needs that black King."),
            Nudge(None, "column", "That fits, but it does nothing to uncover the 9 of hearts."),
        ),
        tip="Move only the cards that lie on the 9 of hearts.",
        advised_moves=2,
        refused={
            "card_does_not_fit": (
                "Look for a card one higher and of the other colour. "
                "A black 10 needs a red Jack, and a red Queen needs a black King."
            ),
            "not_next_home": "The 9 of hearts is covered. First move the cards that lie on it.",
            "no_cells": _NO_CELLS_YET,
        },
        praise="Red on black and black on red, always one lower. That is how cards are dug out.",
    ),
    Drill(
        slug="cells",
        title="Free cells",
        idea="Somewhere to park one card.",
        task="Send the 9 and 10 of hearts home",
        text=(
            "The four new places, A to D, are the free cells. Each holds any one card "
            "until you want it again. Use them when a card fits nowhere else."
        ),
        board="""
            Foundations: C-9 D-9 H-8 S-9
            Freecells: - - - -
            : QH KD
            : QD QC
            : TC JH
            : 9H TH KS
            : TD QS
            : TS KC
            : JC JD
            : JS KH
        """,
        send_home="9H TH",
        answer="4a 4b 4h bh",
        nudges=(
            Nudge(
                None, "cell", "Any card can go in a cell, but that move uncovers nothing you need."
            ),
        ),
        tip="Put what lies on the 9 of hearts in the cells. A card can go home from a cell.",
        advised_moves=2,
        later_tip="The 9 of hearts is uncovered. Send it home, and then the 10 from its cell.",
        refused={
            "cell_taken": "A free cell holds only one card. Choose an empty one.",
            "card_does_not_fit": "That does not fit there. An empty free cell takes any card.",
            "not_next_home": "The 9 of hearts goes first. Put the cards on it in the free cells.",
        },
        praise="A card waits in its cell until it can go home, or back onto a column.",
    ),
    Drill(
        slug="runs",
        title="Moving a run",
        idea="Cards in order move together.",
        task="Send the 9 of hearts home",
        text=(
            "Cards that are already in order, like this Queen, Jack and 10, make a run. "
            "A run moves as one, led by its highest card."
        ),
        board="""
            Foundations: C-8 D-9 H-8 S-9
            Freecells: - - - -
            : QD KS
            : TS JC
            : 9H QS JD TC
            : 9C QC
            : JH JS
            : KD KH
            : TH KC
            : TD QH
        """,
        send_home="9H",
        answer="36 3h",
        nudges=(
            Nudge(
                "TC", None, "A cell takes only one card. The Queen's whole run fits on a red King."
            ),
            Nudge(
                "JD",
                None,
                "Only the Jack and 10 fit there. The Queen's whole run fits on a red King.",
            ),
            Nudge("QC", "column", "The Queen of spades and her run need that red King."),
        ),
        tip="Move the Queen of spades, with her whole run, onto a red King.",
        advised_moves=1,
        refused={
            "run_does_not_fit": "A run goes where its highest card fits. Look for a red King.",
            "card_does_not_fit": "That does not fit there. The Queen of spades needs a red King.",
            "one_card_only": "A run can only go to a column. Look for a red King.",
            "not_next_home": "The 9 of hearts is covered. First move the run that lies on it.",
        },
        praise="Three cards in one move. The empty cells made that possible, as you will see next.",
    ),
    Drill(
        slug="run-limit",
        title="The run limit",
        idea="How many cards can move at once.",
        task="Send the 9 of diamonds home",
        text=(
            "A run really moves card by card, through the free cells. So you can move one card "
            "more than you have empty cells. “Max move” shows how many."
        ),
        board="""
            Foundations: C-8 D-8 H-7 S-8
            Freecells: KD QD TS -
            : KS KH
            : 9D QH JS TH
            : JC QC
            : 9H JD
            : TC QS
            : 9S KC
            : 9C TD
            : 8H JH
        """,
        send_home="9D",
        answer="c4 26 2h",
        nudges=(
            Nudge("QD", None, "That empties a cell, but takes the King that the run needs."),
            Nudge(
                None, "cell", "Filling a cell lowers Max move. The run of three needs two empty."
            ),
        ),
        tip="The run of three needs two empty cells. Which card can leave its cell?",
        advised_moves=1,
        later_tip="Two cells are empty now, so the run of three can move to a black King.",
        refused={
            "run_too_long": (
                "Three cards need two empty cells, and you have one. "
                "First move a card out of its cell, onto a column."
            ),
        },
        praise="With two empty cells, three cards could move. Each empty cell adds one.",
    ),
    Drill(
        slug="keeping-cells",
        title="Keeping cells free",
        idea="Use a column before a cell.",
        task="Send the 9 of clubs home",
        text=(
            "A cell is easy to fill and hard to empty, and each full one shortens your runs. "
            "Look for a place on a column first. Here you can spare only one cell."
        ),
        board="""
            Foundations: C-8 D-9 H-8 S-8
            Freecells: KH - - -
            : JD QS
            : TD JH
            : 9H QC
            : 9C QD JC TH TS KD
            : TC QH
            : KS
            : 9S JS
            : KC
        """,
        send_home="9C",
        answer="4b 42 46 4h",
        nudges=(
            Nudge(
                "TS",
                "cell",
                "Now one cell is left, and the run of three needs two. "
                "The 10 of spades has a place on a column.",
            ),
            Nudge("TH", None, "Keep the run together. With two empty cells, all three can move."),
            Nudge(
                None, "cell", "That spends a cell for nothing. Only the King of diamonds needs one."
            ),
        ),
        tip="Clear the 9 of clubs from the foot of its column, and keep two cells empty.",
        refused={
            "card_does_not_fit": "It does not fit there. A card with no place needs a cell.",
        },
        praise="You spent a cell only on the card that had nowhere else to go.",
    ),
    Drill(
        slug="empty-columns",
        title="Empty columns",
        idea="They double what you can move.",
        task="Send the 8 of diamonds home",
        text=(
            "An empty column is better than a cell. It takes any card or run, and while it "
            "stays empty it doubles Max move. This run of four needs that."
        ),
        board="""
            Foundations: C-8 D-7 H-9 S-8
            Freecells: KC JC KD -
            : TD JS
            : 8D QS JH TC 9D
            : 9S 9C QC
            : KH
            : JD TH
            : QD
            : KS
            : TS QH
        """,
        send_home="8D",
        answer="67 24 2h",
        nudges=(
            Nudge("JC", None, "Two empty cells move only three cards. Empty a column instead.", 1),
            Nudge("QC", "column", "The Queen of spades and her run need that red King."),
            Nudge(
                None,
                "cell",
                "That fills your last cell. Four cards need a cell and a column, both empty.",
            ),
            Nudge(
                None,
                "empty column",
                "Keep that column empty, and the whole run can go on the red King.",
            ),
        ),
        tip="One column has a single card that fits on another. Empty that column.",
        advised_moves=1,
        later_tip="With that column empty, the run of four can move to the red King.",
        refused={
            "run_too_long": (
                "One empty cell moves two cards. An empty column would double that to four. "
                "Which column can you empty?"
            ),
            "run_too_long_for_empty_column": (
                "A column doubles Max move only while it stays empty. "
                "Move the run onto the red King instead."
            ),
        },
        praise="One empty column turned two cards into four. Empty one as early as you can.",
    ),
    Drill(
        slug="holding-back",
        title="Holding a card back",
        idea="When not to send a card home.",
        task="Send the 8 of hearts and the 10 of spades home",
        text="A card that goes home never comes back. First ask whether a lower card needs it.",
        board="""
            Foundations: C-8 D-7 H-7 S-9
            Freecells: KC KD KH KS
            : JS QC
            : JH TD
            : 8H 9H
            : 9C QH
            : QD TS
            : JC 9D
            : TC QS
            : JD 8D TH
        """,
        send_home="8H TS",
        answer="35 3h 5h 5h",
        nudges=(
            Nudge(
                "TS",
                "home",
                "Too soon. The 9 of hearts needed that black 10, and now nothing can move at all.",
            ),
            Nudge("9D", None, "The 9 of hearts needs that black 10, to get off the 8.", 1),
        ),
        tip="The 8 of hearts goes home first, then the 9, and the 10 of spades last.",
        advised_moves=1,
        later_tip="The hearts go home in order, and the 10 of spades once the 9 has left it.",
        refused={
            "every_cell_taken": "The cells are full. The 9 of hearts needs a black 10.",
            "cell_taken": "The cells are full. The 9 of hearts needs a black 10.",
        },
        praise="In a real game, only the cards that nothing can need go home by themselves.",
    ),
    Drill(
        slug="buried-aces",
        title="Digging out an Ace",
        idea="Plan first, and then dig.",
        task="Send the Ace of clubs home",
        text=(
            "Plan before you dig. Find a place for each card that lies on the Ace, "
            "and get those places ready while you still have a free cell."
        ),
        board="""
            Foundations: C-0 D-9 H-9 S-9
            Freecells: KS 7C KH -
            : QD 2C 6C
            : AC TC JH KD
            : TS JD 4C
            : QS QH
            : QC TD 9C
            : KC 5C
            : TH JC JS
            : 8C 3C
        """,
        send_home="AC",
        answer="57 2d 25 25 2h",
        nudges=(
            Nudge(
                "KD",
                "cell",
                "Too soon. The Jack of hearts will need the Queen of clubs, "
                "and the run on her cannot move without that cell.",
                1,
            ),
            Nudge(None, "cell", "The King of diamonds fits nowhere else, so it needs that cell."),
            Nudge("JS", None, "That fits, but it uncovers no place for the cards on the Ace.", 1),
        ),
        tip="The King needs the cell, the Jack a black Queen, and the 10 goes on the Jack.",
        advised_moves=1,
        refused={
            "card_does_not_fit": "The Jack of hearts will need a black Queen. Can you uncover one?",
            "not_next_home": "Three cards lie on the Ace. Where will each of them go?",
        },
        praise="Start every deal like this: find the Aces and 2s, and plan where their cover goes.",
    ),
    GuidedDeal(
        slug="first-win",
        title="Your first win",
        idea="A whole deal, with a guide.",
        text="Follow the blue cards, or go your own way.",
        deal=2723,
        steps=(
            ("73", "Put the 9 of clubs on the 10 of diamonds. The Aces go home by themselves."),
            ("86", "Now dig for the Ace of clubs. Build the 3 of diamonds on the 4 of spades."),
            ("8a", "The 4 of hearts covers a 2. Put it in a free cell for now."),
            ("2b", "The Queen of clubs needs a red King. Put the 6 of hearts in a cell."),
            ("82", "Put the Queen of clubs on the King of diamonds. That empties a column."),
            (
                "28v2",
                "Move the King of diamonds, with the Queen, to the empty column. It frees a 2.",
            ),
            ("78", "Build the Jack of diamonds on the Queen of clubs, to uncover a black King."),
            ("5c", "The 3 of hearts is next. Put the 5 of spades in a cell: one still stays free."),
            ("57", "Put the Queen of diamonds on the King of clubs, and the 3 of hearts is out."),
            ("62", "Put the 6 of diamonds on the 7 of clubs. That uncovers a black 6."),
            ("16", "Put the 5 of hearts on the 6 of spades, and the 3 of clubs can go home."),
            ("64", "Two empty cells move three cards. Put the red 7's run on the 8 of clubs."),
            ("57", "Now for the 5 of diamonds. Build the Jack of clubs on the Queen of diamonds."),
            (
                "56",
                "Move the Jack of spades to the empty column. Its own column empties in return.",
            ),
            (
                "25v2",
                "Move the 7 of clubs, with the 6, to the empty column, to free the 5 of clubs.",
            ),
            ("1a", "All four cells are free again. Use one for the 9 of hearts, to free a 6."),
            ("36", "Dig for the 7 of diamonds. Put the red 10 and its 9 on the Jack of spades."),
            ("3b", "Put the King of hearts in a cell. This near the end, you can afford it."),
            ("36", "The 8 of hearts has a place on the 9 of clubs, so it needs no cell."),
            ("3c", "Put the King of spades in a cell."),
            ("35", "Move the 9 of diamonds to the empty column, and the 7 is out."),
            ("13", "The Jack of hearts blocks its own 10. Put it on the Queen of spades."),
        ),
        praise="You have won a whole game of FreeCell. Now try one of your own.",
    ),
)

LESSONS: dict[str, Lesson] = {lesson.slug: lesson for lesson in _COURSE}
