"""A Longformer encoder-decoder (Beltagy, Peters and Cohan 2020) to start training from."""

import re
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import save_file
from tokenizers.processors import TemplateProcessing
from transformers import (
    AutoConfig,
    AutoModelForSeq2SeqLM,
    AutoTokenizer,
    LEDConfig,
    LEDForConditionalGeneration,
    PreTrainedTokenizerFast,
)

from sumsift.errors import InputError
from sumsift.language.models import Model
from sumsift.summarizers.architectures import LONGFORMER_SUMMARY_POSITIONS, Shape
from sumsift.summarizers.vocabulary import END, PAD, SPECIAL_WORDS, START, UNKNOWN, Vocabulary

_BART_POSITION_OFFSET = 2
_BART_WIDTH = 768


def save_untrained(shape: Shape, vocabulary: Vocabulary, folder: Path) -> None:
    half = {"layers": shape.layers, "attention_heads": shape.heads, "ffn_dim": shape.feed_forward}
    config = LEDConfig(
        vocab_size=len(vocabulary),
        d_model=shape.encoder,
        dropout=shape.dropout,
        # BART's 0.02 suits its width. A narrow encoder that starts so gives all rows one vector.
        init_std=0.02 * (_BART_WIDTH / shape.encoder) ** 0.5,
        bos_token_id=START,
        pad_token_id=PAD,
        eos_token_id=END,
        decoder_start_token_id=END,
        **{f"{side}_{name}": n for side in ("encoder", "decoder") for name, n in half.items()},
        **_reach(shape),
    )
    network = LEDForConditionalGeneration(config)
    network.generation_config.suppress_tokens = [PAD, UNKNOWN]
    _save(network, folder)
    vocabulary.tokenizer.post_processor = TemplateProcessing(
        "<s> $A </s>", special_tokens=[("<s>", START), ("</s>", END)]
    )
    roles = ("bos_token", "pad_token", "eos_token", "unk_token")
    PreTrainedTokenizerFast(
        tokenizer_object=vocabulary.tokenizer,
        model_max_length=shape.positions,
        split_special_tokens=True,
        **dict(zip(roles, SPECIAL_WORDS, strict=True)),
    ).save_pretrained(folder)


def from_checkpoint(shape: Shape, checkpoint: Model, folder: Path) -> Model:
    """An LED as it is. A BART is turned into one the way the authors did, and saved in `folder`."""
    config = checkpoint.load(AutoConfig)
    if config.model_type == "led":
        return checkpoint
    if config.model_type != "bart" or config.scale_embedding:
        raise InputError(
            f"A Longformer cannot start from {checkpoint.name}. Give a BART or LED model as the "
            "checkpoint, such as facebook/bart-base."
        )
    bart = checkpoint.load(AutoModelForSeq2SeqLM, dtype=torch.float32)
    shared = LEDConfig().to_dict().keys() & config.to_dict().keys() - {"model_type"}
    fields = {name: getattr(config, name) for name in shared if not name.startswith("_")}
    network = LEDForConditionalGeneration(LEDConfig(**fields, **_reach(shape)))
    weights = bart.state_dict()
    network.load_state_dict(
        {name: _from_bart(weights, name, len(own)) for name, own in network.state_dict().items()}
    )
    network.generation_config = bart.generation_config
    _save(network, folder)
    checkpoint.load(AutoTokenizer, model_max_length=shape.positions).save_pretrained(folder)
    return Model(name=str(folder), revision=checkpoint.revision, seq2seq=True)


def _save(network: Any, folder: Path) -> None:
    """Every worker needs its own copy, and a model's `save_pretrained` writes only on the first."""
    network.config.save_pretrained(folder)
    network.generation_config.save_pretrained(folder)
    tied = network.all_tied_weights_keys
    weights = {name: weight for name, weight in network.state_dict().items() if name not in tied}
    save_file(weights, folder / "model.safetensors", metadata={"format": "pt"})


def _reach(shape: Shape) -> dict[str, Any]:
    return {
        "attention_window": shape.window,
        "max_encoder_position_embeddings": shape.positions,
        "max_decoder_position_embeddings": LONGFORMER_SUMMARY_POSITIONS,
    }


def _from_bart(weights: dict[str, torch.Tensor], name: str, rows: int) -> torch.Tensor:
    """Windowed and global attention both start as BART's, and its positions are tiled."""
    name = re.sub(r"^led\.", "model.", name).replace("self_attn.output.", "self_attn.out_proj.")
    weight = weights[re.sub(r"longformer_self_attn\.([qkv])\w+", r"\1_proj", name)]
    if "embed_positions" in name:
        table = weight[_BART_POSITION_OFFSET:]
        return table[torch.arange(rows) % len(table)]
    return weight
