"""ROUGE, in any script."""

import unicodedata
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

from rouge_score_rs import RougeScorer

from extrait.document import Summary
from extrait.errors import InputError
from extrait.text.characters import Characters
from extrait.text.language import UNKNOWN, detect_language, language_code
from extrait.text.sentences import split_sentences

METRICS = ("rouge1", "rouge2", "rougeL", "rougeLsum")


class Score(NamedTuple):
    """From 0 to 1."""

    precision: float
    recall: float
    fmeasure: float


def rouge(
    summary: str | Summary,
    reference: str | Sequence[str],
    language: str | None = None,
    *,
    metrics: Sequence[str] = METRICS,
) -> dict[str, Score]:
    """Return ROUGE-1, -2, -L and -Lsum. With several references, each takes its best F1.

    English is scored as `rouge-score` does with Porter stemming. Other languages are scored on
    lower-cased words in any script, unstemmed; an ideograph or a kana is a word. For ROUGE-Lsum,
    a text of one line is split into sentences, and one of several has a sentence a line.
    """
    references = [reference] if isinstance(reference, str) else list(reference)
    if not references:
        raise InputError("ROUGE needs at least one reference.")
    texts = [str(summary), *references]
    code = language_code(language) if language else detect_language(" ".join(texts))
    english = code == "en" or (code == UNKNOWN and all(map(str.isascii, texts)))
    if "rougeLsum" in metrics:
        texts = [_in_lines(text, code) for text in texts]
    if not english:
        texts = list(map(_spaced, texts))
    scores = _scorer(tuple(metrics), english).score_multi(texts[1:], texts[0])
    return {metric: Score(*map(float, scores[metric])) for metric in metrics}


def _in_lines(text: str, language: str) -> str:
    return text if "\n" in text.strip() else "\n".join(split_sentences(text, language))


def _spaced(text: str) -> str:
    """Return each line's words. The library's Unicode tokenizer would keep "l'État" whole."""
    characters = Characters(unicodedata.normalize("NFKC", text))
    words = characters.spell()
    ends = characters.word_starts.searchsorted((characters.codes == ord("\n")).nonzero()[0])
    return "\n".join(" ".join(words[start:end]) for start, end in pairwise([0, *ends, len(words)]))


class _Words:
    """The library asks for a text's words many times, so they are found beforehand."""

    tokenize = staticmethod(str.split)


@cache
def _scorer(metrics: tuple[str, ...], english: bool) -> Any:
    tokenizer = None if english else _Words()
    return RougeScorer(list(metrics), True, tokenizer=tokenizer)  # type: ignore[no-untyped-call]
