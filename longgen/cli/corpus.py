"""The arguments and the printed output of `longgen corpus`."""

import argparse
from collections.abc import Sequence
from typing import Any

from longgen.cli.common import add_executor, add_json, emit, print_notes, print_table
from longgen.index.survey import DEFAULT_TOKENIZER, corpus
from longgen.reading.files.limits import Skip
from longgen.reading.options import CorpusOptions

_VALUE_FLAGS = {
    **dict.fromkeys(("id_field", "title_field", "date_field", "author_field", "summary_field", "label_field"), "F"),
    **dict.fromkeys(("group_by", "collection", "version_of", "thread_field"), "F"),
    "date_order": "dmy|mdy",
    "decimal": ".|,",
    "encoding": "NAME",
    "clean": "MODULE:FUNCTION",
    "holdout": "SHARE",
    "near_duplicates": "SHARE",
    "embedding_model": "M",
}
_SWITCHES = ("table", "chapters", "keep_generated")
_SHOWN_SKIPS = 20


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the arguments of `longgen corpus`."""
    add = parser.add_argument
    add(
        "paths",
        nargs="*",
        metavar="PATH",
        help="files, folders, globs, URLs or hub datasets (default: the starter corpus)",
    )
    add(
        "--text-field",
        action="append",
        metavar="F",
        help="the field that holds the text; repeat it to join several",
    )
    for name, metavar in _VALUE_FLAGS.items():
        add(f"--{name.replace('_', '-')}", metavar=metavar, help=CorpusOptions.model_fields[name].description)
    for name in _SWITCHES:
        add(f"--{name.replace('_', '-')}", action="store_true", help=CorpusOptions.model_fields[name].description)
    add("--held-out", action="append", metavar="NAME", help="hold out this collection or chapter, and no unnamed one")
    add("--exclude", action="append", metavar="PATH", help="leave out documents that overlap this eval set")
    add(
        "--redact",
        action=argparse.BooleanOptionalAction,
        help="blank out e-mail addresses and phone numbers, which otherwise get stand-ins; or mask nothing at all",
    )
    add("--strict", action="store_true", help="make every skipped file or line an error")
    add(
        "--tokenizer",
        default=DEFAULT_TOKENIZER,
        metavar="T",
        help="a hub name or a folder (default: %(default)s)",
    )
    add("--dump", metavar="FILE", help="write the documents as they were read, as JSONL")
    add("--overwrite", action="store_true", help="replace an earlier dump even if it has been edited")
    add_executor(parser)
    add_json(parser)


def run(args: argparse.Namespace) -> int:
    """Index the documents, print the result, and return the exit status."""
    names = (*_VALUE_FLAGS, *_SWITCHES, "text_field", "held_out", "exclude", "strict")
    options = {name: value for name in names if (value := getattr(args, name))}
    options |= {} if args.redact is None else {"redact": args.redact}
    options |= {"workers": args.workers, "executor": args.executor, "overwrite": args.overwrite}
    emit(args, corpus(args.paths, tokenizer=args.tokenizer, dump=args.dump, **options), _show)
    return 0


def _show_tables(tables: Sequence[dict[str, Any]]) -> None:
    for table in tables:
        print(f"\nTable {table['name']}: {table['rows']:,} rows")
        print("  " + ", ".join(f"{name} ({column_type})" for name, column_type in table["columns"].items()))
        if table["details"]:
            print(f"  {table['details']} joins it on {', '.join(table['key'])}")


def _show(result: dict[str, Any]) -> None:
    sizes, questions = result["document_tokens"], result["questions"]
    print(
        f"Documents: {result['documents']:,}, of {sizes['min']:,} to {sizes['max']:,} tokens (median {sizes['p50']:,})"
    )
    print(f"Tokens: {result['tokens']:,}, for {result['tokenizer']}\n")
    print_table(
        ("side", "documents", "tokens (the longest row)", "questions"),
        ((name, side["documents"], side["tokens"], questions[name]) for name, side in result["sides"].items()),
    )
    notes = {
        **{
            f"Documents of the type {name}": count
            for name, count in result["types"].items()
            if len(result["types"]) > 1 or name != "prose"
        },
        "Named groups": result["groups"],
        "Collections": result["collections"],
        "Threads, each kept on one side": result["threads"]["threads"],
        "Reference summaries": result["summaries"],
        "Exact copies, not used": result["duplicates"]["exact"],
        "Near-duplicates, not used": result["duplicates"]["near"],
        "Documents whose near-duplicates fall on both sides, not used": result["duplicates"]["straddling"],
        "Documents left out for overlap with an eval set": result["excluded"],
        **{f"Files left out as {why} (see --keep-generated)": count for why, count in result["left_out"].items()},
        **{f"Documents that the cleaning function {did}": count for did, count in result["cleaned"].items()},
        "Questions with documents on both sides, not used": questions["straddling"],
        "Special tokens made plain text": result["defused_special_tokens"],
        "Repeated ids given a suffix": result["renamed_ids"],
        "Unclear dates left out (see --date-order)": result["unclear_dates"],
    }
    print(
        "".join(f"\n{label}: {count:,}" for label, count in notes.items() if count),
        end="\n" * any(notes.values()),
    )
    for name, guess in result["guessed_encodings"].items():
        more = guess["files"] - len(guess["first"])
        print(
            f"Read as {name}, by a guess (see --encoding): {', '.join(guess['first'])}"
            + f" and {more:,} more" * (more > 0)
        )
    _show_tables(result["tables"])
    print("\nSample groups:")
    for group in result["sample_groups"]:
        print("  - " + " | ".join(member["title"] for member in group))
    if result["skips"]:
        print(f"\nSkipped: {result['skips']:,}")
        for skip in result["skipped"][:_SHOWN_SKIPS]:
            print(f"  {Skip(**skip)}")
        if result["skips"] > _SHOWN_SKIPS:
            print(f"  and {result['skips'] - _SHOWN_SKIPS:,} more; --json lists {len(result['skipped']):,}")

    print_notes(result["notes"])
