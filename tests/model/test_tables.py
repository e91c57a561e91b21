"""The fast ways to look up and add up weights give what the plain ways do."""

import numpy as np
import pytest

from np_core.model.common.sparse_weights import SparseWeights
from np_core.system.arrays import HashIndex, union

TABLES = {
    "empty": [],
    "spread": np.random.default_rng(0).integers(0, 2**32, 5_000),
    "crowded": range(1_000, 3_000, 2),
    "at both ends": [0, 2**32 - 1],
}


@pytest.mark.parametrize("name", TABLES)
def test_an_index_finds_just_the_keys_that_its_table_has(name):
    table = union([np.array(TABLES[name], np.uint32)])
    keys = np.concatenate([table[::-3], table + np.uint32(1), np.uint32([0, 7, 7, 2**32 - 1])])
    places, found = HashIndex(table).find(keys)
    assert found.tolist() == np.flatnonzero(np.isin(keys, table)).tolist()
    assert table[places].tolist() == keys[found].tolist()


@pytest.mark.parametrize("authors", [1, 3, 60])
def test_sparse_weights_add_up_as_their_whole_table_does(authors):
    random = np.random.default_rng(authors)
    is_weighted = random.random((300, authors)) < random.random((300, 1)) ** 3
    table = random.integers(1, 256, is_weighted.shape, np.uint8) * is_weighted
    table = np.column_stack([table, np.zeros(300, np.uint8)])  # an author whom this fold lacks
    starts = np.append(0, np.count_nonzero(table, axis=1).cumsum()).astype(np.uint32)
    weights = SparseWeights(starts, table.nonzero()[1].astype(np.uint16), table[table > 0])
    for features in (np.flatnonzero(random.random(300) < 0.6), np.zeros(0, np.intp)):
        shown = table[features].astype(int)
        assert weights.totals(features, authors + 1).tolist() == shown.sum(axis=0).tolist()
        subsets = random.random((5, len(features))) < 0.5
        assert (
            weights.totals_of_subsets(features, subsets, authors + 1).tolist() == (subsets @ shown).tolist()
        )
        for author in (0, authors):
            weighted, values = weights.of_author(features, author)
            assert weighted.tolist() == np.flatnonzero(shown[:, author]).tolist()
            assert values.tolist() == shown[weighted, author].tolist()
