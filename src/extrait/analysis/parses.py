"""Annotated sentences: a treebank's own, or spaCy's for any other document."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from extrait.document import Document
from extrait.errors import ExtraitWarning, InputError
from extrait.reading.conllu import Parse, Word, is_conllu, read_conllu
from extrait.reading.corpus import Fields
from extrait.reading.unlabelled import read_documents
from extrait.text.hyphens import tidy_sentences
from extrait.text.language import UNKNOWN
from extrait.text.tagger import LONGEST_SENTENCE, load_tagger, straight

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

# spaCy's English pipelines name relations in the ClearNLP way.
_UNIVERSAL_NAMES = {
    "nsubjpass": "nsubj:pass", "csubjpass": "csubj:pass", "auxpass": "aux:pass", "dobj": "obj",
    "dative": "iobj", "poss": "nmod:poss", "predet": "det:predet", "neg": "advmod",
    "prt": "compound:prt", "relcl": "acl:relcl", "npadvmod": "obl:unmarked", "acomp": "xcomp",
}  # fmt: skip
_PREPOSITION_OF = {"pobj": "case", "pcomp": "mark"}
_BATCH_SENTENCES = 64
# spaCy keeps every string that it meets, so a pipeline is replaced after this many new ones.
_MOST_NEW_STRINGS = 100_000


@dataclass
class Corpus:
    """Treebanks or documents, in one language, which can be streamed any number of times."""

    paths: Sequence[Path]
    fields: Fields = field(default_factory=Fields)
    tagger: str | None = None
    limit: int | None = None
    """Only the first so many documents are read."""

    def __post_init__(self) -> None:
        self.paths = [file for path in self.paths for file in _treebanks(path) or [path]]

    def check(self) -> int:
        """Meet any bad input before the long work, and return the number of sentences."""
        return sum(len(it.spans) if isinstance(it, Document) else 1 for it in self._contents())

    def texts(self) -> Iterator[Parse]:
        """Stream the sentences without annotating them."""
        for item in self._contents():
            if isinstance(item, Parse):
                yield item
                continue
            for at, text in enumerate(_sentences(item)):
                yield Parse(text, [], [], item.source or "", starts_document=not at)

    def parses(self) -> Iterator[Parse]:
        pipeline, most_strings = None, 0
        for item in self._contents(warn=True):
            if isinstance(item, Parse):
                yield item
                continue
            if pipeline is None or len(pipeline.vocab.strings) > most_strings:
                pipeline = self._pipeline(item)
                most_strings = len(pipeline.vocab.strings) + _MOST_NEW_STRINGS
            texts = list(_sentences(item))
            parsed = pipeline.pipe(map(straight, texts), batch_size=_BATCH_SENTENCES)
            for at, (text, doc) in enumerate(zip(texts, parsed, strict=True)):
                spans = [(token.idx, token.idx + len(token)) for token in doc]
                yield Parse(text, spans, _words(doc), item.source or "", starts_document=not at)

    def _pipeline(self, document: Document) -> "Language":
        if document.language == UNKNOWN and not self.tagger:
            raise InputError(f"{document.source}: its language cannot be told. Pass --language.")
        return load_tagger(document.language, self.tagger, exclude=["ner"])

    def _contents(self, *, warn: bool = False) -> Iterator[Parse | Document]:
        documents, foreign, language = 0, 0, None
        for item in self._everything():
            if isinstance(item, Document):
                language = language or item.language
                if item.language not in (language, UNKNOWN):
                    foreign += 1
                    continue
            documents += isinstance(item, Document) or item.starts_document
            if self.limit and documents > self.limit:
                break
            yield item
        if foreign and warn:
            message = (
                f'documents left out for not being in the language of the first ("{language}"): '
                f"{foreign}. Pass --language to read them all."
            )
            warnings.warn(message, ExtraitWarning, stacklevel=2)

    def _everything(self) -> Iterator[Parse | Document]:
        for path in self.paths:
            yield from read_conllu(path) if is_conllu(path) else read_documents([path], self.fields)


def in_chunks(parses: Iterable[Parse], size: int) -> Iterator[list[Parse]]:
    remaining = iter(parses)
    while chunk := list(islice(remaining, size)):
        yield chunk


def _treebanks(folder: Path) -> list[Path]:
    return sorted(filter(is_conllu, folder.iterdir())) if folder.is_dir() else []


def _sentences(document: Document) -> Iterator[str]:
    return (sentence[:LONGEST_SENTENCE] for sentence in tidy_sentences(document))


def _words(doc: "Doc") -> list[Word]:
    """Return the words with Universal Dependencies' names, prepositions hung from their nouns."""
    words = [
        Word(
            token.lemma_ or token.text,
            token.pos_,
            token.i,
            None if token.head.i == token.i else token.head.i,
            _UNIVERSAL_NAMES.get(token.dep_, token.dep_.lower()),
        )
        for token in doc
    ]
    for token in doc:
        preposition = token.head
        if token.dep_ in _PREPOSITION_OF and words[preposition.i].relation not in ("case", "mark"):
            is_nominal = preposition.head.pos_ in ("NOUN", "PROPN", "PRON", "NUM")
            names = ("obl", "nmod") if token.dep_ == "pobj" else ("advcl", "acl")
            above = words[preposition.i].governor
            words[token.i] = words[token.i]._replace(governor=above, relation=names[is_nominal])
            words[preposition.i] = words[preposition.i]._replace(
                governor=token.i, relation=_PREPOSITION_OF[token.dep_]
            )
    return words
