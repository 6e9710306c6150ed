"""The other summarizers that the benchmarks run, each as a function from a text to a summary."""

import re
from importlib import import_module

# lede takes its length in characters, and sumy in sentences.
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


def words_wanted(length):
    return length.get("words") or WORDS_A_SENTENCE * length["sentences"]


def lede(length):
    import lede

    characters = round(CHARACTERS_A_WORD * words_wanted(length))
    return lambda text: lede.summarize(text, max_length=characters).summary


class _SumyTokenizer:
    """sumy's own downloads data. This one is faster, which is to sumy's advantage."""

    to_sentences = staticmethod(re.compile(r"(?<=[.!?])\s+").split)
    to_words = staticmethod(re.compile(r"\w+").findall)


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
    count = words_wanted(length) // WORDS_A_SENTENCE

    def summarize(text):
        document = PlaintextParser(text, _SumyTokenizer()).document
        return "\n".join(map(str, summarizer(document, count)))

    return summarize
