"""The lessons, in order. A slug is an address, and is stored with each attempt, so it stays."""

from django.utils.translation import gettext_lazy as _

from modes.lessons.lesson import Drill, GuidedDeal, Lesson, Nudge

_NO_CELLS_YET = _("Tap a card once, then tap where it should go.")

_COURSE = (
    Drill(
        slug="home",
        # Translators: A lesson's title.
        title=_("Sending cards home"),
        idea=_("Each suit goes up from its Ace."),
        # Translators: They are hearts.
        goal=_("Send the Ace, 2 and 3 home in 3 moves."),
        text=_(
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
        nudges=(Nudge("2H", None, _("The 2 of hearts can go straight home, on top of its Ace.")),),
        tip=_("Send the hearts to their foundation, lowest first."),
        refused={
            "not_next_home": _("A foundation starts with its Ace, and then goes up one at a time."),
            # Translators: To a learner who tried to put a card on a column. "them" is the columns.
            "card_does_not_fit": _("Not onto another column. The foundations are apart from them."),
            "no_cells": _NO_CELLS_YET,
        },
        # Translators: "one" is a card.
        praise=_("Get all 52 cards home, and you have won. A double-tap sends one there too."),
    ),
    Drill(
        slug="building",
        # Translators: A lesson's title.
        title=_("Building down"),
        idea=_("Red on black, and black on red."),
        goal=_("Send the 9 of hearts home in 3 moves."),
        text=_(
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
            # Translators: The learner has put the Queen of hearts on a black King.
            Nudge("QH", None, _("That fits, but the Queen of diamonds needs that black King.")),
            Nudge(None, "column", _("That fits, but it does nothing to uncover the 9 of hearts.")),
        ),
        tip=_("Move only the cards that lie on the 9 of hearts."),
        advised_moves=2,
        refused={
            "card_does_not_fit": _(
                "Look for a card one higher and of the other colour. "
                "A black 10 needs a red Jack, and a red Queen needs a black King."
            ),
            "not_next_home": _("The 9 of hearts is covered. First move the cards that lie on it."),
            "no_cells": _NO_CELLS_YET,
        },
        praise=_("Red on black and black on red, always one lower. That is how cards are dug out."),
    ),
    Drill(
        slug="cells",
        # Translators: A lesson's title.
        title=_("Free cells"),
        idea=_("Somewhere to park one card."),
        goal=_("Send the 9 and 10 of hearts home in 4 moves."),
        text=_(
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
                None,
                "cell",
                _("Any card can go in a cell, but that move uncovers nothing you need."),
            ),
        ),
        tip=_("Put what lies on the 9 of hearts in the cells. A card can go home from a cell."),
        advised_moves=2,
        # Translators: "the 10" is the 10 of hearts, which waits in a free cell.
        later_tip=_("The 9 of hearts is uncovered. Send it home, and then the 10 from its cell."),
        refused={
            "cell_taken": _("A free cell holds only one card. Choose an empty one."),
            "card_does_not_fit": _("That does not fit there. An empty free cell takes any card."),
            "not_next_home": _(
                "The 9 of hearts goes first. Put the cards on it in the free cells."
            ),
        },
        praise=_("A card waits in its cell until it can go home, or back onto a column."),
    ),
    Drill(
        slug="runs",
        # Translators: A lesson's title.
        title=_("Moving a run"),
        idea=_("Cards in order move together."),
        goal=_("Send the 9 of hearts home in 2 moves."),
        # Translators: The Queen of spades, the Jack of diamonds and the 10 of clubs.
        text=_(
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
                "TC",
                None,
                # Translators: The Queen of spades heads the run.
                _("A cell takes only one card. The Queen's whole run fits on a red King."),
            ),
            Nudge(
                "JD",
                None,
                # Translators: The run is the Queen of spades, Jack of diamonds and 10 of clubs.
                _("Only the Jack and 10 fit there. The Queen's whole run fits on a red King."),
            ),
            Nudge("QC", "column", _("The Queen of spades and her run need that red King.")),
        ),
        tip=_("Move the Queen of spades, with her whole run, onto a red King."),
        advised_moves=1,
        refused={
            "run_does_not_fit": _("A run goes where its highest card fits. Look for a red King."),
            "card_does_not_fit": _(
                "That does not fit there. The Queen of spades needs a red King."
            ),
            "one_card_only": _("A run can only go to a column. Look for a red King."),
            "not_next_home": _("The 9 of hearts is covered. First move the run that lies on it."),
        },
        praise=_(
            "Three cards in one move. The empty cells made that possible, as you will see next."
        ),
    ),
    Drill(
        slug="run-limit",
        # Translators: A lesson's title.
        title=_("The run limit"),
        idea=_("How many cards can move at once."),
        goal=_("Send the 9 of diamonds home in 3 moves."),
        # Translators: “Max move” is a label over the table. Use the same words as there.
        text=_(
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
            # Translators: The learner has put the Queen of diamonds on a black King.
            Nudge("QD", None, _("That empties a cell, but takes the King that the run needs.")),
            Nudge(
                # Translators: Max move is a label over the table. "two empty" is two empty cells.
                None,
                "cell",
                _("Filling a cell lowers Max move. The run of three needs two empty."),
            ),
        ),
        tip=_("The run of three needs two empty cells. Which card can leave its cell?"),
        advised_moves=1,
        later_tip=_("Two cells are empty now, so the run of three can move to a black King."),
        refused={
            "run_too_long": _(
                "Three cards need two empty cells, and you have one. "
                "First move a card out of its cell, onto a column."
            ),
        },
        praise=_("With two empty cells, three cards could move. Each empty cell adds one."),
    ),
    Drill(
        slug="keeping-cells",
        # Translators: A lesson's title.
        title=_("Keeping cells free"),
        idea=_("Use a column before a cell."),
        goal=_("Send the 9 of clubs home in 4 moves."),
        text=_(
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
                # Translators: The learner has put the 10 of spades in a free cell.
                _(
                    "Now one cell is left, and the run of three needs two. "
                    "The 10 of spades has a place on a column."
                ),
            ),
            Nudge(
                "TH", None, _("Keep the run together. With two empty cells, all three can move.")
            ),
            Nudge(
                None,
                "cell",
                # Translators: "one" is a free cell.
                _("That spends a cell for nothing. Only the King of diamonds needs one."),
            ),
        ),
        tip=_("Clear the 9 of clubs from the foot of its column, and keep two cells empty."),
        refused={
            "card_does_not_fit": _("It does not fit there. A card with no place needs a cell."),
        },
        praise=_("You spent a cell only on the card that had nowhere else to go."),
    ),
    Drill(
        slug="empty-columns",
        # Translators: A lesson's title.
        title=_("Empty columns"),
        # Translators: "They" is empty columns.
        idea=_("They double what you can move."),
        goal=_("Send the 8 of diamonds home in 3 moves."),
        text=_(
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
            Nudge(
                "JC", None, _("Two empty cells move only three cards. Empty a column instead."), 1
            ),
            Nudge("QC", "column", _("The Queen of spades and her run need that red King.")),
            Nudge(
                None,
                "cell",
                _("That fills your last cell. Four cards need a cell and a column, both empty."),
            ),
            Nudge(
                None,
                "empty column",
                _("Keep that column empty, and the whole run can go on the red King."),
            ),
        ),
        tip=_("One column has a single card that fits on another. Empty that column."),
        advised_moves=1,
        later_tip=_("With that column empty, the run of four can move to the red King."),
        refused={
            "run_too_long": _(
                "One empty cell moves two cards. An empty column would double that to four. "
                "Which column can you empty?"
            ),
            "run_too_long_for_empty_column": _(
                "A column doubles Max move only while it stays empty. "
                "Move the run onto the red King instead."
            ),
        },
        # Translators: It doubled how many cards could move. "Empty one" is a column.
        praise=_("One empty column turned two cards into four. Empty one as early as you can."),
    ),
    Drill(
        slug="holding-back",
        # Translators: A lesson's title.
        title=_("Holding a card back"),
        idea=_("When not to send a card home."),
        goal=_("Send the 8 of hearts and the 10 of spades home in 4 moves."),
        text=_("A card that goes home never comes back. First ask whether a lower card needs it."),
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
                # Translators: The learner has sent the 10 of spades home.
                _(
                    "Too soon. The 9 of hearts needed that black 10, "
                    "and now nothing can move at all."
                ),
            ),
            # Translators: The 10 of spades, and the 8 of hearts, on which the 9 lies.
            Nudge("9D", None, _("The 9 of hearts needs that black 10, to get off the 8."), 1),
        ),
        # Translators: "the 9" is the 9 of hearts.
        tip=_("The 8 of hearts goes home first, then the 9, and the 10 of spades last."),
        advised_moves=1,
        # Translators: The 9 of hearts is lying on the 10 of spades.
        later_tip=_("The hearts go home in order, and the 10 of spades once the 9 has left it."),
        refused={
            "every_cell_taken": _("The cells are full. The 9 of hearts needs a black 10."),
            "cell_taken": _("The cells are full. The 9 of hearts needs a black 10."),
        },
        praise=_("In a real game, only the cards that nothing can need go home by themselves."),
    ),
    Drill(
        slug="buried-aces",
        # Translators: A lesson's title.
        title=_("Digging out an Ace"),
        idea=_("Plan first, and then dig."),
        goal=_("Send the Ace of clubs home in 5 moves."),
        text=_(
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
                # Translators: The learner has put the King of diamonds in the last free cell.
                _(
                    "Too soon. The Jack of hearts will need the Queen of clubs, "
                    "and the run on her cannot move without that cell."
                ),
                1,
            ),
            Nudge(
                None, "cell", _("The King of diamonds fits nowhere else, so it needs that cell.")
            ),
            Nudge(
                "JS", None, _("That fits, but it uncovers no place for the cards on the Ace."), 1
            ),
        ),
        # Translators: The King of diamonds, Jack of hearts and 10 of clubs lie on the Ace.
        tip=_("The King needs the cell, the Jack a black Queen, and the 10 goes on the Jack."),
        advised_moves=1,
        refused={
            "card_does_not_fit": _(
                "The Jack of hearts will need a black Queen. Can you uncover one?"
            ),
            "not_next_home": _("Three cards lie on the Ace. Where will each of them go?"),
        },
        # Translators: "their cover" is the cards that lie on them.
        praise=_(
            "Start every deal like this: find the Aces and 2s, and plan where their cover goes."
        ),
    ),
    GuidedDeal(
        slug="first-win",
        # Translators: A lesson's title.
        title=_("Your first win"),
        idea=_("A whole deal, with a guide."),
        # Translators: The guide marks the cards to move in blue.
        text=_("Follow the blue cards, or go your own way."),
        goal=_("Send all 52 cards home."),
        deal=2723,
        steps=(
            ("73", _("Put the 9 of clubs on the 10 of diamonds. The Aces go home by themselves.")),
            ("86", _("Now dig for the Ace of clubs. Build the 3 of diamonds on the 4 of spades.")),
            # Translators: "it" is the 4 of hearts.
            ("8a", _("The 4 of hearts covers a 2. Put it in a free cell for now.")),
            ("2b", _("The Queen of clubs needs a red King. Put the 6 of hearts in a cell.")),
            ("82", _("Put the Queen of clubs on the King of diamonds. That empties a column.")),
            (
                "28v2",
                # Translators: The Queen of clubs lies on the King. "It" is the move.
                _("Move the King of diamonds, with the Queen, to the empty column. It frees a 2."),
            ),
            ("78", _("Build the Jack of diamonds on the Queen of clubs, to uncover a black King.")),
            (
                "5c",
                # Translators: It is the next to be dug out. "one" is a free cell.
                _("The 3 of hearts is next. Put the 5 of spades in a cell: one still stays free."),
            ),
            (
                "57",
                # Translators: "is out" means that nothing covers it.
                _("Put the Queen of diamonds on the King of clubs, and the 3 of hearts is out."),
            ),
            ("62", _("Put the 6 of diamonds on the 7 of clubs. That uncovers a black 6.")),
            ("16", _("Put the 5 of hearts on the 6 of spades, and the 3 of clubs can go home.")),
            # Translators: The run that a red 7 heads.
            ("64", _("Two empty cells move three cards. Put the red 7's run on the 8 of clubs.")),
            (
                "57",
                # Translators: It is the next to be dug out.
                _("Now for the 5 of diamonds. Build the Jack of clubs on the Queen of diamonds."),
            ),
            (
                "56",
                _("Move the Jack of spades to the empty column. Its own column empties in return."),
            ),
            (
                "25v2",
                # Translators: The 6 of diamonds lies on the 7.
                _("Move the 7 of clubs, with the 6, to the empty column, to free the 5 of clubs."),
            ),
            ("1a", _("All four cells are free again. Use one for the 9 of hearts, to free a 6.")),
            # Translators: "its 9" is the black 9 that lies on the 10.
            ("36", _("Dig for the 7 of diamonds. Put the red 10 and its 9 on the Jack of spades.")),
            ("3b", _("Put the King of hearts in a cell. This near the end, you can afford it.")),
            ("36", _("The 8 of hearts has a place on the 9 of clubs, so it needs no cell.")),
            ("3c", _("Put the King of spades in a cell.")),
            # Translators: The 7 of diamonds is then uncovered.
            ("35", _("Move the 9 of diamonds to the empty column, and the 7 is out.")),
            # Translators: It lies on the 10 of hearts. "it" is the Jack.
            ("13", _("The Jack of hearts blocks its own 10. Put it on the Queen of spades.")),
        ),
        praise=_("You have won a whole game of FreeCell. Now try one of your own."),
    ),
)

LESSONS: dict[str, Lesson] = {lesson.slug: lesson for lesson in _COURSE}
