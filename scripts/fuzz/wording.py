"""A fuzz target for the wording: the templates of phrasings, and the grammar that finds them in a prompt."""

from contextlib import suppress

from scripts.fuzz.target import Target, as_text

_TASKS = (
    *("needle", "multi_hop", "ordinal_recall", "entity_tracking", "reconciliation", "summarisation", "aggregation"),
    "timeline",
)


def wording() -> Target:
    """Phrasings, and prompts and worked answers as `verify` reads them. It needs the default tokenizer."""
    from longgen.core.rows import Row
    from longgen.generation.drawing import make_row
    from longgen.generation.generate import prepare
    from longgen.tasks.base.errors import Unsolvable
    from longgen.verification.checks import check_steps
    from longgen.verification.prompts import PromptReader, derive
    from longgen.wording.grammar import Grammar
    from longgen.wording.groups import Groups

    entries = [{"name": name, "source": "world", "worked": True} for name in _TASKS]
    maker, plans, _ = prepare({"tasks": entries, "splits": {"train": {"rows": 24, "lengths": ["2k"]}}}, ())
    rows = [make_row(maker, spec) for spec in plans["train"]]
    reader, golds = PromptReader(maker.recipe.wording), {row.task: row.gold for row in rows}

    def parse(data: bytes) -> None:
        """An input is a task's name, a prompt and a worked answer, or a phrasing and a text, with NUL between."""
        name, content, working, *_ = [*as_text(data).split("\0"), "", ""]
        if name not in golds:
            Grammar(Groups({"own": {"say_it": name}}, ["own"]), {}, {}).statements(content)
        elif read := reader.read(Row({"task": name, "prompt": [{"role": "user", "content": content}]})):
            with suppress(Unsolvable):
                derive(*read)
                list(check_steps(*read, golds[name], working))

    seeds = ["\0".join([row.task, row.prompt[-1]["content"], row.columns["completion"][-1]["content"]]) for row in rows]
    seeds.append("{{ who }} gave {{ item }} to {{ whom }} ({{ why }}).\0Kim Lee gave the red box to Al Roy (a gift).")
    return Target(parse, seeds, words=["{{ ", " }}", "{{ a }}", "{%", "{#", "31 February", "0000"], longest=16384)


TARGETS = {"wording": wording}
