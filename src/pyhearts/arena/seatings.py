"""Every distinct way to seat the bots of a match."""

from itertools import combinations, permutations


def distinct_seatings(listed: list[int], players: int) -> tuple[tuple[int, ...], ...]:
    """The bot in each seat, for each seating.

    The list is repeated round the table as often as it fits, and any seats left over go to each
    choice from it in turn, so that no bot is favoured by its place in the list.
    """
    rounds, spare = divmod(players, len(listed))
    tables = {(*listed * rounds, *extra) for extra in combinations(listed, spare)}
    return tuple(sorted({seating for table in tables for seating in permutations(table)}))
