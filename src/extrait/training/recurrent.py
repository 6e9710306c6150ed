"""Training an encoder and an extractor over word vectors: the papers' recurrent models."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
import torch

from extrait.arrays import Arrays, FloatArray, IntArray, bounds_of, places_in, ranges
from extrait.errors import InputError, OptionError
from extrait.models.folder import Model
from extrait.neural.encoders import ENCODERS
from extrait.neural.extractors import EXTRACTORS, Guidance
from extrait.neural.model import load_network
from extrait.neural.network import Network
from extrait.neural.pretrained import shown_name
from extrait.text.characters import WORD_HASHING, Characters, split_words
from extrait.text.language import UNKNOWN
from extrait.training.derived_vectors import ENGLISH, MULTILINGUAL, derive_vectors
from extrait.training.examples import Examples, every_example, unpack
from extrait.training.labels import LABELS
from extrait.training.learner import Learner, Lesson
from extrait.training.losses import LOSSES
from extrait.training.recipe import Settings, check_choice, section
from extrait.training.recurrent_examples import example_settings, prepare
from extrait.training.vector_files import read_vectors
from extrait.training.workshop import Workshop

# Beside the corpus's own words, so that the model carries over to other domains.
_GENERAL_WORDS = 30_000
_MOSTLY = 0.9


class RecurrentLearner(Learner):
    def __init__(self, settings: Settings, init: Model | None) -> None:
        check_choice(settings, "objective", LOSSES)
        check_choice(settings, "encoder.kind", ENCODERS)
        check_choice(settings, "extractor.kind", EXTRACTORS)
        if settings["shuffle"] and settings["objective"] not in LABELS:
            raise OptionError(f"shuffle goes with the objectives {', '.join(LABELS)}.")
        if settings["vectors.file"]:
            read_vectors(Path(settings["vectors.file"]), settings["vectors.size"], None, 1)
        self._settings, self._init = settings, init
        self._config = {
            "word_hashing": WORD_HASHING,
            **{
                part: init.config[part] if init else section(settings, part)
                for part in ("encoder", "extractor")
            },
        }
        self.prepare = partial(prepare, example_settings(settings))
        self.parameters: dict[str, torch.nn.Parameter] = {}
        self.notes: list[str] = []

    def start(self, corpora: Sequence[Examples], workshop: Workshop) -> torch.optim.Optimizer:
        settings, device = self._settings, workshop.accelerator.device
        words, is_english = self._survey(corpora)
        torch.manual_seed(settings["seed"])
        if self._init:
            self._vocabulary = self._init.weights["vocabulary"]
            self._network = load_network(self._init.config, self._init.weights)
        else:
            self._vocabulary, vectors = _table(self._vectors(words, is_english))
            self._network = Network(self._config, torch.from_numpy(vectors))
            for name, values in self._network.named_parameters():
                if values.dim() > 1 and name != "vectors":
                    torch.nn.init.xavier_normal_(values)
        self._network.to(device).vectors.requires_grad_(settings["vectors.train"])
        named = self._network.named_parameters()
        self.parameters = {name: values for name, values in named if values.requires_grad}
        return torch.optim.Adam(
            self.parameters.values(),
            settings["learning_rate"],
            (settings["beta1"], 0.999),
            weight_decay=settings["weight_decay"],
            fused=True,
        )

    def loss(self, lessons: Sequence[Lesson], done: float) -> torch.Tensor:
        settings, device = self._settings, self._network.vectors.device
        examples = [_shuffled(*each) if settings["shuffle"] else each.example for each in lessons]

        def joined(name: str) -> IntArray:
            return np.concatenate([example[name] for example in examples])

        sizes = [len(example["lengths"]) for example in examples]
        inputs = places_in(self._vocabulary, joined("tokens")), joined("lengths"), sizes
        guidance = None
        if "labels" in examples[0]:
            guidance = Guidance(torch.tensor(joined("labels"), device=device), 1 - done)
        logits = self._network(*(torch.tensor(each, device=device) for each in inputs), guidance)
        losses = [
            LOSSES[settings["objective"]](own, example, settings, lesson.random)
            for own, example, lesson in zip(logits.split(sizes), examples, lessons, strict=True)
        ]
        return torch.stack(losses).sum()

    def model(self) -> Model:
        weights = {
            name: each.cpu().numpy().copy() for name, each in self._network.state_dict().items()
        }
        weights["vectors"] = weights["vectors"].astype(np.float16)
        return Model.new("recurrent", self._config, weights | {"vocabulary": self._vocabulary})

    def _survey(self, corpora: Sequence[Examples]) -> tuple[list[str], bool]:
        """Return the commonest words, and whether the documents are English; note what is cut."""
        words, languages = Counter[str](), Counter[str]()
        read = unread = cut = 0
        for example in every_example(corpora):
            words.update(unpack(example["spelling"]))
            languages.update(unpack(example["language"]))
            read, unread = read + len(example["lengths"]), unread + example["unread"].item()
            cut += example["unread"].item() > 0
        if limit := self._settings["max_sentences"]:
            self.notes.append(
                f"The cut at {limit} sentences shortens {cut:,} of {languages.total():,} training "
                f"documents, and hides {unread / (read + unread):.0%} of their sentences."
            )
        common = [word for word, _ in words.most_common(self._settings["vectors.max_words"])]
        return common, languages["en"] + languages[UNKNOWN] >= _MOSTLY * languages.total()

    def _vectors(self, words: list[str], is_english: bool) -> dict[str, FloatArray]:
        chosen = section(self._settings, "vectors")
        if not chosen["file"]:
            name = chosen["model"] or (ENGLISH if is_english else MULTILINGUAL)
            shown = shown_name(name)
            self.notes.append(
                f"Word vectors: {chosen['size']} wide, derived from the embeddings of {shown}."
            )
            return derive_vectors(name, chosen["size"], words, _GENERAL_WORDS)
        path = Path(chosen["file"])
        vectors = read_vectors(path, chosen["size"], set(words), _GENERAL_WORDS)
        if not (known := sum(word in vectors for word in words)):
            raise InputError(f"{path}: it has a vector for no word of the corpus.")
        self.notes.append(
            f"Word vectors: {path.name}, which has {known:,} of the corpus's {len(words):,} words."
        )
        return vectors


def _table(vectors: dict[str, FloatArray]) -> tuple[IntArray, FloatArray]:
    """Return the words' sorted hashes, and their vectors below a row of zeros for the unknown."""
    words = list(filter(_is_one_token, vectors))
    hashes, firsts = np.unique(Characters(" ".join(words)).word_hashes, return_index=True)
    rows = [vectors[words[place]] for place in firsts]
    return hashes, np.stack([np.zeros_like(rows[0]), *rows], dtype=np.float32)


def _is_one_token(word: str) -> bool:
    return word.isalnum() if word.isascii() else split_words(word) == [word]


def _shuffled(example: Arrays, random: np.random.Generator) -> Arrays:
    lengths = example["lengths"]
    order = random.permutation(len(lengths))
    return {
        "tokens": example["tokens"][ranges(bounds_of(lengths)[order], lengths[order])],
        "lengths": lengths[order],
        "labels": example["labels"][order],
    }
