import numpy as np
import pytest

from pyhearts.network.compiled import CompiledNetwork
from pyhearts.network.inputs import CARD, row_widths
from pyhearts.network.model import LAYERS, Network, shapes


@pytest.mark.parametrize("sizes", [(256, 192, 192, 96), (70, 1, 0, 64)])
def test_its_layers_give_what_numpy_does_whatever_their_widths(sizes):
    rng = np.random.default_rng(0)
    names = dict.fromkeys(width for _, width in LAYERS.values() if isinstance(width, str))
    widths = dict(zip(names, sizes * 2, strict=False))
    network = Network({n: rng.normal(0, 0.1, s).astype("f4") for n, s in shapes(widths).items()})
    situations, hidden, cards = (
        (rng.normal(size=(70, width)) * (rng.random((70, width)) < 0.3)).astype("f4")
        for width in (*row_widths(4), CARD.size)
    )
    situations[0] = 0

    def outputs(network):
        summaries = network.summarise(situations)
        logits = network.logits(summaries, cards, np.arange(70)[::-1])
        return logits, network.values(summaries, hidden), network.beliefs(summaries)

    for ours, numpys in zip(outputs(CompiledNetwork(network)), outputs(network), strict=True):
        assert ours == pytest.approx(numpys, abs=1e-4)
