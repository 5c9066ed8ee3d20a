from pathlib import Path

import pytest
import servers

SHARED_DATA = Path(__file__).parents[2] / "shared" / "data"


@pytest.fixture(scope="session")
def shared_data():
    if not SHARED_DATA.is_dir():
        pytest.skip("the public data sets are not in ../shared/data")
    return SHARED_DATA


@pytest.fixture(scope="session")
def virtuoso():
    with servers.virtuoso() as server:
        yield server


@pytest.fixture(scope="session", autouse=True)
def private_environment(tmp_path_factory):
    """Keeps the tests from the user's cache, endpoint and credentials."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("KGVERB_CACHE", str(tmp_path_factory.mktemp("cache")))
        for name in ("KGVERB_ENDPOINT", "KGVERB_TOKEN", "KGVERB_USER", "KGVERB_PASSWORD"):
            patch.delenv(name, raising=False)
        yield
