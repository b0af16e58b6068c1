from games.solver.kernels.scoring import Weights

FIRST = Weights(41, 62, 21, 20, 10, 6, 28, 3, -6, 12, 100, 0, -5, 56, 6, 13, 10)
SECOND = Weights(
    in_play=15,
    loose=14,
    blocker=22,
    loose_blocker=31,
    suit_blocker=25,
    loose_suit_blocker=0,
    over_next=20,
    loose_over_next=7,
    inversion=-4,
    over_holder=4,
    used_cell=157,
    cell_rank=0,
    stranded=-4,
    used_column=71,
    low_base=17,
    cramped=7,
    lag=-2,
)
THIRD = Weights(
    in_play=15,
    loose=79,
    blocker=17,
    loose_blocker=14,
    suit_blocker=13,
    loose_suit_blocker=18,
    over_next=4,
    loose_over_next=3,
    inversion=0,
    over_holder=13,
    used_cell=94,
    cell_rank=-4,
    stranded=5,
    used_column=58,
    low_base=9,
    cramped=50,
    lag=-3,
)
SHORT = Weights(19, 33, 3, 95, 18, 12, 21, 4, 0, 3, 101, 1, -2, 77, 8, 2, 2)
