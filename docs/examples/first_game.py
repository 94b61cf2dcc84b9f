"""A whole game of Windows Hearts among four players who choose at random."""

import random

import pyhearts as ph

rng = random.Random(1)
state = ph.new_game(seed=7)
while state.phase is not ph.Phase.GAME_OVER:
    if state.phase is ph.Phase.PASSING:
        seat = state.waiting_for[0]
        state = ph.apply_pass(state, seat, rng.sample(list(state.hands[seat]), 3))
    elif state.phase is ph.Phase.PLAYING:
        state = ph.play_card(state, rng.choice(ph.legal_moves(state)))
    else:
        state = ph.next_hand(state)

names = [state.rules.seat_name(seat) for seat in range(4)]
print("Hand", *(f"{name:>6}" for name in names))
for number, row in enumerate(state.sheet, 1):
    print(f"{number:>4}", *(f"{total:>6}" for total in row.totals))
print(f"Won by {' and '.join(names[seat] for seat in state.winners)}.")
