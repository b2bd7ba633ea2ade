"""Sample documents and files for the corpus tests."""

import io
import random
import zipfile
from functools import cache

ROOF = "The roof of the north hall leaks, so the café closed for a week."
BOILER = 'The boiler failed on Monday; the engineer said "it is the pump".'


@cache
def _vocabulary(topic):
    rng = random.Random(str(topic))
    return ["".join(rng.choices("bcdfglmnprstaeiou", k=6)) for _ in range(150)]


def prose(seed, sentences=30, topic=0):
    """Made-up sentences. A third of their words belong to the topic, and two texts share hardly a run of words."""
    rng, words = random.Random(f"{topic} {seed}"), _vocabulary(topic) + _vocabulary("any") * 2
    return " ".join(" ".join(rng.choices(words, k=12)).capitalize() + "." for _ in range(sentences))


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def stream(content, entries=""):
    return f"<<{entries}/Length {len(content)}>>\nstream\n{content}\nendstream"


def pdf(pages, letters=None, annotation="", resources="", catalog="", more=()):
    """Each page is a list of lines, None for a picture, or a string of PDF's drawing operators.

    `letters` maps characters to the text that their glyphs stand for, and `annotation` is put on each page.
    `resources` and `catalog` are further entries of those, and `more` are further objects, numbered from 5.
    """
    pairs = " ".join(f"<{ord(code):02x}> <{text.encode('utf-16-be').hex()}>" for code, text in (letters or {}).items())
    mapping = f"{len(letters or {})} beginbfchar {pairs} endbfchar"
    font = f"<</Type/Font/Subtype/Type1/BaseFont/Helvetica{'/ToUnicode 4 0 R' if letters else ''}>>"
    objects = [f"<</Type/Catalog/Pages 2 0 R{catalog}>>", "", font, stream(mapping), *more]
    kids = []
    for lines in pages:
        if lines is None:
            drawn = "q 99 0 0 99 0 0 cm BI /W 1 /H 1 /CS /G /BPC 8 ID x EI Q"
        elif isinstance(lines, str):
            drawn = lines
        else:
            drawn = "BT /F 10 Tf 14 TL 50 750 Td " + " ".join(f"({line}) Tj T*" for line in lines) + " ET"
        objects.append(stream(drawn))
        entries = f"/Resources<</Font<</F 3 0 R>>{resources}>>/Annots[{annotation}]"
        objects.append(f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]{entries}/Contents {len(objects)} 0 R>>")
        kids.append(f"{len(objects)} 0 R")
    objects[1] = f"<</Type/Pages/Kids[{' '.join(kids)}]/Count {len(kids)}>>"
    body, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    return f"{body}{table}trailer\n<</Size {len(objects) + 1}/Root 1 0 R>>\nstartxref\n{len(body)}\n%%EOF".encode()
