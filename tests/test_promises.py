"""What is always true of every model, on seeded random texts."""

import pickle
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

import extrait
from extrait.scoring.methods import METHODS

WORDS = """the of and but he it river bridge tax rose fell council 2026 4.5% U.S. Dr. état l'été
« » " ( ) , ; : - co-op données Straße İstanbul 工厂 は。 नमस्ते السعر e\u0301te\u0301 ﬁn ½
😀 \x00 \ud800 <b> exam-\nple soft\u00adly https://a.example/b.C""".split(" ")  # noqa: SIM905
GAPS = [" ", " ", " ", "  ", "\n", "\r\n", "\n\n", "\t", "\u00a0", "", "\n- ", "\f"]


def random_text(rng):
    sentences = []
    for _ in range(rng.choice([1, 2, 5, 20, 70])):
        words = rng.choices(WORDS, k=rng.choice([1, 3, 8, 15, 30, 150]))
        sentence = " ".join(words).capitalize() + rng.choice([".", ".", ".", "?", "!", "…", ""])
        sentences.append(rng.choice(sentences) if sentences and rng.random() < 0.15 else sentence)
    return "".join(sentence + rng.choice(GAPS) for sentence in sentences)


TEXTS = [random_text(random.Random(seed)) for seed in range(40)]


def folded(sentence):
    return " ".join(sentence.text.casefold().split())


@pytest.fixture(params=["default", *METHODS])
def summarizer(request):
    return extrait.load(request.param)


def check_summary(summary, text):
    assert bool(summary.sentences) == any(map(str.isalnum, text))
    assert all(text[each.start : each.end] == each.text for each in summary.sentences)
    starts = [each.start for each in summary.sentences]
    assert starts == sorted(set(starts))
    assert len({folded(each) for each in summary.sentences}) == len(starts)
    assert len(summary.text.splitlines()) == len(starts)


@pytest.mark.parametrize("selection", ["readable", "plain"])
def test_a_count_is_met_exactly(summarizer, selection):
    for seed, text in enumerate(TEXTS):
        count = random.Random(seed).choice([1, 2, 3, 10, 60, 10**30])
        everything = summarizer.score(text)
        summary = summarizer.summarize(text, sentences=count, selection=selection)
        check_summary(summary, text)
        assert len(summary.sentences) == min(count, len({folded(each) for each in everything}))
        assert all(each == everything[each.index] for each in summary.sentences)


@pytest.mark.parametrize("selection", ["readable", "plain"])
def test_a_cap_is_never_passed(summarizer, selection):
    for seed, text in enumerate(TEXTS):
        cap = random.Random(seed).choice([1, 2, 5, 20, 100, 2000])
        summary = summarizer.summarize(text, words=cap, selection=selection)
        check_summary(summary, text)
        assert len(summary.text.split()) <= cap
        assert sum(len(each.text.split()) for each in summary.sentences) <= cap


@pytest.mark.filterwarnings("ignore::extrait.ExtraitWarning")
def test_promises_hold_with_a_query_and_several_documents(summarizer):
    for first, second in zip(TEXTS[:12], TEXTS[12:], strict=False):
        options = {"sentences": 4, "query": "river tax"}
        summary = summarizer.summarize([first, second], **options)
        swapped = summarizer.summarize([second, first], **options)
        distinct = {folded(each) for text in (first, second) for each in summarizer.score(text)}
        assert len({folded(each) for each in summary.sentences}) == min(4, len(distinct))
        assert sorted(summary.text.split("\n")) == sorted(swapped.text.split("\n"))
        for each in summary.sentences:
            assert (first, second)[each.document][each.start : each.end] == each.text


def test_the_same_alone_in_a_batch_in_threads_and_after_pickling(summarizer, examples):
    texts = [
        *TEXTS[:20],
        "",
        *(path.read_text("utf-8") for path in examples.glob("*.txt")),
        "Or not.",
    ]
    alone = [summarizer.summarize(text) for text in texts]
    for one, batched in zip(alone, summarizer.summarize_many(texts), strict=True):
        assert (one.text, one.language) == (batched.text, batched.language)
        scores = [[each.score for each in summary.sentences] for summary in (one, batched)]
        assert scores[0] == pytest.approx(scores[1], abs=1e-5)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(pickle.loads(pickle.dumps(summarizer)).summarize, texts)) == alone


@pytest.mark.parametrize("text", ["a", "The.", "1", "the of and. The of it.", "字", "x" * 5000])
def test_any_word_gives_a_summary(summarizer, text):
    check_summary(summarizer.summarize(text, ratio=0.5), text)


@pytest.mark.parametrize("text", ["", " \n\t", "... !", "😀"])
def test_no_word_gives_an_empty_summary(summarizer, text):
    assert summarizer.summarize(text).sentences == ()
    assert summarizer.score(text) == []


def test_summarize_many_is_lazy():
    def texts():
        yield "The ferry is late."
        raise AssertionError("read too far")

    assert next(extrait.load().summarize_many(texts())).text == "The ferry is late."


def test_summaries_before_a_bad_source_are_not_lost():
    summaries = extrait.load().summarize_many(["The ferry is late."] * 20 + [None])
    assert [next(summaries).text for _ in range(20)] == ["The ferry is late."] * 20
    with pytest.raises(extrait.InputError):
        next(summaries)


def test_a_str_is_never_a_path(examples):
    path = str(examples / "harbour.txt")
    assert extrait.summarize(path).text == path


@pytest.mark.parametrize("source", [None, b"bytes", 3, [None]])
def test_what_is_no_text_is_refused(source):
    with pytest.raises(extrait.InputError, match="Give a str"):
        extrait.summarize(source)


def test_a_text_past_the_limit_is_refused_by_name():
    with pytest.raises(extrait.InputError, match="50 million characters"):
        extrait.summarize("a" * 50_000_001)
