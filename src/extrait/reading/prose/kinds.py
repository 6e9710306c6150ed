"""What a block is, judged by its own words."""

import re

from extrait.document import CELL, OTHER, PROSE, Kind
from extrait.reading.prose.marks import capital_share, is_closed
from extrait.text.language import is_western

# A block's opening is looked up before any pattern runs: nearly every block is plain prose.
_FIGURES = (
    "Fig FIG Tab TAB Graph GRAPH Chart Exhibit Listing Algorithm Schéma Carte Illustration Image "
    "Photo Plate Abb Рис Табл 图 表 図"
)
_LABELS = (
    "Source SOURCE Quelle Lecture Champ Key KEY Index Mots MOTS JEL Code Credit Crédit Caption "
    "Copyright © arXiv doi DOI ISBN ISSN Received Correspond E-mail Email Tel Tél [ ^ † ‡ ∗ "
    "Citation ACM"
)
_OPENINGS = frozenset(word[:3] for word in f"{_FIGURES} {_LABELS}".split())
_CAPTION = r"""(?x)
    (?:(?i:fig(?:ure|ura)?|tab(?:le|leau|elle|la)?|graph(?:ique)?|chart|exhibit|listing|algorithme?
      |schéma|carte|illustration|image|photo|plate|abb(?:ildung)?|рис(?:унок)?|таблица)\.?|[图表図])
    \s*(?:n[°o]\s*)?(?:[A-Z]?\.?\d++(?:[.-]\d+)*+[a-z]?|[IVX]++)
    (?:\s*[.:：|–—-](?!\d)|\s*$|\s+[A-ZÀ-ÞА-Я])"""
_LABELLED = r"""(?x)
    (?i:sources?|quelle|lecture|champ|photos?|images?|(?:photo\ |image\ )?cr[eé]dits?(?:\ photo)?
      |caption|e-?mail|t[eé]l\.?|doi|arxiv|correspondence|corresponding\ authors?)\s*:
    | (?i:key\ ?words?|index\ terms|mots[\ -]cl[eé]f?s?)\s*[:.—–-]
    | (?:Codes?\ )?JEL\b | IS[BS]N[\ :-]+\d | © | Copyright\ (?:©|\([cC]\)|\d{4})
    | (?:Citation|Cite\ (?:this|as)|ACM\ Reference)[\w\ ]{0,15}:
    | Received:?\ .{6,25}(?i:accepted|revised)
    | \[\^\w+\]: | \^\s | [†‡∗]"""
# "[3] A. Roux…", "Roux, A. B. (2019)…", "3. Roux AB, Li C. …": only with a year further on.
_CITED_AUTHOR = r"""(?x)
    \[\d{1,3}\]\s*(?:[A-Z]\.|\w+,|\w+\ [A-Z]{1,2}\b|\w+\ \w+(?:,|\ and\ |\ et\ ))
    | (?:\d{1,3}\.\s+)?[^\W\d][\w'’-]{1,25}
      (?:,\ (?:[A-Z]\.[\ -]?){1,3}(?:[,:&(]|and\ |et\ |\d{4})
        | \ [A-Z]{1,2},\ [\w'’-]+\ [A-Z]{1,2}[,.])"""
YEAR = r"\b(?:1[5-9]|20)\d\d[a-z]?\b"
# It opens with the marks, which are rare, so that the search skips over the other characters.
SENTENCE_END = r"[.!?。！？](?:(?<=[。！？])|(?<=[^\W\d]{3}.) \w)"
_LEADER = r"(?m)(?:\.\ ?\.\ ?\.\ ?\.|……|____)\s{0,9}(?:\d{1,4}|[ivx]{1,5})[ \t\r]{0,9}$"
_COLUMN_GAP = r"\S(?:[ ]*+\t[ \t]*+|[ ]{3,}+|[ ]?\|[ ]?)(?=\S)"
_ADDRESS = r"@[\w-]+\.\w|https?://|www\."
_PLAIN_WORD = r"(?<![^\s(\"“«'’-])[^\W\d_\U0001d400-\U0001d7ff]{2,}+(?![^\s.,;:!?)\"”»'’-])"
_CODE_LINE = r"(?m)(?:[{}]|\);|\):|\];)[ \t\r]{0,9}$|^(?:>>> |\$ [a-z.]|#include|#!|import [a-z])"
_SIGN_OF_CODE = r"[{}):;>$#]"
_SIGNS = r"[=\\{}^∑∏∫∈≈]|<-"
_IDEOGRAPH = "[\u3040-\u9fff]"

# Longer blocks are paragraphs, however they open.
_LONGEST_CAPTION = 1200
_LONGEST_LABELLED = 600
# Counts are made on this much of a block, so that no block costs more than a paragraph.
_SAMPLE = 600
# The share of a block's characters that lie in plain words, under which it is notation.
_WORDS_IN_FORMULA = 0.4
_WORDS_IN_CODE = 0.65
# Above what German, which capitalises its nouns, reaches.
_CAPITALS_IN_NAMES = 0.62


def kind_of(block: str) -> Kind:
    """Return PROSE, unless the words show a caption, a reference, a formula, code or a row."""
    if (block[:3] in _OPENINGS or block[0] in _OPENINGS) and _is_labelled(block):
        return OTHER
    is_short = len(block) < _SAMPLE
    may_cite = is_short and (block[0] == "[" or "." in block[:32])
    if may_cite and re.match(_CITED_AUTHOR, block) and re.search(YEAR, block):
        return OTHER
    if is_closed(block):
        is_formula = is_short and "=" in block and word_share(block) < _WORDS_IN_FORMULA / 2
        return OTHER if is_formula else PROSE
    if is_contents_entry(block[-_SAMPLE:]):
        return OTHER
    sample = block[:_SAMPLE]
    return _kind_of_unclosed(sample) if len(block) < 2 * _SAMPLE or "\n" in sample else PROSE


def is_caption(block: str) -> bool:
    return len(block) < _LONGEST_CAPTION and re.match(_CAPTION, block) is not None


def is_contents_entry(line: str) -> bool:
    """Tell whether dots lead to a page number."""
    return (line[-1].isdigit() or line[-1] in "ivx") and re.search(_LEADER, line) is not None


def is_row(line: str) -> bool:
    """Tell whether tabs, bars or wide gaps part a line into three columns or more."""
    if "\t" not in line and "|" not in line and "   " not in line:
        return False
    return line[0] == line[-1] == "|" or len(re.findall(_COLUMN_GAP, line[:_SAMPLE])) >= 2


def is_names(words: list[str]) -> bool:
    """Tell whether nearly every word has a capital, as in a title or a list of authors."""
    return capital_share(words) > _CAPITALS_IN_NAMES and not "".join(words).isupper()


def word_share(text: str) -> float:
    """Return the share of a text's visible characters that lie in plain words."""
    if count_ideographs(text):
        return sum(map(str.isalpha, text)) / len(text)
    return sum(map(len, re.findall(_PLAIN_WORD, text))) / max(1, len("".join(text.split())))


def count_ideographs(text: str) -> int:
    return 0 if is_western(text) else len(re.findall(_IDEOGRAPH, text))


def _is_labelled(block: str) -> bool:
    return is_caption(block) or (
        len(block) < _LONGEST_LABELLED and re.match(_LABELLED, block) is not None
    )


def _kind_of_unclosed(block: str) -> Kind:
    if not any(map(str.isalpha, block)) or block.startswith(("$$", "\\[", "\\begin")):
        return OTHER
    if is_row(block.partition("\n")[0]) and not re.search(SENTENCE_END, block):
        return CELL
    may_be_code = "import " in block or re.search(_SIGN_OF_CODE, block)
    if may_be_code and re.search(_CODE_LINE, block) and word_share(block) < _WORDS_IN_CODE:
        return OTHER
    # Most have so many words with no mark beside them that the others need not be counted.
    words = block.split()
    bare = len("".join(filter(str.isalpha, words))) - len(words) / 4
    if bare < _WORDS_IN_FORMULA * len(block) and word_share(block) < _WORDS_IN_FORMULA:
        if re.search(_SIGNS, block) or re.search(_ADDRESS, block):
            return OTHER
        if 2 * sum(word[-1].isdigit() or word[-1] == "%" for word in words) >= len(words) > 2:
            return CELL
    return PROSE
