import pytest

import extrait
from extrait.scoring.methods import METHODS


@pytest.mark.parametrize("model", ["default", *METHODS])
@pytest.mark.parametrize("length", [{"sentences": 1}, {"words": 25}])
def test_a_query_steers_every_model(article, model, length):
    assert "wading birds" not in extrait.summarize(article, model=model, **length).text
    summary = extrait.summarize(article, model=model, query="What about the birds?", **length)
    assert "wading birds" in summary.text


@pytest.mark.parametrize("model", ["default", *METHODS])
def test_the_answer_at_the_end_of_a_long_text_is_found(model):
    answer = "Thieves took the payroll from the safe."
    text = "".join(f"Round {n} of the night guard found the yard quiet. " for n in range(500))
    assert (
        extrait.summarize(text + answer, model=model, sentences=1, query="payroll").text == answer
    )


@pytest.mark.parametrize("query", ["chômage", "CHOMAGE", "chômages", "le cho\u0302mage"])
def test_words_match_across_case_accents_and_inflection(examples, query):
    text = (examples / "conjoncture.txt").read_text("utf-8")
    assert "chômage" in extrait.summarize(text, sentences=1, query=query).text


def test_an_accented_ending_left_out_still_matches():
    text = "Le port est fermé depuis lundi. Trois écoles ont été créées en ville. Le pont ouvre."
    assert "créées" in extrait.summarize(text, sentences=1, query="creees").text


def test_a_leaning_answer_comes_with_the_sentence_before(article):
    summary = extrait.summarize(article, sentences=2, query="silt")
    assert [line[:13] for line in summary.text.split("\n")] == ["Biologists wi", "They will als"]


def test_a_leaning_answer_alone_beats_a_sentence_off_the_topic(article):
    assert "silt" in extrait.summarize(article, sentences=1, query="silt").text


def test_a_query_that_matches_nothing_is_said(article):
    with pytest.warns(extrait.ExtraitWarning, match="nothing matches"):
        summary = extrait.summarize(article, query="what is the volcano")
    assert summary.text == extrait.summarize(article).text
    assert "volcano" in summary.notes[0]
