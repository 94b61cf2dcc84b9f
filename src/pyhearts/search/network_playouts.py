"""Playouts with the network in every seat."""

import random
from collections.abc import Sequence
from math import log

import numpy as np

import pyhearts as ph
from pyhearts.core.passing import is_scatter
from pyhearts.fast.games import GAME, PASSING, begin_hands, position_in, store, write_game
from pyhearts.fast.jit import kernel
from pyhearts.fast.position import redealt
from pyhearts.fast.rules import PackedRules, pack_rules
from pyhearts.network.compiled import compiled
from pyhearts.network.information_set import rule_facts
from pyhearts.network.model import MARGIN, POINTS_PER_VALUE, Network, rate_cards
from pyhearts.network.rollouts import FORGETS_THE_PASS, Ints, Records, Rollouts
from pyhearts.search.playouts import Candidate, Outcomes, Playouts
from pyhearts.search.utility import Doubles, could_end_the_game

# Of the network's favourites, so many are worth a race.
_MOST_CARDS, _MOST_PASSES = 5, 8
_SHORT_PLAYOUTS = 3  # So many that stop at a horizon take about as long as a whole one.


class NetworkPlayouts(Playouts):
    """For a seat that has to pass or to play, at a table for which the network was trained.

    With a `horizon`, a playout stops when the seat faces its nth real choice after the move, and
    takes the network's value there. That value is in points, so a hand that could end the game is
    always played to its end.
    """

    cost = 20.0

    def __init__(
        self, view: ph.View, rng: random.Random, network: Network, horizon: int | None = None
    ) -> None:
        super().__init__(view, rng, network)
        self.horizon = None if could_end_the_game(view) else horizon
        if self.horizon:
            self.cost /= _SHORT_PLAYOUTS
        self._network = compiled(network)
        self._record = np.zeros(1, GAME)
        write_game(self._record[0], ph.sample_state(view, rng))

    def shortlist(self, cards: Sequence[ph.Card]) -> list[Candidate]:
        """The network's favourites, the likeliest first."""
        if self.view.phase is ph.Phase.PASSING:
            passes = enumerate(self._likely_passes(), start=1)
            return [Candidate(cards, prior=-log(place)) for place, cards in passes]
        logits = rate_cards(self._network, self.view).among(cards).logits
        liked = np.argsort(-logits)[:_MOST_CARDS]
        return [Candidate(cards[number], prior=float(logits[number])) for number in liked]

    def play(self, candidates: Sequence[Candidate], deals: Ints) -> Outcomes:
        view = self.view
        rules = view.rules
        tables = self.imagine(np.tile(deals, (len(candidates), 1)))
        indexes = [[card.index for card in each.cards] for each in candidates]
        live = self._make_moves(tables, np.repeat(indexes, len(deals), axis=0))
        values = self._play_on(tables, live)
        shape = len(candidates), *deals.shape
        piles, shooters = tables.piles_and_shooters()
        scores = tables.scores[:, : rules.players].reshape(shape)
        games = tables.games.reshape(shape[:2])
        outcomes = self._outcomes(
            scores,
            piles.reshape(shape),
            shooters.reshape(shape[:2]),
            games["plays"][..., len(view.plays) :][..., : sum(view.hand_sizes)],
            games["exchanged"][..., view.seat] if view.phase is ph.Phase.PASSING else None,
        )
        values = values.reshape(shape[:2]) * (POINTS_PER_VALUE / rule_facts(rules).scale)
        return outcomes._replace(worths=np.where(np.isnan(values), outcomes.worths, values))

    def imagine(self, deals: Ints) -> Rollouts:
        """A table for each deal. In play, only the viewer remembers the pass."""
        view = self.view
        records = self._record.repeat(len(deals))
        styles = np.zeros(deals.shape, np.int64)
        if view.phase is ph.Phase.PASSING:
            records["dealt"][:, : view.rules.players] = deals
            begin_hands(pack_rules(view.rules), records)
        else:
            styles[:, np.arange(view.rules.players) != view.seat] = FORGETS_THE_PASS
            _redeal(pack_rules(view.rules), records, deals)
        return Rollouts([view.rules], np.zeros(len(deals), np.int64), records, styles)

    def _likely_passes(self) -> list[tuple[ph.Card, ...]]:
        """By a beam search of the policy, the likeliest first."""
        view = self.view
        beam: dict[tuple[ph.Card, ...], float] = {(): 0.0}
        for _ in view.pass_route:
            longer: dict[tuple[ph.Card, ...], float] = {}
            for picked, chance in beam.items():
                rating = rate_cards(self._network, view, picked)
                for card, more in zip(rating.cards, rating.log_chances, strict=True):
                    cards = (*picked, card)
                    cards = cards if is_scatter(view.pass_route) else tuple(sorted(cards))
                    longer[cards] = np.logaddexp(longer.get(cards, -np.inf), chance + more)
            beam = dict(sorted(longer.items(), key=lambda item: -item[1])[:_MOST_PASSES])
        return list(beam)

    def _make_moves(self, tables: Rollouts, moves: Ints) -> Ints:
        """Returns the tables still going. Seats pass in order, so others may have to go first."""
        live = np.arange(len(moves))
        seat = self.view.seat
        if self.view.phase is not ph.Phase.PASSING:
            return tables.advance(live, moves[:, 0])
        live = tables.advance(live)
        while len(passing := live[tables.games["phase"][live] == PASSING]):
            cards = np.empty_like(passing)
            own = tables.turns(passing) == seat
            picked = np.bitwise_count(tables.games["passes"][passing[own], seat])
            cards[own] = moves[passing[own], picked]
            cards[~own] = tables.favourites(passing[~own], self._network)
            live = np.union1d(np.setdiff1d(live, passing), tables.advance(passing, cards))
        return live

    def _play_on(self, tables: Rollouts, live: Ints) -> Doubles:
        """The network's value at each table that stopped at the horizon, and NaN at the others."""
        network = self._network
        horizon = self.horizon
        choices_faced = np.zeros(len(tables.games), np.int64)
        while True:
            if horizon:
                choices_faced[live] += tables.turns(live) == self.view.seat
                live = live[choices_faced[live] < horizon]
            if not len(live):
                break
            live = tables.advance(live, tables.favourites(live, network))
        values = np.full(len(tables.games), np.nan)
        if len(stopped := np.flatnonzero(choices_faced == horizon)):
            found = tables.describe(stopped, policy=False, hidden=True)
            summaries = network.summarise(found.situations)
            values[stopped] = network.values(summaries, found.hidden_hands)[:, MARGIN]
        return values


@kernel
def _redeal(rules: PackedRules, records: Records, deals: Ints) -> None:
    for row in range(len(records)):
        at = position_in(records[row])
        store(records[row], redealt(rules, at, deals[row]))
