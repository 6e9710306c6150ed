"""What the bundled model makes of a title and of the length that is asked for."""

import extrait

BODY = (
    "The council met on Tuesday evening in the town hall. "
    "Members voted to rebuild the public library on Mill Street next spring. "
    "Members voted to widen the ferry terminal on North Quay next spring. "
    "The meeting closed at nine after questions from the public."
)


def test_the_title_tells_which_of_two_like_sentences_matters():
    for topic in ("public library", "ferry terminal"):
        summary = extrait.summarize(f"# Members vote on {topic}\n\n{BODY}", sentences=1)
        assert topic in summary.text


def test_a_score_does_not_depend_on_the_length_asked_for(article):
    scores = [sentence.score for sentence in extrait.load().score(article)]
    for length in ({"sentences": 1}, {"words": 300}, {"ratio": 0.5}):
        chosen = extrait.summarize(article, **length).sentences
        assert [each.score for each in chosen] == [scores[each.index] for each in chosen]


def test_the_marks_that_open_the_next_document_change_nothing():
    texts = [BODY.rstrip("."), f'("{BODY}', BODY.rstrip("."), f"-- $5? {BODY}"] * 4
    together = extrait.load().summarize_many(texts, sentences=4)
    for text, summary in zip(texts, together, strict=True):
        alone = extrait.summarize(text, sentences=4)
        for one, other in zip(alone.sentences, summary.sentences, strict=True):
            assert abs(one.score - other.score) < 1e-5
