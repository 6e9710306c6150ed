import random
from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from extrait.metrics.oracle import Overlap
from extrait.reading.assembly import from_text
from extrait.text.analysis import Analysis
from extrait.training.extracts import best_extracts
from extrait.training.labels import oracle_labels, raml_labels

WORDS = ["red", "cat", "dog", "sun", "map", "box", "pen", "cup", "hat", "net", "log", "van"]


def analysed(sentences, reference):
    text = " ".join(f"{' '.join(words).capitalize()}." for words in sentences)
    analysis = Analysis([from_text(text, "en")])
    return analysis, Overlap.of(analysis.tokens, " ".join(reference), "en")


def rouge1(words, reference):
    return 2 * (Counter(words) & Counter(reference)).total() / (len(words) + len(reference))


@pytest.mark.parametrize("seed", range(20))
def test_the_beam_finds_what_exhaustive_search_does(seed):
    rng = random.Random(seed)
    sentences = [rng.choices(WORDS, k=rng.randint(3, 7)) for _ in range(9)]
    reference = rng.choices(WORDS, k=14)
    every = (each for size in range(1, 10) for each in combinations(sentences, size))
    scores = [rouge1([word for words in each for word in words], reference) for each in every]
    analysis, overlap = analysed(sentences, reference)
    found = best_extracts(analysis.tokens, overlap, 25, 9)
    assert [each.rouge1 for each in found] == pytest.approx(sorted(scores, reverse=True)[:25])
    assert len({each.sentences for each in found}) == 25


def test_raml_weighs_extracts_by_their_reward_or_by_its_exponential():
    example = analysed([["red", "cat", "dog"], ["sun", "map", "red"]], ["red", "cat", "dog"])
    # ROUGE-1 is 1 for the first sentence, 2/3 for both, and 1/3 for the second.
    assert raml_labels(*example, {"candidates": 25, "tau": 0}) == pytest.approx([5 / 6, 1 / 2])
    first, both, second = np.exp([3, 2, 1]) / np.exp([3, 2, 1]).sum()
    expected = [first + both, both + second]
    assert raml_labels(*example, {"candidates": 25, "tau": 1 / 3}) == pytest.approx(expected)
    assert oracle_labels(*example, {}).tolist() == [1, 0]
