"""A made-up corpus whose summaries any model can learn, and no untrained one can guess."""

import json
import random

import extrait

NOUNS = "barge crane wharf depot truck grain timber cable pump valve tower shed road yard".split()  # noqa: SIM905


def notice(rng):
    """Return a text whose one important sentence is known only by the word "verdict"."""
    sentences = [
        "The {} near the {} needs a {} {}.".format(*rng.sample(NOUNS, 4)) for _ in range(8)
    ]
    key = "The verdict on the {} is {} {}.".format(*rng.sample(NOUNS, 3))
    sentences.insert(rng.randrange(9), key)
    return {"text": " ".join(sentences), "summary": key}


def hits(model):
    rng = random.Random("unseen")
    summaries = extrait.load(model).summarize_many(
        (notice(rng)["text"] for _ in range(40)), sentences=1
    )
    return sum("verdict" in summary.text for summary in summaries)


def write_corpus(path, count=200):
    rng = random.Random(0)
    path.write_text("".join(json.dumps(notice(rng)) + "\n" for _ in range(count)))
    return path
