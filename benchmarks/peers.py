"""The other summarizers that the benchmarks run, each as a function from a text to a summary."""

import re
from functools import partial
from importlib import import_module

# lede takes its length in characters.
CHARACTERS_A_WORD, WORDS_A_SENTENCE = 6.5, 25
SUMY = {
    "lexrank": "lex_rank.LexRankSummarizer",
    "textrank": "text_rank.TextRankSummarizer",
    "lsa": "lsa.LsaSummarizer",
    "luhn": "luhn.LuhnSummarizer",
    "sumbasic": "sum_basic.SumBasicSummarizer",
    "kl": "kl.KLSummarizer",
}
"""sumy's counterpart of each of our methods that has one."""
_LANGUAGES = {"en": "english", "fr": "french"}


def lede(length):
    import lede

    words = length.get("words") or WORDS_A_SENTENCE * length["sentences"]
    characters = round(CHARACTERS_A_WORD * words)
    return lambda text: lede.summarize(text, max_length=characters).summary


class _SumyTokenizer:
    """sumy's own downloads data. This one is faster, which is to sumy's advantage."""

    to_sentences = staticmethod(re.compile(r"(?<=[.!?])\s+").split)
    to_words = staticmethod(re.compile(r"\w+").findall)


def _fitting(words, ranked):
    """Fill a cap from sumy's ranking, passing over what does not fit."""
    for each in ranked:
        if (length := len(str(each.sentence).split())) <= words:
            words -= length
            yield each


def sumy(method, length, language=None):
    """With a language, it stems and drops stop words, as its README does. That takes it longer."""
    from sumy.nlp.stemmers import Stemmer
    from sumy.parsers.plaintext import PlaintextParser
    from sumy.utils import get_stop_words

    module, name = SUMY[method].split(".")
    kind = getattr(import_module(f"sumy.summarizers.{module}"), name)
    summarizer = kind(Stemmer(_LANGUAGES[language])) if language else kind()
    if language:
        summarizer.stop_words = get_stop_words(_LANGUAGES[language])
    count = length.get("sentences") or partial(_fitting, length["words"])

    def summarize(text):
        document = PlaintextParser(text, _SumyTokenizer()).document
        return "\n".join(map(str, summarizer(document, count)))

    return summarize
