"""A recurrent model's examples: a document's words, and what its objective needs."""

from dataclasses import replace

import numpy as np

from extrait.arrays import Arrays
from extrait.document import Document
from extrait.metrics.oracle import Oracle, Overlap
from extrait.metrics.rouge import rouge
from extrait.text.analysis import Analysis
from extrait.training.examples import pack
from extrait.training.extracts import best_extracts
from extrait.training.labels import LABELS, label_settings
from extrait.training.recipe import Settings, section

_REWARD_METRICS = ("rouge1", "rouge2", "rougeL")


def example_settings(settings: Settings) -> Settings:
    """Return the settings on which `prepare` depends."""
    extracts = {f"extracts.{name}": value for name, value in section(settings, "extracts").items()}
    own = extracts if settings["objective"] == "refresh" else {}
    return label_settings(settings) | own | {"max_sentences": settings["max_sentences"]}


def prepare(settings: Settings, document: Document, reference: str) -> Arrays:
    spans = document.spans[: settings["max_sentences"] or None]
    analysis = Analysis([replace(document, spans=spans)])
    tokens, objective = analysis.tokens, settings["objective"]
    overlap = Overlap.of(tokens, reference, document.language)
    _, firsts = np.unique(analysis.token_hashes, return_index=True)
    example: Arrays = {
        "tokens": analysis.token_hashes,
        "lengths": tokens.lengths,
        "spelling": pack(analysis.characters.spell(analysis.token_words[firsts])),
        "language": pack([document.language]),
        "length": np.array([len(spans)]),
        "unread": np.array([len(document.spans) - len(spans)]),
    }
    if objective in LABELS:
        return example | {
            "labels": LABELS[objective](analysis, overlap, settings).astype(np.float32)
        }
    sentences = [document.text[start:end] for start, end in spans]
    if objective == "bandit":
        return example | {"texts": pack([reference, *sentences])}
    pool = np.argsort(-Oracle(tokens, overlap).scores, kind="stable")[: settings["extracts.pool"]]
    extracts = best_extracts(
        tokens, overlap, settings["extracts.count"], settings["extracts.sentences"], pool
    )
    chosen = [[place in each.sentences for place in range(len(spans))] for each in extracts]
    rewards = [
        reward([sentences[place] for place in each.sentences], reference, document.language)
        for each in extracts
    ]
    return example | {"extracts": np.array(chosen), "rewards": np.array(rewards, np.float32)}


def reward(sentences: list[str], reference: str, language: str) -> float:
    """Return the mean of ROUGE-1, -2 and -L F1, the reward of both Refresh and BanditSum."""
    scores = rouge(" ".join(sentences), reference, language, metrics=_REWARD_METRICS)
    return sum(score.fmeasure for score in scores.values()) / len(scores)
