"""Real models' chat templates, as TRL ships them, on a small tokenizer that is given their special tokens."""

import json
import re
from importlib import resources

from tokenizers import Regex, Tokenizer, decoders, models, pre_tokenizers, processors
from transformers import AutoTokenizer, TokenizersBackend

from longgen.models.tokens import load_tokenizer
from longgen.storage.dataset import open_dataset

# Each template's BOS and EOS.
MODELS = {
    "llama3_2": ("<|begin_of_text|>", "<|eot_id|>"),
    "qwen2_5": (None, "<|im_end|>"),
    "qwen3": (None, "<|im_end|>"),
    "gemma3": ("<bos>", "<eos>"),
    "mistral": ("<s>", "</s>"),
    "deepseek_r1_distill": ("<｜begin▁of▁sentence｜>", "<｜end▁of▁sentence｜>"),
    "gptoss": (None, "<|return|>"),
}


def template_file(model):
    return resources.files("trl") / "chat_templates" / f"{model}.jinja"


def _small_tokenizer(size):
    """SmolLM2's commonest tokens, which load quickly. Line breaks stay together, as in these models' own tokenizers."""
    model = json.loads(load_tokenizer("HuggingFaceTB/SmolLM2-135M-Instruct").hf.backend_tokenizer.to_str())["model"]
    vocabulary = {token: n for token, n in model["vocab"].items() if n < size}
    backend = Tokenizer(models.BPE(vocabulary, [(a, b) for a, b in model["merges"] if a + b in vocabulary]))
    words = pre_tokenizers.Split(
        Regex(r" ?\p{L}+|\p{N}| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+"), "isolated"
    )
    backend.pre_tokenizer = pre_tokenizers.Sequence([words, pre_tokenizers.ByteLevel(False, use_regex=False)])
    backend.decoder = decoders.ByteLevel()
    return TokenizersBackend(tokenizer_object=backend)


def save_tokenizer(model, folder, size=3000):
    template, (bos, eos) = template_file(model).read_text("utf-8"), MODELS[model]
    hf = _small_tokenizer(size)
    marks = sorted(set(re.findall(r"<[|｜][\w▁]+[|｜]>|<\w+_of_turn>", template)))
    hf.add_special_tokens({"eos_token": eos, "extra_special_tokens": marks, **({"bos_token": bos} if bos else {})})
    hf.add_tokens(["<think>", "</think>"] if "think>" in template else [])
    if bos:
        hf.backend_tokenizer.post_processor = processors.TemplateProcessing(
            single=f"{bos} $A", special_tokens=[(bos, hf.bos_token_id)]
        )
    hf.chat_template = template
    hf.save_pretrained(folder)
    return str(folder)


def prepared_by_trl(dataset, tokenizer, folder, template=None):
    """The `input_ids` and `labels` of each row, as SFTTrainer prepares them."""
    from transformers import LlamaConfig, LlamaForCausalLM
    from trl import SFTConfig, SFTTrainer

    hf = AutoTokenizer.from_pretrained(tokenizer)
    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1}
    model = LlamaForCausalLM(LlamaConfig(vocab_size=len(hf), **sizes))
    args = SFTConfig(
        str(folder), max_length=None, chat_template_path=template and str(template), use_cpu=True, bf16=False
    )
    rows = SFTTrainer(model, args, train_dataset=dataset, processing_class=hf).train_dataset
    return [(row["input_ids"], row["labels"]) for row in rows]


def packed_examples(folder):
    """The `input_ids` and `labels` of each example in a packed dataset, by its id."""
    examples = {}
    for row in open_dataset(folder).rows("train"):
        start = 0
        for name, length in zip(row["source_ids"], row["seq_lengths"], strict=True):
            examples[name] = row["input_ids"][start : start + length], row["labels"][start : start + length]
            start += length
    return examples
