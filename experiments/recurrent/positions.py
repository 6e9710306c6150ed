"""A plot of where in a document each system's sentences lie."""

import numpy as np
from matplotlib.figure import Figure

SYSTEMS = {
    "oracle": "oracle",
    "default": "default",
    "lexrank": "LexRank",
    "{}-mle-ordered-0": "avg-seq2seq, MLE",
    "{}-mle-shuffled-0": "MLE, shuffled",
    "{}-raml-ordered-0": "RAML",
    "{}-raml-shuffled-0": "RAML, shuffled",
    "{}-cut": "MLE, cut at 50",
    "{}-rnn-seq2seq": "rnn-seq2seq",
    "{}-nn-se": "nn-se",
    "{}-refresh": "refresh",
    "{}-banditsum": "banditsum",
}
TENTHS = np.linspace(0, 1, 11)


def plot_positions(found, tests, folder):
    figure = Figure(figsize=(11, 4.2), layout="constrained")
    for axes, role in zip(figure.subplots(1, 2), ("news", "papers"), strict=True):
        sizes = [len(record.document().spans) for record in tests[role].records]
        shown = {
            label: found[it]
            for name, label in SYSTEMS.items()
            if (it := name.format(role)) in found
        }
        shares = []
        for result in shown.values():
            picks = zip(result["scores"][role]["places"], sizes, strict=True)
            places = [place / size for some, size in picks for place in some]
            shares.append(100 * np.histogram(places, TENTHS)[0] / len(places))
        axes.imshow(shares, cmap="Blues", aspect="auto", vmin=0, vmax=60)
        for (row, column), share in np.ndenumerate(shares):
            colour = "white" if share > 35 else "black"
            axes.text(column, row, f"{share:.0f}", ha="center", va="center", color=colour, size=9)
        axes.set_yticks(range(len(shown)), shown)
        axes.set_xticks(range(10), range(1, 11))
        axes.set(
            title=f"{role.capitalize()}: % of the sentences picked", xlabel="Tenth of the document"
        )
    figure.savefig(folder / "positions.png", dpi=90)
