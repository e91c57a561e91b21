"""A query reuses what earlier ones worked out, which must never show in its answer."""

from random import Random

import numpy as np
import pytest

import np_core
from np_core.attacks.modes import Mode
from np_core.attacks.running_scores import RunningScores
from np_core.attacks.working_set import WorkingSet
from np_core.cpp.lexer import lex
from np_core.features.channels import lexical_features
from np_core.features.ngrams import features_of, normal_form_sequences, written_sequences
from np_core.features.variants import lexical_features_of_text, raw_features, standard_features
from np_core.rewrite.forms import Form
from np_core.rewrite.moves.costume import as_text
from np_core.rewrite.normalizer import tree_in
from np_core.rewrite.queries.program import Program
from tests.support import QUESTIONED, parsed

FILES = sorted(QUESTIONED.glob("*.cpp"))[:2]


def variants(path, template):
    random = Random(0)
    trees = [parsed(path.read_bytes()).tree]
    while len(trees) < 30:
        move = random.choice(Mode.WIDE.moves)
        if tree := move.apply(Program(random.choice(trees[-4:])), random.getrandbits(32), template):
            trees.append(tree)
    return trees


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_variants_have_the_features_and_scores_that_they_would_have_alone(model, path):
    profiles = model.scorers[Form.RAW][-1]
    running = RunningScores(profiles)
    for tree in variants(path, model.templates[0]):
        text = as_text(tree)
        raw = raw_features(text, tree)
        assert np.array_equal(raw, features_of(written_sequences(lex(text), tree)))
        assert np.array_equal(running.of(raw), profiles.score(raw).by_author)
        np.testing.assert_equal(lexical_features_of_text(text), lexical_features(lex(text)))
        standard = tree_in(Form.STANDARD, tree, remember=True)
        assert np.array_equal(standard_features(standard), features_of(normal_form_sequences(standard)))


@pytest.mark.parametrize(
    "text",
    [
        "",
        'int a;\nauto s = R"(one\n  two)";\n',
        "int a; /* one\ntwo */ int b;\n",
        "// Copyright 2020 Someone\nint a; // mine\n",
        "#define ONE \\\n  1\n",
        'char *s = "one\\\ntwo";\n',
        "int a;  \n \nint b;\n",
        "vector<::\nT> a;\n",
    ],
)
def test_a_line_is_read_with_the_others_where_they_matter(text):
    tree = parsed("int a;").tree
    assert np.array_equal(raw_features(text, tree), features_of(written_sequences(lex(text), tree)))
    np.testing.assert_equal(lexical_features_of_text(text), lexical_features(lex(text)))


def test_attacks_that_share_a_file_end_as_each_would_alone(model):
    settings = np_core.Settings(jobs=1)
    together = np_core.robustness(FILES, model=model, budget=20, settings=settings)
    for form in (Form.RAW, Form.STANDARD):
        alone = np_core.robustness(FILES, model=model, budget=20, form=form, settings=settings)
        assert [file.views[form] for file in alone.files] == [file.views[form] for file in together.files]
        assert any(file.views[form].queries for file in alone.files)


def test_only_items_that_no_recent_query_met_lose_what_they_remember():
    tree = parsed("int kept; int dropped;").tree
    asked = []
    working_set = WorkingSet()
    for item in tree.items:
        item.fact(asked.append)
    for met in [tree] + 20 * [tree.with_items(tree.items[:1])]:
        working_set.add(met)
        working_set.end_query()
    for item in tree.items:
        item.fact(asked.append)
    kept, dropped = tree.items
    assert asked == [kept, dropped, dropped]
