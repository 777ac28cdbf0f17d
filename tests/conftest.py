from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def shared():
    """The corpora that are kept beside the project."""
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("the shared corpora are not beside the project")
    return folder
