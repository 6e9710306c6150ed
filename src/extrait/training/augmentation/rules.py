"""What a language allows a substitute to be, and the guards that keep a statement's sense."""

import re
import tomllib
from pathlib import Path

import Stemmer

from extrait.errors import InputError
from extrait.text.language import get_language
from extrait.training.augmentation.modifiers import Modifier

_LAST_WORD = re.compile(r"([^\W\d_]+'?)\s*$")
_SHORTEST_WORD = 3


class Rules:
    """One entry of `rules.toml`, which describes the fields."""

    def __init__(self, language: str) -> None:
        table = tomllib.loads(Path(__file__).with_name("rules.toml").read_text("utf-8"))
        if language not in table:
            raise InputError(
                f'documents in "{language}" cannot be augmented, only in {" or ".join(table)}. '
                "If that is their language, pass --language."
            )
        entry, self._stemmer = table[language], Stemmer.Stemmer(get_language(language).stemmer)
        self._eliding = frozenset(entry["eliding"].split())
        self._vowel, self._unsure, self._manner, self._negative = (
            re.compile(entry[name]) for name in ("vowel", "unsure", "manner", "negative")
        )
        self._endings = {name: re.compile(each) for name, each in entry["endings"].items()}
        self._frozen = frozenset(self._stemmer.stemWords(entry["frozen"].split()))
        self._classes = {
            stem: number
            for number, words in enumerate(entry["classes"])
            for stem in self._stemmer.stemWords(words.split())
        }

    def sounds_right(self, word: str, modifier: Modifier) -> bool:
        """After "l'", "de" or "an", the first sound must stay a vowel, or a consonant."""
        previous = _LAST_WORD.search(modifier.before.lower())
        if not previous or previous[1] not in self._eliding:
            return True
        original = modifier.word.lower()
        is_elided = previous[1].endswith("'") or previous[1] in ("an", "cet")
        wants_vowel = is_elided if self._unsure.match(original) else self._vowel.match(original)
        return not self._unsure.match(word) and bool(self._vowel.match(word)) == bool(wants_vowel)

    def is_spelled_to_agree(self, word: str, modifier: Modifier) -> bool:
        gender, number = modifier.reading[1:]
        ending = self._endings.get(gender + number) or self._endings.get(number)
        return not ending or bool(ending.search(word))

    def may_change(self, modifier: Modifier) -> bool:
        return not modifier.is_name and self._is_free(modifier.word.lower(), modifier)

    def keeps_sense(self, word: str, modifier: Modifier) -> bool:
        """A word of direction or degree gives way only to one of its own class."""
        stem, own = self._stemmer.stemWords([word, modifier.word.lower()])
        is_alike = self._classes.get(stem) == self._classes.get(own)
        return stem != own and is_alike and self._is_free(word, modifier)

    def _is_free(self, word: str, modifier: Modifier) -> bool:
        stem = self._stemmer.stemWord(word)
        if stem in self._classes:
            return True
        # Other adverbs are grammar: they negate, compare, count or tell the time.
        is_plain = modifier.reading.tag != "ADV" or self._manner.search(word)
        is_barred = stem in self._frozen or self._negative.match(word)
        return len(word) >= _SHORTEST_WORD and bool(is_plain) and not is_barred
