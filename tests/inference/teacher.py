"""Made-up canal logs, and a scripted teacher that really reads them, so that a test can plant one fault in its work.

Every fact is a sentence `The ATTRIBUTE of SUBJECT is VALUE.` The checker answers from the sentences that it is shown,
and knows nothing of what the teacher wrote.
"""

import json
import random
import re
from itertools import combinations, permutations

from inference.fault_server import Says, last_text
from making import WORDS, babble

FACT = re.compile(r"The (\w+) of ([A-Z]\w+) is ([\w ]+)\.")
PASSAGE = 384


def canal_logs(folder, count=12):
    """Write logs of about 3,000 tokens each, and return the config's `corpus`."""
    rng, records = random.Random(0), []
    names = iter(
        rng.sample(
            [
                f"{a}{b}{c}".title()
                for a, b, c in permutations(["bar", "del", "fen", "gor", "hal", "kin", "lom", "mur"], 3)
            ],
            336,
        )
    )
    amounts = iter(rng.sample(range(1013, 9999), 336))
    for number in range(count):
        locks, keepers, villages, boats = ([next(names) for _ in range(size)] for size in (4, 4, 4, 2))
        facts = [("keeper", *pair) for pair in zip(locks, keepers, strict=True)]
        facts += [("berth", boat, next(names)) for boat in boats]
        facts += [("toll", lock, f"{next(amounts)} pounds") for lock in locks]
        facts += [("berth", boat, next(names)) for boat in boats]
        facts += [("village", *pair) for pair in zip(keepers, villages, strict=True)]
        facts += [("reason", locks[0], f"a flood at {next(names)}"), ("depth", locks[1], f"{next(amounts)} inches")]
        facts += [("berth", boat, next(names)) for boat in boats]
        facts = [("depth", locks[1], f"{next(amounts)} inches"), *facts]
        paragraphs = [
            " ".join(
                [
                    f"The {attribute} of {subject} is {value}.",
                    *(f"Then {babble(WORDS, 11, f'{number} {n} {k}')}." for k in range(10)),
                ]
            )
            for n, (attribute, subject, value) in enumerate(facts)
        ]
        records.append({"title": f"Canal log {chr(65 + number)}", "text": "\n\n".join(paragraphs)})
    (folder / "logs.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    return {"paths": [str(folder / "logs.jsonl")], "holdout": 0, "near_duplicates": 1}


def sentence(fact):
    return "The {} of {} is {}.".format(*fact)


def stage_of(body):
    """Which of the requests in `templates/tasks/teacher.yaml` this is."""
    openings = {
        "I will give you passages": "read",
        "I will give you facts": "write",
        "I will give you a question": "reword",
        "Answer the question from": "answer",
        "The documents that this": "answer",
        "Check a proposed": "compare",
        "Does the text state": "explanation",
        "The question below": "resolve",
        "Two questions": "equate",
        "Grade a reply": "judge",
    }
    return next(stage for start, stage in openings.items() if body["messages"][0]["content"].startswith(start))


def solve(question, facts):
    """Answer one of the teacher's questions from some facts, in order. Return None if they do not tell."""

    def values(attribute, subject):
        return [value for own, about, value in facts if (own, about) == (attribute, subject)]

    def one(attribute, subject):
        return next(reversed(values(attribute, subject)), None)

    if asked := re.match(r"Which (\w+) does the (\w+) of (\w+) have", question):
        return one(asked[1], one(asked[2], asked[3]))
    if asked := re.match(r"Which (\w+) did (\w+) have at first", question):
        return next(iter(values(*asked.groups())), None)
    if asked := re.match(r"Which (\w+) does (\w+) have", question):
        return one(*asked.groups())
    if asked := re.match(r"(Add|Compare) the (\w+) for (\w+) and (\w+)", question):
        if not all(both := [one(asked[2], subject) for subject in asked.groups()[2:]]):
            return None
        return " against ".join(both) if asked[1] == "Compare" else f"{sum(int(v.split()[0]) for v in both)} pounds"
    if asked := re.match(r"Trace the (\w+) for (\w+)", question):
        return ", then ".join(found) if len(found := values(*asked.groups())) > 1 else None
    if asked := re.match(r"Is the memo on (.*) right", question):
        claims = [values(*pair.split("/")) for pair in asked[1].split()]
        wrong = [found for found in claims if found and found[-1] not in found[:-1]]
        return None if min(map(len, claims)) < 2 else f"No, not {wrong[0][-1]}." if wrong else "Yes, it is."
    return summary(facts) if question.startswith("Sum up") and facts else None


def summary(facts):
    return "In short: " + " ".join(
        f"For {subject} the {attribute} was put down as {value}." for attribute, subject, value in facts
    )


class Teacher:
    """A script for the fault server. Give a stage's name a function, `(reply, text) -> reply`, to alter its replies."""

    def __init__(self, **faults):
        self.faults = faults

    def __call__(self, body):
        stage, text = stage_of(body), last_text(body)
        reply = self.faults.get(stage, lambda reply, _: reply)(getattr(self, stage)(text), text)
        return reply if isinstance(reply, Says) else Says(json.dumps(reply))

    def read(self, text):
        lines = ((int(n), FACT.fullmatch(line)) for n, line in re.findall(r"^\[(\d+)\] (.*)", text, re.M))
        fields = ("attribute", "subject", "value")
        return {
            "facts": [
                {"sentences": [n], "statement": m[0], **dict(zip(fields, m.groups(), strict=True))}
                for n, m in lines
                if m
            ]
        }

    def write(self, text):
        offered = [FACT.search(line).groups() for line in re.findall(r"^\d+\. \(part .*", text, re.M)]
        rules, (attribute, subject, _) = text.rpartition("\n\n")[2], offered[0]

        def ask(question, used, **more):
            numbers, answer = [offered.index(fact) + 1 for fact in used], solve(question, used)
            points = [{"facts": numbers, "point": answer}]
            return {
                "facts": numbers,
                "question": question,
                "answer": answer,
                "points": points,
                "explanation": f"It comes to {answer}.",
                **more,
            }

        same = [fact for fact in offered if fact[:2] == (attribute, subject)]
        pairs = [pair for pair in combinations(offered, 2) if pair[0][0] == pair[1][0] == "toll"]
        if rules.startswith(("Ask for one", "Ask why")) and attribute not in ("berth", "depth"):
            return ask(f"Which {attribute} does {subject} have?", offered[:1])
        if rules.startswith("Fact 1 names"):
            return ask(f"Which {offered[1][0]} does the {attribute} of {subject} have?", offered[:2])
        if rules.startswith("Choose") and pairs:
            (_, first, one), (_, second, other) = pairs[0]
            verb, total = "Add" if "calculation" in rules else "Compare", f"{one.split()[0]} + {other.split()[0]}"
            return ask(f"{verb} the toll for {first} and {second}, please.", pairs[0], calculation=total)
        if rules.startswith("If these two") or ("really changes" in rules and attribute == "berth" and same[1:]):
            if "how it stands" in rules or "how it stood" in rules:
                return ask(
                    f"Which berth does {subject} have in the end?"
                    if "stands" in rules
                    else f"Which berth did {subject} have at first?",
                    same,
                )
            return ask(f"Trace the {attribute} for {subject}, please.", same)
        if rules.startswith("First write") and len({fact[:2] for fact in offered}) == len(offered):
            wrong = int(number[1]) - 1 if (number := re.search(r"Get fact (\d+)", rules)) else None
            claims = [(*fact[:2], "Zanzibar") if n == wrong else fact for n, fact in enumerate(offered)]
            question = f"Is the memo on {' '.join('/'.join(fact[:2]) for fact in offered)} right?"
            answer = solve(question, [*offered, *claims])
            note = {"title": "Memo", "note": " ".join(map(sentence, claims)), "wrong_value": "Zanzibar" * bool(number)}
            return {
                **note,
                "question": question,
                "answer": answer,
                "points": [{"facts": [(wrong or 0) + 1], "point": answer}],
            }
        if "summary" in rules:
            return ask(
                f"Sum up what is said around {subject}.", list(dict.fromkeys([offered[0], offered[1], offered[-1]]))
            )
        return {"question": ""}

    def answer(self, text):
        excerpts, _, question = text.rpartition("Question: ")
        found = solve(question, FACT.findall(excerpts))
        return {"answer": found or "", "verdict": "answered" if found else "not_stated"}

    def compare(self, text):
        proposed = re.search(r"Proposed answer: (.*)", text)[1]
        attempts = [json.loads(line) for line in re.findall(r'^\d+\. (".*")$', text, re.M)]
        return {"problem": "", "supported": True, "same": [a == proposed or a.startswith("In short") for a in attempts]}

    def explanation(self, text):
        return {"added": "", "verdict": "all_in_text"}

    def reword(self, text):
        """Describe the question's longest word by spelling it backwards."""
        question = re.search(r"Question: (.*)\nWrite in", text, re.S)[1]
        word = max(re.findall(r"\b[A-Za-z]+\b", question), key=len)
        description = f"backwards {word[::-1]}"
        return {
            "replaced": word,
            "description": description,
            "question": re.sub(rf"(?i)\b{word}\b", description, question),
        }

    def resolve(self, text):
        return {"answer": text.rpartition("backwards ")[2][::-1], "verdict": "answered"}

    def equate(self, _):
        return {"difference": "", "same": True}

    def judge(self, text):
        reply = json.loads(text.rpartition("The reply: ")[2])
        facts = re.findall(r"^\d+\. (?:The answer to the question is: )?(.*)", text, re.M)
        return {
            "verdicts": [
                "contradicted" if "untrue" in reply else "stated" if fact in reply else "missing" for fact in facts
            ]
        }


def taught(server, folder, task, *, rows=6, lengths=("4k",), split=None, **model):
    """A config with one of the teacher's tasks on the canal logs."""
    entry = {"passage": PASSAGE, **({"name": task} if isinstance(task, str) else task)}
    where = {"base_url": server.url} if server else {}
    splits = {"train": {"rows": rows, "lengths": list(lengths), **(split or {})}}
    return {
        "corpus": canal_logs(folder),
        "tasks": [entry],
        "splits": splits,
        "model": {"name": "teacher", **where, **model},
    }


def answer_files(folder, script, fail=lambda line: False):
    """Write a reply file for each request file that has none, with its lines in reverse. Return the new files."""
    written = []
    for file in sorted(folder.glob("requests-*.jsonl")):
        if not (replies := file.with_name(file.name.replace("requests", "replies"))).exists():
            lines = [json.loads(line) for line in file.read_text("utf-8").splitlines()]
            replies.write_text("".join(json.dumps(_reply(line, script, fail(line))) + "\n" for line in reversed(lines)))
            written.append(replies)
    return written


def _reply(line, script, failure):
    if failure:
        status, message = failure
        return {
            "custom_id": line["custom_id"],
            "response": {"status_code": status, "body": {"error": {"message": message}}},
        }
    said = script(line["body"])
    body = {"choices": [{"message": {"role": "assistant", "content": said.content}, "finish_reason": said.finish}]}
    return {"id": "r", "custom_id": line["custom_id"], "response": {"status_code": 200, "body": body}, "error": None}
