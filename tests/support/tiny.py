"""A made-up corpus and untrained models, small enough for any test."""

import json
import random

import yaml

TOPICS = {
    "harbour": "ferry anchor tide cargo pier sailor mast gull",
    "orchard": "apple pear blossom ladder cider basket branch wasp",
    "foundry": "iron furnace mould slag hammer ingot spark anvil",
}


def pairs(count, seed=0):
    """Rows of uneven length on three topics. The summary's words come from the source."""
    chance = random.Random(seed)
    rows = []
    for number in range(count):
        topic = chance.choice(list(TOPICS))
        sentences = [
            chance.choices(TOPICS[topic].split(), k=chance.randint(4, 7))
            for _ in range(chance.choice([1, 2, 2, 5, 14]))
        ]
        rows.append(
            {
                "id": f"{seed}-{number}",
                "topic": topic,
                "source": " ".join(f"The {' '.join(words)}." for words in sentences),
                "summary": f"The {topic} {' '.join(sentences[0][: chance.randint(1, 4)])}.",
            }
        )
    return rows


def write_jsonl(path, rows):
    path.write_text("".join(f"{json.dumps(row)}\n" for row in rows), encoding="utf-8")
    return path


def tokenizer():
    from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors
    from transformers import PreTrainedTokenizerFast

    words = [
        "<s>",
        "<pad>",
        "</s>",
        "<unk>",
        "the",
        ".",
        *TOPICS,
        *" ".join(TOPICS.values()).split(),
    ]
    core = Tokenizer(models.WordLevel({word: n for n, word in enumerate(words)}, "<unk>"))
    core.normalizer = normalizers.Lowercase()
    core.pre_tokenizer = pre_tokenizers.Whitespace()
    core.post_processor = processors.TemplateProcessing(
        "<s> $A </s>", "<s> $A </s> $B </s>", [("<s>", 0), ("</s>", 2)]
    )
    roles = {
        "bos": "<s>",
        "cls": "<s>",
        "pad": "<pad>",
        "eos": "</s>",
        "sep": "</s>",
        "unk": "<unk>",
    }
    specials = {f"{role}_token": token for role, token in roles.items()}
    return PreTrainedTokenizerFast(tokenizer_object=core, model_max_length=128, **specials)


def save(folder, model_class, config):
    import torch

    torch.manual_seed(0)
    model_class(config).save_pretrained(folder)
    tokenizer().save_pretrained(folder)
    return folder


def save_bart(folder, ffn_dim=64):
    from transformers import BartConfig, BartForConditionalGeneration

    half = {"layers": 1, "attention_heads": 2, "ffn_dim": ffn_dim}
    sizes = {f"{side}_{name}": n for side in ("encoder", "decoder") for name, n in half.items()}
    config = BartConfig(
        vocab_size=len(tokenizer()), d_model=32, max_position_embeddings=128, **sizes
    )
    return save(folder, BartForConditionalGeneration, config)


def save_bert(folder):
    from transformers import BertConfig, BertModel

    config = BertConfig(
        vocab_size=len(tokenizer()),
        hidden_size=32,
        num_hidden_layers=1,
        num_attention_heads=2,
        intermediate_size=64,
        max_position_embeddings=128,
        pad_token_id=1,
    )
    return save(folder, BertModel, config)


def write_job(folder, bart, bert):
    corpus = {"train": pairs(90), "validation": pairs(7, seed=1), "test": pairs(20, seed=2)}
    job = {
        "name": "tiny",
        "store": "store",
        "corpus": {
            split: write_jsonl(folder / f"{split}.jsonl", rows).name
            for split, rows in corpus.items()
        },
        "represent": {"model": str(bart)},
        "cluster": {"k_max": 6},
        "select": {"methods": ["cluster", "random"], "budgets": [13], "seeds": [1]},
        "finetune": {"model": str(bart), "steps": 6, "batch_size": 5, "learning_rate": 3e-3},
        "evaluate": {"beams": 1, "max_tokens": 8, "models": {"bertscore": str(bert)}},
    }
    (folder / "job.yaml").write_text(yaml.safe_dump(job, sort_keys=False))
    return folder / "job.yaml"
