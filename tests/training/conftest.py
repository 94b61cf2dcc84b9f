import pytest
from threadpoolctl import threadpool_limits


@pytest.fixture
def one_thread():
    """On a busy machine, threads that wait for each other take minutes."""
    pytest.importorskip("torch").set_num_threads(1)
    with threadpool_limits(1, "blas"):
        yield
