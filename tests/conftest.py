from pathlib import Path

import pytest

# Data for test_sampler.py, which allows each claim three seeds. The plugin would collect it and allow one.
collect_ignore = ["engines/sampler_claims.yaml"]


@pytest.fixture(scope="session")
def shared():
    """The corpora that are kept beside the project."""
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("the shared corpora are not beside the project")
    return folder
