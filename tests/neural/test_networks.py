import pytest
import torch

from extrait.neural.dropout import Dropout
from extrait.neural.encoders import ENCODERS
from extrait.neural.extractors import EXTRACTORS
from extrait.neural.gru import GRU
from extrait.neural.network import Network


def test_our_gru_has_the_states_and_gradients_of_torch():
    torch.manual_seed(0)
    ours, theirs = (kind(5, 7, batch_first=True).double() for kind in (GRU, torch.nn.GRU))
    theirs.load_state_dict(ours.state_dict())
    inputs = [torch.randn(*shape).double().requires_grad_() for shape in ((3, 6, 5), (1, 3, 7))]
    weights, results = torch.randn(3, 6, 7), []
    for layer in (ours, theirs):
        states = layer(*inputs)[0]
        gradients = torch.autograd.grad((states * weights).sum(), [*inputs, *layer.parameters()])
        results.append((states, *gradients))
    torch.testing.assert_close(*results)


@pytest.mark.parametrize("encoder", ENCODERS)
@pytest.mark.parametrize("extractor", EXTRACTORS)
def test_a_document_scores_the_same_alone_and_padded_in_a_batch(encoder, extractor):
    torch.manual_seed(0)
    config = {
        "encoder": {"kind": encoder, "hidden": 6, "widths": [1, 3, 7], "dropout": 0.0},
        "extractor": {"kind": extractor, "hidden": 6, "perceptron": 16, "dropout": 0.0},
    }
    network, sizes = Network(config, torch.randn(30, 8)).eval(), [3, 11, 1]
    lengths = [torch.randint(1, 12, (size,)) for size in sizes]
    words = [torch.randint(30, (int(each.sum()),)) for each in lengths]
    alone = [
        network(*each, torch.tensor([len(each[1])])) for each in zip(words, lengths, strict=True)
    ]
    together = network(torch.cat(words), torch.cat(lengths), torch.tensor(sizes))
    assert together.std() > 1e-4
    torch.testing.assert_close(together, torch.cat(alone))


def test_dropout_drops_its_share_and_keeps_the_mean():
    torch.manual_seed(0)
    values = Dropout(0.25)(torch.ones(1001, 99))
    assert (values == 0).float().mean() == pytest.approx(0.25, abs=0.005)
    assert values.unique().tolist() == pytest.approx([0, 4 / 3])
