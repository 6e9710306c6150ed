"""Which models the study trains, and with which settings."""

from dataclasses import dataclass

ROLES = ("news", "papers")
SEEDS = (0, 1, 2)
OBJECTIVES = ("mle", "raml")
TAUS = (0.001, 0.01, 0.1)
SLOW_RECIPES = ("rnn-seq2seq", "nn-se", "refresh", "banditsum")
BASELINES = ("lead", "sumbasic", "lsa", "lexrank", "default", "oracle")

# The recipes' own settings are for 100,000 documents and days of a GPU.
SHORT_RUN = {"schedule": "one-cycle", "learning_rate": 2e-3, "validation.max_documents": 60}
SETTINGS = {
    "news": {"epochs": 2},
    "papers": {"epochs": 2, "batch_documents": 8, "max_sentences": 0, "vectors.train": True},
}
SLOW_DOCUMENTS = {"news": 2000, "papers": 300}
SLOW_RUN = {"epochs": 1, "learning_rate": 1e-3, "validation.max_documents": 10}
SLOW_BATCH = {"news": 8, "papers": 4}
SLOW_SETTINGS = {"banditsum": {"learning_rate": 5e-4}}
# As Narayan et al. set Refresh for CNN; for papers, about the sentences of an abstract.
EXTRACTS = {"news": {}, "papers": {"extracts.sentences": 9, "extracts.pool": 20}}


@dataclass(frozen=True)
class Run:
    name: str
    role: str
    recipe: str
    settings: dict
    documents: int | None = None
    """Train on only this many."""


def runs():
    """Yield the runs, those that matter most first."""
    for role in ROLES:
        for objective in OBJECTIVES:
            yield _full(f"{objective}-ordered-0", role, objective=objective)
            yield _full(f"{objective}-shuffled-0", role, objective=objective, shuffle=True)
    yield _full("cut", "papers", max_sentences=50)
    yield from _on_subsets()
    for tau in TAUS:
        yield _full(f"tau-{tau}", "news", objective="raml", tau=tau)
    for seed in SEEDS[1:]:
        for objective in OBJECTIVES:
            yield _full(f"{objective}-ordered-{seed}", "news", objective=objective, seed=seed)


def _full(name, role, **changes):
    return Run(f"{role}-{name}", role, "avg-seq2seq", SHORT_RUN | SETTINGS[role] | changes)


def _on_subsets():
    for role in ROLES:
        for recipe in ("avg-seq2seq", *SLOW_RECIPES):
            settings = SHORT_RUN | SETTINGS[role] | EXTRACTS[role] | SLOW_RUN
            settings |= {"batch_documents": SLOW_BATCH[role]} | SLOW_SETTINGS.get(recipe, {})
            yield Run(f"{role}-{recipe}", role, recipe, settings, SLOW_DOCUMENTS[role])
            if role == "news":
                untrained = settings | {"epochs": 0}
                yield Run(
                    f"{role}-{recipe}-untrained", role, recipe, untrained, SLOW_DOCUMENTS[role]
                )
