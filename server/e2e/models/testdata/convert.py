"""Downloads a SmolLM2 model from Hugging Face, and writes it as an 8-bit GGUF file for llama.cpp.

Usage: convert.py OWNER/NAME FILE

conda-forge's llama.cpp comes without its converter, which would need PyTorch.
"""

import json
import os
import sys

import gguf
import numpy as np
from huggingface_hub import hf_hub_download


def read_json(repo, name):
    with open(hf_hub_download(repo, name), encoding="utf-8") as file:
        return json.load(file)


def read_tensors(repo):
    """Yields each tensor of the safetensors file, whose own library cannot give NumPy a bfloat16."""
    data = np.memmap(hf_hub_download(repo, "model.safetensors"), mode="r")
    start = 8 + int.from_bytes(data[:8].tobytes(), "little")
    header = json.loads(data[8:start].tobytes())
    header.pop("__metadata__", None)
    for name, entry in header.items():
        begin, end = entry["data_offsets"]
        values = gguf.dequantize(data[start + begin:start + end], gguf.GGMLQuantizationType[entry["dtype"]])
        yield name, values.reshape(entry["shape"])


def add_shape(out, config):
    out.add_block_count(config["num_hidden_layers"])
    out.add_context_length(config["max_position_embeddings"])
    out.add_embedding_length(config["hidden_size"])
    out.add_feed_forward_length(config["intermediate_size"])
    out.add_head_count(config["num_attention_heads"])
    out.add_head_count_kv(config["num_key_value_heads"])
    out.add_layer_norm_rms_eps(config["rms_norm_eps"])
    out.add_rope_freq_base(config["rope_theta"])


def add_tokenizer(out, repo, config):
    tokenizer = read_json(repo, "tokenizer.json")
    vocabulary = tokenizer["model"]["vocab"]
    tokens = sorted(vocabulary, key=vocabulary.get)
    special = {token["content"] for token in tokenizer["added_tokens"]}
    out.add_tokenizer_model("gpt2")
    out.add_tokenizer_pre("smollm")
    out.add_token_list(tokens)
    out.add_token_types([gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens])
    out.add_token_merges(tokenizer["model"]["merges"])
    out.add_bos_token_id(config["bos_token_id"])
    out.add_eos_token_id(config["eos_token_id"])
    out.add_add_bos_token(False)
    out.add_chat_template(read_json(repo, "tokenizer_config.json")["chat_template"])


def add_tensors(out, repo, config):
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    rotated = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    for name, values in read_tensors(repo):
        # Rotary positions pair a head's two halves in this file, and neighbouring rows in llama.cpp.
        if heads := rotated.get(name.split(".")[-2]):
            values = values.reshape(heads, 2, -1, values.shape[1]).swapaxes(1, 2).reshape(values.shape)
        kind = gguf.GGMLQuantizationType.Q8_0 if values.ndim == 2 else gguf.GGMLQuantizationType.F32
        out.add_tensor(names.get_name(name, try_suffixes=[".weight"]), gguf.quantize(values, kind), raw_dtype=kind)


def convert(repo, path):
    if "/SmolLM2-" not in repo:
        sys.exit(f"Only SmolLM2 models are converted. Put a GGUF file of {repo} at {path}, then run this again.")
    config = read_json(repo, "config.json")
    os.makedirs(os.path.dirname(path), exist_ok=True)
    out = gguf.GGUFWriter(path + ".part", "llama")
    add_shape(out, config)
    add_tokenizer(out, repo, config)
    add_tensors(out, repo, config)
    out.write_header_to_file()
    out.write_kv_data_to_file()
    out.write_tensors_to_file()
    out.close()
    os.replace(path + ".part", path)


if __name__ == "__main__":
    convert(*sys.argv[1:])
