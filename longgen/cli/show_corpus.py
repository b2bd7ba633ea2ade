"""What `corpus` prints."""

from collections.abc import Sequence
from typing import Any

from longgen.cli.printing import print_notes, print_table
from longgen.reading.files.limits import Skip

_SHOWN_SKIPS = 20


def _show_tables(tables: Sequence[dict[str, Any]]) -> None:
    for table in tables:
        print(f"\nTable {table['name']}: {table['rows']:,} rows")
        print("  " + ", ".join(f"{name} ({column_type})" for name, column_type in table["columns"].items()))
        if table["details"]:
            print(f"  {table['details']} joins it on {', '.join(table['key'])}")


def show_corpus(result: dict[str, Any]) -> None:
    """Print what was read, left out and grouped."""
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
