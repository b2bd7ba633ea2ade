"""Extend a model's window: check lengths, generate, mix, pack, scale RoPE, check the trainer, and fine-tune.

    python examples/extend_context.py --out run                  # a rehearsal, in minutes on a CPU
    python examples/extend_context.py --out run --short chats.jsonl --window 32k --tokens 20M --steps 600

Needs the `train` extra. A window that the model already takes makes the run a rehearsal, in which the model is
treated as if it took half of it. The shares below are a starting point, not a tuned recipe.
"""

import argparse
import sys
from pathlib import Path

import torch
from datasets import load_dataset
from transformers import AutoConfig, AutoModelForCausalLM, AutoTokenizer
from trl import SFTConfig, SFTTrainer

import longgen

SHARES = {"documents": 0.3, "tasks": 0.1, "short": 0.6}


def generate(out: Path, model: str, tasks: list[str], tokens: int | str, lengths: object) -> Path:
    config = {"tokenizer": model, "tasks": tasks, "splits": {"train": {"tokens": tokens, "lengths": lengths}}}
    if not longgen.generate(config, out=out)["ok"]:
        sys.exit(f"Some rows could not be made. {out / 'manifest.json'} gives the reasons.")
    return out


def prepare(args: argparse.Namespace) -> int:
    """Write the packed dataset, and return the window in tokens."""
    out, model = args.out, args.model
    short = args.short or generate(out / "short", model, ["needle"], args.tokens, ["512"])
    measured = longgen.lengths(short, tokenizer=model, window=args.window)
    window = measured["window"]
    print(f"1. The short data: {measured['verdict']}")

    # Each long source gets the whole budget, so that the mix can take any share of it without repeats.
    long = {"min": window // 2, "max": window}
    documents = generate(out / "documents", model, ["documents"], args.tokens, long)
    tasks = generate(out / "tasks", model, ["needle", "entity_tracking", "summarisation"], args.tokens, long)
    print(f"2. Generated documents and tasks of {window // 2:,} to {window:,} tokens.")

    shares = {documents: SHARES["documents"], tasks: SHARES["tasks"], short: SHARES["short"]}
    mixed = longgen.mix(shares, tokenizer=model, tokens=args.tokens, out=out / "mixed")
    print(f"3. The mix: {longgen.lengths(out / 'mixed', window=window)['verdict']}")
    for name, source in mixed["sources"].items():
        print(f"   {name}: {source['tokens']:,} tokens, {source['supervised_tokens']:,} with loss")

    packed = longgen.pack(out / "mixed", window=window, out=out / "packed")
    print(f"4. Packed {packed['examples']:,} examples into {packed['packs']:,} rows, {packed['fill']:.1%} full.")
    return window


def train(args: argparse.Namespace, window: int) -> None:
    rehearsal = window <= AutoConfig.from_pretrained(args.model).get_text_config().max_position_embeddings
    scaling = longgen.rope(args.model, to=window, trained=window // 2 if rehearsal else None)
    print(f"5. YaRN from {scaling['from']:,} to {window:,} tokens{' (a rehearsal)' if rehearsal else ''}.")
    model = AutoModelForCausalLM.from_pretrained(args.model, dtype="float32", **scaling["transformers"])

    data = load_dataset(str(args.out / "packed"), split="train")
    on_gpu = torch.cuda.is_available()
    settings = SFTConfig(
        output_dir=str(args.out / "model"),
        max_length=None,  # these three keep packed examples whole and apart
        packing=False,
        padding_free=True,
        per_device_train_batch_size=1,
        max_steps=args.steps,
        bf16=on_gpu,
        dataloader_pin_memory=on_gpu,
        logging_steps=1,
        save_strategy="no",
        report_to="none",
    )
    trainer = SFTTrainer(
        model, settings, train_dataset=data, processing_class=AutoTokenizer.from_pretrained(args.model)
    )
    check = longgen.check_trainer(trainer, data=data)
    if not check["ok"]:
        sys.exit("\n".join(check["problems"]))
    print(f"6. The trainer keeps examples apart: swapping one moves the next's logits by {check['swap_difference']:g}.")

    loss = trainer.train().training_loss
    trainer.save_model()
    print(f"7. Trained for {args.steps} steps at a mean loss of {loss:.3f}, and saved {args.out / 'model'}.")


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--out", required=True, type=Path, help="a folder for the datasets and the model")
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct", help="a hub name or a folder")
    parser.add_argument("--short", help="your own short data (default: generated rows stand in for it)")
    parser.add_argument("--window", default="2k", help="the new window, 2k or more (default: 2k)")
    parser.add_argument("--tokens", default="64k", help="the size of the mix (default: 64k)")
    parser.add_argument("--steps", type=int, default=2, help="training steps of one pack each (default: 2)")
    args = parser.parse_args(argv)
    try:
        train(args, prepare(args))
    except longgen.LonggenError as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
