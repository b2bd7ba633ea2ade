"""Corpora that suit each task on real text, put together from the starter corpus's sentences, and hand-made prompts."""

import json
import random
import re

from contracts import contracts
from layouts import addresses
from reports import reports

from longgen.core.rows import Row
from longgen.verification.prompts import PromptReader, derive
from longgen.wording.files import load_wording

ON_STRUCTURE = ("clauses", "figures")
REAL_TEXT = ("quote", "mentions", "digest", "speakers", "versions", "reconstruction")
SPEAKERS = ["Chair", "Treasurer", "Secretary", "Auditor", "Surveyor"]
TOPICS = [
    "harbour",
    "budget",
    "railway",
    "tariff",
    "treaty",
    "pension",
    "census",
    "canal",
    "mint",
    "patent",
    "garrison",
]


def _plain_sentences(seed):
    found = re.findall(r"(?<=[a-z]{3}\. )[A-Z][A-Za-z, ]{70,170}[a-z]{3}\.(?= )", " ".join(addresses().values()))
    unique = list(dict.fromkeys(found))
    random.Random(seed).shuffle(unique)
    return iter(unique)


def _corpus(path, records, **keys):
    path.write_text("".join(json.dumps({"id": f"d{n}", **record}) + "\n" for n, record in enumerate(records)))
    return {"paths": [str(path)], **keys}


def transcripts(folder):
    """Meetings whose speakers have the same labels, and come back to a few topics."""
    rng, sentences = random.Random(0), _plain_sentences(0)
    nouns = sorted(set(re.findall(r"\ban ([a-z]{7,}) of ", " ".join(addresses().values()))))

    def meeting():
        topics = rng.sample(nouns, 6)
        turns = (
            rng.choice(["Agreed.", *[f"{next(sentences)} That bears on the {rng.choice(topics)}."] * 2])
            for _ in range(60)
        )
        return "\n".join(f"{rng.choice(SPEAKERS)}: {turn}" for turn in turns)

    records = [{"title": f"Meeting {n}", "text": meeting()} for n in range(30)]
    return _corpus(folder / "transcripts.jsonl", records, holdout=0)


def revisions(folder, works=8, holdout=0):
    """Works in which each revision adds, removes or rewords a sentence in two sections."""
    rng, sentences, records = random.Random(0), _plain_sentences(1), []
    for work in range(works):
        sections = {topic.title(): [next(sentences) for _ in range(5)] for topic in rng.sample(TOPICS, 4)}
        for own in sections.values():
            own[0] = f"{own[0][:-1]} within seven days of the notice."
        for year, days in enumerate(["eight", "nine", "ten", "eleven", "twelve", "fifteen", "twenty"], 2011):
            for own in rng.sample(list(sections.values()), 2):
                change = rng.randrange(3)
                if change == 0:
                    own[0] = re.sub(r"\w+(?= days of the notice)", days, own[0])
                elif change == 1 and len(own) > 4:
                    own.pop(rng.randrange(1, len(own)))
                else:
                    own.insert(rng.randrange(1, len(own)), next(sentences))
            text = "\n\n".join(f"## {name}\n\n{' '.join(own)}" for name, own in sections.items())
            records.append({"work": f"Policy {work}", "date": f"{year}-03-1{work % 10}", "text": text})
    return _corpus(folder / "revisions.jsonl", records, version_of="work", holdout=holdout)


def articles(folder):
    """Articles with a reference summary, whose sections have headings."""
    rng, sentences = random.Random(0), _plain_sentences(2)

    def article(n):
        sections = [[next(sentences) for _ in range(3)] for _ in range(14)]
        names = [" ".join(re.findall(r"\b[a-z]{6,}", rng.choice(own))[:2]).capitalize() or "Notes" for own in sections]
        text = "\n\n".join(f"## {name}\n\n{' '.join(own)}" for name, own in zip(names, sections, strict=True))
        return {"title": f"Article {n}", "text": text, "summary": " ".join(own[0] for own in sections[:3])}

    return _corpus(folder / "articles.jsonl", map(article, range(40)), summary_field="summary", holdout=0)


def corpus_for(task, folder):
    """The `corpus` of a config that suits a task. The starter corpus suits the others."""
    write = {"speakers": transcripts, "clauses": contracts, "figures": reports}.get(task)
    return write(folder) if write else {}


def form_of(row):
    return json.loads(row["meta"])["difficulty"]["form"]


def read(row):
    """A row's prompt as `verify` reads it."""
    return PromptReader(load_wording()).read(Row(row))[1]


def answer_to(task, documents, question):
    """A task's proved answer to a question on some documents, each given as the rest of its header and its text."""
    body = "".join(f"[Document {n}] {header}\n\n{text}\n\n" for n, (header, text) in enumerate(documents, 1))
    row = Row(
        {"task": task, "prompt": [{"role": "user", "content": f"Read.\n\n{body}[End of documents]\n\n{question}"}]}
    )
    return derive(*PromptReader(load_wording()).read(row))
