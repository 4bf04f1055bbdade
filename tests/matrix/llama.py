"""A real llama.cpp server on loopback, with a small instruction-tuned model."""

import json
from contextlib import contextmanager, suppress
from pathlib import Path

import requests

from tests.support.needs import TOOLS, program
from tests.support.processes import free_port, running, wait_until

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


@contextmanager
def llama_server(folder, key):
    binary = program("llama-server", "needs llama.cpp; run ops/install-test-tools.sh")
    port = free_port()
    command = [binary, "--model", _gguf(), "--host", "127.0.0.1", "--port", str(port)]
    command += ["--api-key", key, "--ctx-size", "2048", "--parallel", "1", "--threads", "1"]

    def is_ready():
        assert process.poll() is None, (folder / "llama.log").read_text()[-2000:]
        with suppress(requests.RequestException):
            return requests.get(f"http://127.0.0.1:{port}/health", timeout=5).ok

    with running(command, folder / "llama.log") as process:
        wait_until(is_ready, "llama-server")
        yield f"http://127.0.0.1:{port}/v1"


def _gguf():
    """The hub's weights in llama.cpp's format, converted once."""
    file = TOOLS / "llama" / "smollm2-135m.gguf"
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        _convert(draft := file.with_suffix(".draft"))
        draft.replace(file)
    return file


def _convert(file):
    import gguf
    from huggingface_hub import hf_hub_download
    from safetensors.torch import load_file

    def settings(name):
        return json.loads(Path(hf_hub_download(MODEL, name)).read_bytes())

    config, writer = settings("config.json"), gguf.GGUFWriter(file, "llama")
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(heads["q_proj"])
    writer.add_head_count_kv(heads["k_proj"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    _add_tokenizer(writer, settings("tokenizer.json"))
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_chat_template(settings("tokenizer_config.json")["chat_template"])

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name, tensor in load_file(hf_hub_download(MODEL, "model.safetensors")).items():
        if count := heads.get(name.split(".")[-2]):
            # llama.cpp rotates neighbouring dimensions, and transformers a head's two halves.
            tensor = tensor.view(count, 2, -1, tensor.shape[1]).transpose(1, 2).flatten(0, 2)
        data, kind = tensor.float().numpy(), gguf.GGMLQuantizationType.Q8_0
        name = names.get_name(name, try_suffixes=[".weight"])
        if data.ndim == 1:
            writer.add_tensor(name, data)
        else:
            writer.add_tensor(name, gguf.quantize(data, kind), raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _add_tokenizer(writer, tokenizer):
    from gguf import TokenType

    vocabulary, merges = tokenizer["model"]["vocab"], tokenizer["model"]["merges"]
    tokens = sorted(vocabulary, key=vocabulary.get)
    special = {token["content"] for token in tokenizer["added_tokens"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types(
        [TokenType.CONTROL if it in special else TokenType.NORMAL for it in tokens]
    )
    writer.add_token_merges([it if isinstance(it, str) else " ".join(it) for it in merges])
    writer.add_add_bos_token(False)
