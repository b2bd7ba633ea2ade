"""Made-up tables, repositories, labelled items and agent runs, each as the `corpus` of a config."""

import csv
import json
import random

STRUCTURED = ("table_qa", "code_qa", "classification", "tool_log")
PORTS = ["Leith", "Oban", "St. Ives", "Hull", "Køge", "Brest", "Vigo", "Cork", "Bergen", "Gdańsk", "Porto", "Sète"]
GOODS = ["timber", "salt, coarse", "wool", "slate", "barley", "rope", "tin", "flax", "cider", "glass", "peat", "kelp"]
VERBS = ["load", "check", "merge", "count", "stamp", "weigh", "route", "seal", "price", "stow", "audit", "split"]
NOUNS = ["crate", "barrel", "ledger", "permit", "berth", "cargo", "tariff", "pallet", "invoice", "voyage", "hatch"]


def write_table(path, header, rows, **dialect):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, **dialect).writerows([header, *rows])
    return str(path)


def tables(folder, rows=1500, **keys):
    """Voyages, and the loads that each carried. Some cells are empty."""
    rng = random.Random(0)
    voyages = [
        [
            n,
            f"20{10 + n % 13}-{rng.randint(1, 12):02}-{rng.randint(1, 28):02}",
            f"{rng.choice(NOUNS).title()} {rng.choice(['Star', 'Maid', 'Queen'])}",
            rng.choice(PORTS),
            rng.choice(["calm", "fresh", "gale"]),
            rng.choice(["", *(round(rng.uniform(-5, 90), 2) for _ in range(9))]),
        ]
        for n in range(1, rows + 1)
    ]
    loads = [[own[0], rng.choice(GOODS), rng.randint(1, 400)] for own in voyages for _ in range(rng.randint(1, 3))]
    paths = [
        write_table(folder / "voyages.csv", ["id", "sailed", "ship", "port", "weather", "profit"], voyages),
        write_table(folder / "loads.csv", ["voyage_id", "goods", "tonnes"], loads),
    ]
    return {"paths": [{"name": "tables", "path": paths, "table": True}], **keys}


# For each language: a file's suffix, its layout, an import, a function, a call, and a comment.
LANGUAGES = {
    "python": (
        "py",
        "{imports}\n\n\n{functions}\n",
        "from {module} import {name}",
        'def {name}(item, limit={default}):\n    """{doc}"""\n{body}\n    return item',
        "    {local} = {name}(item)",
        "    # {}",
    ),
    "javascript": (
        "js",
        "{imports}\n\n{functions}\n",
        'const {{ {name} }} = require("./{module}");',
        "/** {doc} */\nconst {name} = (item, limit = {default}) => {{\n{body}\n  return item;\n}};",
        "  const {local} = {name}(item);",
        "  // {}",
    ),
    "typescript": (
        "ts",
        "{imports}\n\n{functions}\n",
        'import {{ {name} }} from "./{module}";',
        "/** {doc} */\nexport function {name}(item: Item, limit: number = {default}): Item {{\n"
        "{body}\n  return item;\n}}",
        "  const {local} = {name}(item);",
        "  // {}",
    ),
    "go": (
        "go",
        "package harbour\n\n{imports}\n\n{functions}\n",
        'import "example.com/harbour/{name}"',
        "// {name} {doc}\nfunc {name}(item Item) Item {{\n{body}\n\treturn item\n}}",
        "\t{local} := yard.{name}(item)",
        "\t// {}",
    ),
    "rust": (
        "rs",
        "{imports}\n\nimpl Yard {{\n{functions}\n}}\n",
        "use crate::{module}::{name};",
        "    /// {doc}\n    #[inline]\n    fn {name}(&self, item: Item) -> Item {{\n{body}\n        item\n    }}",
        "        let {local} = self.{name}(item);",
        "        // {}",
    ),
    "java": (
        "java",
        "package harbour;\n\n{imports}\n\nclass Yard {{\n{functions}\n}}\n",
        "import static harbour.{module}.{name};",
        "    /** {doc} */\n    Item {name}(Item item) {{\n{body}\n        return item;\n    }}",
        "        Item {local} = {name}(item);",
        "        // {}",
    ),
}


def write_repository(root, language="python", files=40, seed=0):
    """Files whose functions call those of earlier files, and name others in comments."""
    suffix, layout, imported, function, call, comment = LANGUAGES[language]
    rng, defined = random.Random(f"{language} {seed}"), []
    syllables = [a + b for a in "bdfgklmnprstvz" for b in ("al", "em", "ir", "on", "ux")]

    def word():
        return "".join(rng.sample(syllables, 2))

    root.mkdir(parents=True)
    for module in (word() for _ in range(files)):
        used, functions, names = {}, [], [f"{rng.choice(VERBS)}_{word()}" for _ in range(5)]
        for name in names:
            called, topics = rng.sample(defined[::2], min(len(defined[::2]), 3)), [word() for _ in range(4)]
            used |= dict(called[:1])
            body = [call.format(local=local, name=own) for local, (own, _) in zip(topics, called, strict=False)]
            body += [comment.format(f"unlike {own}(item), this keeps the {topics[3]}") for own, _ in defined[-9:][:1]]
            doc = "Turns the {} and the {} into a {} for each {}.".format(*topics)
            functions.append(function.format(name=name, default=rng.randint(1, 9), doc=doc, body="\n".join(body)))
        imports = "\n".join(imported.format(name=name, module=own) for name, own in used.items())
        (root / f"{module}.{suffix}").write_text(layout.format(imports=imports, functions="\n\n".join(functions)))
        defined += [(name, module) for name in names]


def repository(folder, language="python", **keys):
    write_repository(folder / "harbour", language)
    return {"paths": [{"name": "code", "path": str(folder / "harbour"), "collection": "whole", "held_out": []}], **keys}


def labelled(folder, **keys):
    """Requests whose class is their verb."""
    rng = random.Random(0)
    records = (
        {"text": f"please {verb} {rng.randint(2, 99)} of {rng.choice(GOODS)} at {rng.choice(PORTS)}", "intent": verb}
        for verb in VERBS
        for _ in range(90)
    )
    (folder / "requests.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    return {"paths": [{"name": "requests", "path": str(folder / "requests.jsonl"), "label_field": "intent"}], **keys}


def call_and_result(name, arguments, result):
    function = {"name": name, "arguments": json.dumps(arguments)}
    return [
        {"role": "assistant", "content": None, "tool_calls": [{"id": "c", "type": "function", "function": function}]},
        {"role": "tool", "tool_call_id": "c", "content": json.dumps(result)},
    ]


def agent_runs(folder, **keys):
    """Runs of an agent that looks up, moves and weighs shipments."""
    rng = random.Random(0)

    def run(n):
        messages = [{"role": "system", "content": "You help the harbour's customers. Never guess a shipment's port."}]
        for _ in range(rng.randint(7, 12)):
            shipment, tool = f"SH-{rng.randrange(10**4, 10**5)}", rng.choice(["find", "move", "weigh"]) + "_shipment"
            result = {"ticket": f"T{rng.randrange(10**5, 10**6)}", "state": {"port": rng.choice(PORTS)}, "kg": [n, 2.5]}
            messages.append({"role": "user", "content": f"What of my {rng.choice(GOODS)}, {shipment}?"})
            messages += call_and_result(tool, {"shipment": shipment}, result)
        return {"id": f"run-{n}", "messages": messages}

    (folder / "runs.jsonl").write_text("".join(json.dumps(run(n)) + "\n" for n in range(80)))
    return {"paths": [{"name": "runs", "path": str(folder / "runs.jsonl")}], **keys}


def material_for(task, folder, **keys):
    """The `corpus` of a config that suits one of `STRUCTURED`."""
    write = {"table_qa": tables, "code_qa": repository, "classification": labelled, "tool_log": agent_runs}[task]
    return write(folder, **keys)
