"""What `verify` prints."""

from typing import Any

from longgen.cli.printing import percent, print_notes, print_table
from longgen.core.units import format_length

_FAULTS_SHOWN = 20


def _show_audit(audit: dict[str, Any]) -> None:
    """Print each task's splits, its forms that could be judged, and any length with a shortcut."""
    rows = []
    for task, line in audit.items():
        for cell in line["cells"]:
            part = cell["form"] or (cell["length"] and format_length(cell["length"]))
            if not part or not cell["ok"] or (cell["form"] and cell["judged"] and len(line["forms"]) > 1):
                scores = [percent(cell["chance"]), cell["best_solver"].replace("_", " "), percent(cell["best"])]
                where = " ".join(filter(None, [task, cell["split"], part]))
                search = cell["nearest_neighbour"] or cell["text_search"] or cell["bm25"]
                rows.append(
                    [where, cell["questions"], *scores, percent(cell["learned"]), percent(search), cell["verdict"]]
                )
        if not line["ok"]:
            best = max(line["gated"], key=line["solvers"].get)
            scores = [percent(line["chance"]), best.replace("_", " "), percent(line["solvers"][best])]
            rows.append([f"{task}, all splits", line["questions"], *scores, "-", "-", line["verdict"]])
    print("Shortcut audit, mean scores in %. Word search is not judged where finding the question's words is the task.")
    print_table(
        ["task and split", "questions or gaps", "chance", "best listed solver", "", "learned", "word search", ""], rows
    )
    for task, line in audit.items():
        if beaten := [own["excess"] for own in (line, *line["cells"]) if not own["ok"]]:
            print(f"WARNING: on {task}, a shortcut beats chance by {100 * max(beaten):.0f} points.")


def _show_counts(fast: int, transformers: int, ends: int) -> None:
    if fast or ends:
        also = f", which also read both ends of {ends:,} long ones" if ends else ""
        print(
            f"  lengths: {fast + ends:,} rows counted by the fast tokenizer, and {transformers:,} by transformers"
            f"{also} (--recount all uses it for all)"
        )
    elif transformers:
        print(f"  lengths: all {transformers:,} rows counted by transformers")


def show_verify(result: dict[str, Any]) -> None:
    """Print the audit, what was checked, the faults and the verdict."""
    if result["audit"]:
        _show_audit(result["audit"])
    for task, evidence in result["evidence"].items():
        print(
            f"{task}: the median question has {evidence['median_pieces']:g} pieces of evidence, "
            f"over {evidence['median_spread']:.0%} of its row"
        )
    for task, line in result["spread"].items():
        print(f"{task}: evidence by fifths of the row, in %: {', '.join(f'{100 * n:.0f}' for n in line['fifths'])}")
    for task, splits in result["subjects"].items():
        shares = ", ".join(f"{line['share']:.1%} in {split}" for split, line in splits.items())
        print(f"{task}: the commonest subject's share of the rows is {shares}")
    for pair in result["leakage"]:
        shared = ", ".join(f"{count:,} {what}" for what, count in pair["shared"].items())
        print(f"{pair['held_out']} shares with {pair['train']}: {shared}")
    print(f"Checked {result['checked']:,} of {result['rows']:,} rows, and re-solved {result['resolved']:,}.")
    _show_counts(**result["counted"])
    if result["worked_answers"]:
        print(f"  followed the steps of {result['worked_answers']:,} worked answers")
    if result["proofs"]:
        print("  by grade of proof: " + ", ".join(f"{grade} {rows:,}" for grade, rows in result["proofs"].items()))
    for reason, rows in result["not_resolved"].items():
        print(f"  not re-solved: {rows:,} of {reason}")
    print_notes(result["notes"])
    for fault in result["faults"][:_FAULTS_SHOWN]:
        print(f"FAULT ({fault['check']}) {fault['split']} {fault['id']}: {fault['detail']}")
    print(result["verdict"])
