import numpy as np
import pytest
import torch
from transformers import AutoModel

from sumsift.language.encoder import Encoder
from sumsift.language.models import resolve_model
from sumsift.language.tokens import encode_sources
from tests.support import tiny


@pytest.mark.parametrize("name", ["tiny_bart", "tiny_bert"])
def test_batched_vectors_equal_those_of_each_row_alone(request, name):
    folder = request.getfixturevalue(name)
    texts = [pair["source"] for pair in tiny.pairs(12)]
    found = Encoder(resolve_model(str(folder))).vectors([[text] for text in texts], 128, 300)
    network = AutoModel.from_pretrained(folder)
    network = network.get_encoder() if network.config.is_encoder_decoder else network
    for row, text in enumerate(texts):
        ids = tiny.tokenizer()(text, return_tensors="pt").input_ids
        with torch.no_grad():
            embedded, encoded = network.get_input_embeddings()(ids), network(ids).last_hidden_state
        np.testing.assert_allclose(found.embedding[row], embedded[0].mean(dim=0), atol=1e-6)
        np.testing.assert_allclose(found.encoder[row], encoded[0].mean(dim=0), atol=1e-5)


def test_documents_share_the_tokens_and_a_short_one_passes_its_surplus_on():
    tokenizer = tiny.tokenizer()
    [ids] = encode_sources(tokenizer, [["iron " * 50, "pear pear", "tide " * 50]], max_tokens=24)
    tokens = tokenizer.convert_ids_to_tokens(ids)
    assert [tokens.count(word) for word in ("iron", "pear", "tide")] == [10, 2, 10]
