import gc
import os

from hypothesis import HealthCheck, settings

# Seeded and quick unless asked otherwise: HYPOTHESIS_PROFILE=deep searches anew, at length.
common = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", derandomize=True, max_examples=60, **common)
settings.register_profile("deep", derandomize=False, max_examples=2000, **common)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))

# Numba, PyTorch and the collected tests are a large heap, which the collector would walk often.
gc.set_threshold(50_000)


def pytest_collection_finish():
    gc.freeze()
