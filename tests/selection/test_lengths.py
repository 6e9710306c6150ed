import pytest

import extrait


def test_ratio_is_a_share_of_the_words(article):
    words = len(extrait.summarize(article, ratio=0.25).text.split())
    assert 0.2 * len(article.split()) < words <= 0.25 * len(article.split())


def test_a_large_ratio_of_a_long_text_is_filled_even_when_every_sentence_leans():
    text = "The miller rose. " + " ".join(
        f"He ground sack {n} for farm {n + 1}." for n in range(3000)
    )
    assert len(extrait.summarize(text, ratio=0.5).text.split()) > 0.49 * len(text.split())


def test_with_no_length_a_longer_document_gets_a_longer_summary(article):
    long = " ".join(f"Barge {n} took {n + 7} tons of grain down the river." for n in range(1200))
    counts = [len(extrait.summarize(text).sentences) for text in (article[:300], article, long)]
    assert counts == [1, 3, 12]


def test_when_no_sentence_fits_the_best_is_cut_at_a_word():
    [sentence] = extrait.summarize("The ferry will not sail on Sunday.", words=3).sentences
    assert (sentence.text, sentence.end, sentence.truncated) == ("The ferry will", 14, True)


@pytest.mark.parametrize("model", ["default", "lead"])
def test_a_whole_sentence_that_fits_beats_a_cut_one(model):
    text = "The ferry to the island will not sail on Sunday. Buses run instead."
    summary = extrait.summarize(text, words=3, model=model)
    assert (summary.text, summary.truncated) == ("Buses run instead.", False)


def test_each_ideograph_counts_as_a_word():
    assert extrait.summarize("新工厂将在明年春天投产。", words=5).text == "新工厂将在"
    assert not extrait.summarize("新工厂将在明年春天投产。", words=11).truncated


@pytest.mark.parametrize(
    "options",
    [
        {"sentences": 0},
        {"words": -1},
        {"words": 2.5},
        {"sentences": True},
        {"sentences": "3"},
        {"ratio": 1.5},
        {"ratio": float("nan")},
        {"sentences": 2, "words": 50},
        {"selection": "best"},
    ],
)
def test_a_bad_option_is_refused_before_any_text_is_read(options):
    with pytest.raises(extrait.OptionError):
        extrait.load().summarize_many([], **options)


def test_only_the_summary_text_is_tidied():
    text = "The new water   treat-\nment plant is a well-\nknown success."
    summary = extrait.summarize(text)
    assert summary.sentences[0].text == text
    assert str(summary) == "The new water treatment plant is a well-known success."


def test_ties_go_to_the_earlier_sentence():
    text = "Red boats sail north. Blue boats sail south. Green boats sail east."
    assert extrait.summarize(text, sentences=1, model="lexrank").text == "Red boats sail north."
