import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import false_discovery_control

from pathshift.stats.resampling import benjamini_hochberg, block_sizes, shard_blocks, storey


@given(st.integers(1, 5000), st.integers(1, 300), st.integers(1, 40))
def test_shards_cover_every_resample_once(resamples, size, shards):
    sizes = block_sizes(resamples, size)
    blocks = [block for shard in range(shards) for block in shard_blocks(len(sizes), shard, shards)]
    assert blocks == list(range(len(sizes)))
    assert sum(sizes) == resamples


@given(st.lists(st.floats(1e-9, 1), min_size=1, max_size=50))
def test_benjamini_hochberg_agrees_with_scipy(p):
    np.testing.assert_allclose(benjamini_hochberg(np.array(p)), false_discovery_control(p))


def test_storey_agrees_with_qvalue(rscript, tmp_path):
    random = np.random.default_rng(0)
    p = np.concatenate([random.uniform(size=700), random.beta(0.2, 5, 300)])
    np.savetxt(tmp_path / "p.txt", p)
    expected = rscript('cat(qvalue(scan("p.txt", quiet = TRUE))$qvalues)', "qvalue")
    np.testing.assert_allclose(storey(p), np.array(expected.split(), float), rtol=1e-3)


@pytest.mark.parametrize(("tests", "null_share"), [(100, 0.5), (10, 1)])
def test_storey_floors_the_share_of_nulls_and_needs_enough_tests(tests, null_share):
    p = np.linspace(0.001, 0.04, tests)
    np.testing.assert_allclose(storey(p), null_share * false_discovery_control(p))
