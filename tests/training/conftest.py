import pytest
from threadpoolctl import threadpool_limits


@pytest.fixture
def one_thread():
    """On a busy machine, threads that wait for each other take minutes."""
    pytest.importorskip("torch").set_num_threads(1)
    with threadpool_limits(1, "blas"):
        yield


@pytest.fixture
def small_runs(monkeypatch, one_thread):
    from pyhearts.training import learner, run

    monkeypatch.setattr(run, "HANDS_A_ROUND", 16)
    monkeypatch.setattr(run, "ROUNDS_A_CHECKPOINT", 2)
    monkeypatch.setattr(run, "DUEL_DEALS", 2)
    monkeypatch.setattr(run, "WIDTHS", dict.fromkeys(learner.WIDTHS, 16))
