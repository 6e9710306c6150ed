"""Each method on a case small enough to work out by hand."""

import math
import tracemalloc

import pytest

import extrait
from extrait.scoring.methods import METHODS


def scores(method, text, **options):
    return [each.score for each in extrait.load(method).score(text, language="en", **options)]


def picks(method, text, count):
    summary = extrait.summarize(text, model=method, sentences=count, selection="plain")
    return [sentence.index for sentence in summary.sentences]


def test_lead_takes_the_first_sentences_whatever_they_are():
    assert picks("lead", "Yes. But why? The dam is full of water today.", 2) == [0, 1]


def test_lead_under_a_cap_is_a_prefix():
    text = "The dam is full. The gates will open at noon for six hours. Keep away."
    assert extrait.summarize(text, model="lead", words=7).text == "The dam is full."


def test_lexrank():
    # Neighbours have cosine c = ln 1.5 / √(2 (ln² 3 + ln² 1.5)) = 0.24483, and each itself 1.
    # The middle one solves p = 0.05 + 0.85 (p / (1 + 2c) + (1 - p) c / (1 + c)).
    expected = [0.31798, 0.36404, 0.31798]
    assert scores("lexrank", "Red fox. Fox owl. Owl elk.") == pytest.approx(expected, abs=1e-4)


def test_textrank():
    # The edges weigh 1 / (2 ln 2) and 1 / (3 ln 2), so the middle one passes on 60% and 40%.
    middle = 0.9 / 1.85
    expected = [0.05 + 0.85 * 0.6 * middle, middle, 0.05 + 0.85 * 0.4 * middle]
    found = scores("textrank", "Red fox. Fox owl. Owl elk deer hare.")
    assert found == pytest.approx(expected, abs=1e-4)


def test_biased_textrank_favours_what_is_linked_to_the_query():
    text = "Red fox. Owl elk. Owl hare. Fox mole."
    assert scores("textrank", text) == pytest.approx([0.25] * 4)
    red, owl, _, mole = scores("biased-textrank", text, query="red")
    assert red > mole > 1.5 * owl


def test_positionrank():
    # The walk restarts at "fox" with (1 + 1/3) / (1 + 1/2 + 1/3) = 8/11.
    fox = (0.15 * 8 / 11 + 0.85) / 1.85
    assert scores("positionrank", "Fox owl. Fox.") == pytest.approx([1, fox], abs=1e-4)


def test_lsa():
    # The squared singular values are (9 ± √65) / 2 and 1; only the first is a main topic.
    found = scores("lsa", "Fox owl elk hare deer. Fox owl elk hare. Mole.")
    assert found == pytest.approx([2.1897, 1.9330, 0], abs=1e-3)


def test_sumbasic_turns_to_the_next_word_once_one_is_said():
    text = "Fox fox owl. Fox elk. Hare hare deer."
    assert scores("sumbasic", text) == pytest.approx([7 / 24, 1 / 4, 5 / 24])
    assert picks("sumbasic", text, 2) == [0, 2]


def test_luhn_parts_clusters_at_five_other_words():
    text = "Fox bit fox. Fox ran far over hills, fox. Fox swam in the big lake, fox. Nobody came."
    assert scores("luhn", text) == pytest.approx([4 / 3, 4 / 6, 1, 0])


def test_kl():
    # The document is half fox, a quarter owl and a quarter elk; the empty summary is uniform.
    def fall(fox, owl, elk):
        total = fox + owl + elk + 3
        shares = [(count + 1) / total * 3 for count in (fox, fox, owl, elk)]
        return math.prod(shares) ** 0.25

    text = "Fox. Fox owl. Elk."
    assert scores("kl", text) == pytest.approx([fall(1, 0, 0), fall(1, 1, 0), fall(0, 0, 1)])
    assert picks("kl", "Red fox. Fox red. Owl elk. Elk owl.", 2) == [0, 2]


@pytest.mark.parametrize("model", ["default", *METHODS])
def test_memory_grows_no_faster_than_the_document(model):
    def peak(count):
        text = " ".join(
            f"Barge {n} took {n % 97} tons of grain to pier {n % 13}." for n in range(count)
        )
        tracemalloc.start()
        extrait.summarize(text, model=model, ratio=0.1)
        used = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return used

    peak(4000)  # the model and the stems are loaded once, and are not what is measured
    assert peak(4000) < 12 * peak(400)
