import json

import numpy as np
import pytest

import extrait
from extrait.analysis.attention import Attention
from extrait.analysis.heads import dispersion, probe_heads
from extrait.reading.conllu import read_conllu

ROWS = """1 Le le DET _ _ 2 det _ Entity=(e1
2 maire maire NOUN _ _ 3 nsubj _ Entity=e1)
3 parle parler VERB _ _ 0 root _ _
4-5 du _ _ _ _ _ _ _ _
4 de de ADP _ _ 6 case _ _
5 le le DET _ _ 6 det _ Entity=(e2
6 port port NOUN _ _ 3 obl _ Entity=e2)
7 et et CCONJ _ _ 9 cc _ _
8 il il PRON _ _ 9 nsubj _ Entity=(e1)
9 signe signer VERB _ _ 3 conj _ _
""".replace(" ", "\t")


@pytest.fixture
def treebank(tmp_path):
    path = tmp_path / "small.conllu"
    path.write_text(f"# newdoc\n{ROWS}\n" * 4)
    return path


class Shifts:
    """A model whose first head attends to the word before, and whose second to the word after."""

    name, window, shape = "shifts", 512, (1, 2)

    def lengths(self, texts):
        return [len(text.spans) for text in texts]

    def read(self, texts):
        for at, size in enumerate(self.lengths(texts)):
            yield at, np.stack([np.eye(size, k=-1), np.eye(size, k=1)]).astype(np.float32)


def test_a_contraction_is_one_token_of_two_words(treebank):
    parse = next(read_conllu(treebank))
    assert parse.tokens == ["Le", "maire", "parle", "du", "port", "et", "il", "signe"]
    assert [word.token for word in parse.words] == [0, 1, 2, 3, 3, 4, 5, 6, 7]


def test_a_mention_has_its_entity_and_its_syntactic_head(treebank):
    assert next(read_conllu(treebank)).mentions == (("e1", 1), ("e2", 5), ("e1", 7))


def test_heads_are_scored_on_other_sentences_beside_the_baselines(treebank):
    relations = probe_heads([Shifts()], read_conllu(treebank), relations=["obl"]).relations
    det, obl, coref = (relations[name] for name in ("det", "obl", "coref"))
    assert (det.chosen_on, det.count, det.offset, det.baselines) == (4, 4, 1, {"offset": 1})
    assert (det.heads[0].head, det.heads[0].direction, det.heads[0].accuracy) == (2, "from", 1)
    assert (det.heads[0].accuracies == 1).tolist() == [[[False, True]], [[True, False]]]
    assert (obl.offset, obl.heads[0].accuracy) == (-2, 0)
    assert (coref.count, coref.baselines["nearest_mention"]) == (2, 0)


def test_dispersion_runs_from_one_word_to_all():
    attention = np.stack([np.eye(4), np.full((4, 4), 0.1)]).astype(np.float32)
    assert dispersion(attention) / 4 == pytest.approx([0, 1], abs=1e-5)


def test_attention_to_a_word_sums_its_pieces_and_from_it_takes_their_mean(camembert, treebank):
    import torch
    from transformers import AutoModel, AutoTokenizer

    parse, tokenizer = next(read_conllu(treebank)), AutoTokenizer.from_pretrained(camembert)
    split = tokenizer(parse.text, return_tensors="pt")
    with torch.no_grad():
        model = AutoModel.from_pretrained(camembert, attn_implementation="eager")
        pieces = model(**split, output_attentions=True).attentions[1][0, 0].numpy()
    # A piece that is only the mark of a space lies in no word.
    words = np.array(
        [w if t != "▁" else None for w, t in zip(split.word_ids(), split.tokens(), strict=True)]
    )
    [(_, merged)] = Attention(camembert, "cpu", "float32").read([parse])
    assert (words == 1).sum() > 1 < (words == 2).sum()
    assert merged[2, 1, 2] == pytest.approx(
        pieces[words == 1][:, words == 2].sum(1).mean(), rel=0.3
    )
    assert merged[2, 3, 5] == pytest.approx(pieces[words == 3][:, words == 5].item(), rel=1e-3)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("\tdet\t_\tEntity=(e1", "", "line 1: CoNLL-U has 10 columns"),
        ("3\tparle", "4\tparle", "line 3: the id"),
        ("\t9\tcc", "\t12\tcc", "line 8: the head"),
        ("Entity=e2)", "_", "line 6: the mention e2 does not end"),
    ],
)
def test_malformed_conllu_is_named_by_file_and_line(treebank, old, new, message):
    treebank.write_text(ROWS.replace(old, new))
    with pytest.raises(extrait.InputError, match=f"small.conllu, {message}"):
        list(read_conllu(treebank))


def test_the_command_compares_models_on_a_document(run, camembert, examples):
    done = run(
        "heads", examples / "conjoncture.txt", "-m", camembert, "-m", camembert, "-f", "json"
    )
    result = json.loads(done.stdout)
    det = result["relations"]["det"]
    assert det["layer"] in (1, 2) and det["head"] in (1, 2) and 0 <= det["accuracy"] <= 1
    assert det["baselines"]["offset"] > 0.6
    assert result["compared"][0]["relations"]["det"]["p_value"] == 1


def test_the_report_draws_heads_offline_and_keeps_text_as_text(run, browser, camembert, treebank):
    path, typed = treebank.with_name("report.html"), "Le </script><img src=x> port"
    assert run("heads", treebank, "-m", camembert, "-o", path, "--sentence", typed).returncode == 0
    page, requests = browser.new_page(), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(path.as_uri())
    page.locator("#drawings line").first.wait_for(state="attached")
    assert page.locator("#sentence option").first.text_content() == typed
    page.locator(".maps:not([hidden]) .heat button[aria-pressed=false]").first.click()
    page.locator("figcaption b").nth(1).wait_for()
    assert requests == [path.as_uri()]
