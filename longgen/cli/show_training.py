"""What the commands print that prepare a dataset or a model for training."""

import shlex
import textwrap
from typing import Any

from longgen.cli.printing import print_histogram, print_notes, print_table
from longgen.reading.files.own_output import SET_ASIDE


def show_lengths(result: dict[str, Any]) -> None:
    """Print the histograms, the waste of each way of batching, and the verdict."""
    print("{rows:,} rows, {tokens:,} tokens ({split}; read as {0})".format(", ".join(result["forms"]), **result))
    for unit in ("rows", "tokens"):
        print(f"\nBy {unit}")
        print_histogram({bucket["label"]: bucket[unit] for bucket in result["histogram"]})
    names = ("min", "p50", "p90", "p95", "p99", "max")
    print()
    print_table(["", *names], [["tokens", *(result[name] for name in names)]])
    print("\nOver {window:,}: {over_window:,} rows, which would lose {tokens_lost:,} tokens\n".format(**result))
    ways = {
        "padded": "padded to the window",
        "grouped": f"grouped by length, {result['batch_size']} a batch",
        "packed": "packed",
    }
    print_table(["Batching", "waste"], [(text, f"{result['waste'][name]:.1%}") for name, text in ways.items()])
    print()
    print_notes(result["notes"])
    if result["plot"]:
        print(f"Drew {result['plot']}.")
    print(textwrap.fill(result["verdict"], 100))


def show_balance(result: dict[str, Any]) -> None:
    """Print the buckets before and after, and those that could not be filled."""
    by, buckets = result["by"], result["buckets"]
    for title, suffix in (("Before", "_before"), ("After", "")):
        print(f"{title}: {result['rows' + suffix]:,} rows, {result['tokens' + suffix]:,} tokens. By {by}:")
        print_histogram({bucket["label"]: bucket[by + suffix] for bucket in buckets})
        print()
    for grouping, drift in result["drift"].items():
        if len(drift["shares"]) > 1 and result["rows"]:
            shares = [(n, f"{s['before']:.1%}", f"{s['after']:.1%}") for n, s in drift["shares"].items()]
            print_table([f"{grouping.capitalize()} ({drift['moved']:.1%} drift)", "before", "after"], shares)
            print()
    if result["outside_target"]:
        print(f"Left out {result['outside_target']:,} rows that fall in no bucket.")
    if result["repeated"]:
        print(f"{result['repeated']:,} rows are repeats.")
    if defused := result.get("special_tokens_defused"):
        print(f"Kept a special token's literal text as text in {defused:,} rows.")
    print_notes(result["notes"])
    print(f"Wrote {result['out']}." if result["rows"] else "No row fits the target, so no dataset was written.")
    if result["missing"]:
        print()
        short = [(b["label"], b["quota"], b["missing"]) for b in buckets if b["missing"]]
        print_table(["Short bucket", f"quota ({by})", "missing"], short)
    if result["fill_config"]:
        print(f"To make what is missing: longgen generate {shlex.quote(result['fill_config'])} --out DIR")
        print("Then repeat this command with DIR as one more dataset, and with --overwrite.")


def show_mix(result: dict[str, Any]) -> None:
    """Print each dataset's share."""

    def line(name: str, part: dict[str, Any]) -> list[object]:
        tokens, supervised = part["tokens"], part["supervised_tokens"]
        shares = f"{tokens / result['tokens']:.1%}", f"{supervised / result['supervised_tokens']:.1%}"
        return [name, part["rows"], tokens, shares[0], supervised, shares[1]]

    parts = [*result["sources"].items(), ("total", result)]
    print_table(["Source", "rows", "tokens", "share", "supervised", "share"], [line(*part) for part in parts])
    for name, source in result["sources"].items():
        if source["repeated"]:
            print(f"{source['repeated']:,} rows of {name} are repeats.")
        if defused := source["special_tokens_defused"]:
            print(f"Kept a special token's literal text as text in {defused:,} rows of {name}.")
        if source["held_out_splits"]:
            print(f"Left the held-out splits of {name} where they are: {', '.join(source['held_out_splits'])}.")
    print_notes(result["notes"])
    print(f"Wrote {result['out']} as {result['form']} rows.")


def show_pack(result: dict[str, Any]) -> None:
    """Print how full the packs are, and what was set aside."""
    print(
        "{examples:,} examples in {packs:,} packs of at most {window:,} tokens, {fill:.2%} full\n"
        "{tokens:,} tokens, of which {supervised_tokens:,} carry loss".format(**result)
    )
    for name, split in result["held_out"].items():
        print(f"{name}: {split['examples']:,} examples, held out and left unpacked")
    if result["set_aside"]:
        print(
            f"Set aside {result['set_aside']:,} examples longer than the window "
            f"({result['set_aside_tokens']:,} tokens); {SET_ASIDE} lists them."
        )
    if result["eos_added"]:
        print(f"Added an EOS token to {result['eos_added']:,} examples.")
    if result["special_tokens_defused"]:
        print(f"Kept a special token's literal text as text in {result['special_tokens_defused']:,} examples.")
    print_notes(result["notes"])
    print(f"Wrote {result['out']}. Train with SFTConfig(max_length=None, packing=False, padding_free=True).")


def show_check_trainer(result: dict[str, Any]) -> None:
    """Print the measurements and the verdict."""
    print("Versions:    " + ", ".join(f"{name} {version}" for name, version in result["versions"].items()))
    print("Settings:    " + ", ".join(f"{name}={value!r}" for name, value in result["settings"].items()))
    print(f"Truncation:  {result['truncated_tokens']:,} tokens cut")
    if result["separation"]:
        print(f"Separation:  {result['separation']} ({result['attention']} attention, {result['dtype']})")
        print(f"Batch:       {result['examples']} examples, {result['seams']} seams")
        print(f"Largest logit change, example alone:       {result['alone_difference']:.2g}")
        print(f"Largest logit change, neighbours swapped:  {result['swap_difference']:.2g}")
    if ab := result["ab"]:
        print(f"\n{ab['steps']} steps, {ab['tokens']:,} tokens; {ab['held_out_examples']} examples held out")
        runs = [(n, f"{ab[n]['loss']:.5f}", round(ab[n]["tokens_per_second"])) for n in ("packed", "unpacked")]
        print_table(["", "held-out loss", "tokens/s"], [("before", f"{ab['loss_before']:.5f}", ""), *runs])
    print()
    for note in result["notes"]:
        print(f"Note: {note}")
    for problem in result["problems"]:
        print(f"FAIL: {problem}")
    if result["ok"]:
        print("PASS: examples cannot see each other, and none is cut.")


def show_rope(result: dict[str, Any]) -> None:
    """Print the settings for transformers and for vLLM."""
    print(f"{result['method']}: {result['from']:,} to {result['to']:,} tokens, a factor of {result['factor']:g}")
    print("\ntransformers (give these at load time; editing a loaded model's config does nothing):")
    print(f"  AutoModelForCausalLM.from_pretrained(\n      {result['model']!r},")
    for name, value in result["transformers"].items():
        print(f"      {name}={value!r},")
    print(f"  )\n\nvLLM:\n  {result['vllm_command']}")
    for note in result["notes"]:
        print(f"\n{note}")
    if result["out"]:
        print(f"\nSaved {result['out']}. Give it as an object, since a path in `config` is silently ignored:")
        print(f"  from_pretrained({result['model']!r}, config=AutoConfig.from_pretrained({result['out']!r}))")


def show_export(result: dict[str, Any]) -> None:
    """Print the files and how to use them."""
    for name, split in result["splits"].items():
        skipped = f"; {split['skipped']:,} rows that cannot be scored are left out" if split["skipped"] else ""
        print(f"{name}: {split['rows']:,} rows in {split['file']}{skipped}")
    if result["other_splits"]:
        print(f"Not exported: {', '.join(result['other_splits'])}. Choose a split with --split.")
    if result["use"]:
        print(result["use"])
    print_notes(result["notes"])


def show_push(result: dict[str, Any]) -> None:
    """Print where the dataset is."""
    print(f"Uploaded {result['shards']:,} shards to {result['url']} ({'private' if result['private'] else 'public'}).")
