"""Static word vectors from a transformer, for users who have no file of them."""

from collections.abc import Sequence

import numpy as np

from extrait.arrays import FloatArray
from extrait.errors import OptionError
from extrait.neural.pretrained import load_encoder, load_tokenizer

ENGLISH = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
# About that of GloVe's values, for which the papers chose their settings.
_DEVIATION = 0.4


def derive_vectors(name: str, size: int, words: Sequence[str], first: int) -> dict[str, FloatArray]:
    """Return vectors for `words`, and for the `first` whole words of the model's own vocabulary.

    A word is the mean of its pieces' input embeddings, reduced to its principal components.
    """
    tokenizer, model = load_tokenizer(name), load_encoder(name)
    pieces = model.get_input_embeddings().weight.detach().float().numpy()
    if size > pieces.shape[1]:
        raise OptionError(f"vectors.size is {size}, but {name} is only {pieces.shape[1]} wide.")
    ids = tokenizer.get_vocab()
    own = [piece.lstrip("▁Ġ").lower() for piece in sorted(ids, key=ids.__getitem__)]
    known = list(dict.fromkeys([*words, *[word for word in own if word.isalpha()][:first]]))
    spelled = tokenizer(known, add_special_tokens=False)["input_ids"]
    means = {
        word: pieces[each].mean(axis=0) for word, each in zip(known, spelled, strict=True) if each
    }
    table = np.stack(list(means.values()))
    table -= table.mean(axis=0)
    components = np.linalg.eigh(table.T.astype(np.float64) @ table)[1][:, : -size - 1 : -1]
    # An eigenvector's sign is arbitrary; a resumed run must find the same.
    components *= np.sign(components[np.abs(components).argmax(axis=0), np.arange(size)])
    reduced = table @ components.astype(np.float32)
    return dict(zip(means, reduced * (_DEVIATION / reduced.std()), strict=True))
