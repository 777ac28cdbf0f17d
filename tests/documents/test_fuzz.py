import random

import pytest

from benchmarks.fuzz_readers import NAMES, check, random_text


@pytest.mark.parametrize("name", NAMES)
def test_random_markup_is_read_with_true_places(name):
    generator = random.Random(name)
    for _ in range(150):
        check(random_text(generator, 25), name)
