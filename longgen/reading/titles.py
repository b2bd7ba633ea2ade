"""Finds the title that a person would use for a document, where its file gives none or a useless one."""

import re

from longgen.reading.cleaning import one_line

LONGEST_TITLE = 120
_OPENING = 3000
_PREAMBLE = 20_000
"""A contract names its parties within so many characters, even after a table of contents."""
_SHORTEST_WITH_HEADING = 400

_USELESS = re.compile(
    r"""(?ix) [\W\d_]{9,} | [\da-f-]{16,} | microsoft\ \w+\ -\ .* | (?:[a-z]:\\|file:|https?:).*
    | .*\.(?:docx?|pdf|rtf|odt|txt|dvi|tex|indd|qxd|html?|xlsx?|pptx?|wpd)
    | (?:untitled|unknown|no\ title|title|none|document|dokument|word\ document|presentation|layout|print|draft|page
        |abstract|(?:table\ of\ )?contents|inhalt(?:sverzeichnis)?|confidential|execution\ (?:copy|version)
        |ex(?:hibit)?|(?:form\ )?\d+-[kqf])[\W\d_]*"""
)
"""What programs put in a file's metadata, and first lines that say nothing of the document."""
_CHAPTER = re.compile(
    r"(?im)^(?:#+ )?(?:chapter|kapitel|chapitre|cap[ií]tulo|глава|appendix)\s(?:\d+|[IVXLC]+|[A-H])\b"
)
_PART_OF_A_WORK = re.compile(
    r"(?i)(?:introduction|overview|preface|foreword|summary|background|conclusions?|index|home|readme|about|glossary"
    r"|installation|usage|getting started|einleitung|vorwort)$|\d+\.\s"
)

_HEADER_FIELD = re.compile(r"(?m)^(PEP|Title): +(\S.*(?:\n +\S.*)*)")
_HEADER_BLOCK = re.compile(r"(?:[A-Z][\w-]*:.*\n(?:[ \t]+\S.*\n)*){2,}")

_REGISTRANT = re.compile(r"(?i)([^\n_]{2,100}?)[\s_|]*\(exact name of (?:the )?registrant")
_PERIOD = re.compile(r"(?i)for the (fiscal year|quarterly period) ended:?\s+(([a-z]+)\s+\d\d?\s*,\s*(\d{4}))")

_WORD = r"(?:[A-Z][\w&'’/-]*,?|and|of|for|to|&)"
_CONTRACT = r"(?:AGREEMENT|Agreement|CONTRACT|Contract|LEASE|Lease)\b"
_NAMES_ITSELF = re.compile(rf"\b(?:This|THIS) ((?:{_WORD} ){{1,12}}?{_CONTRACT}),? (?:\(|is made|is entered|dated)")
_CONTRACT_HEADING = re.compile(
    rf"(?m)(?:^|(?<=[\d.\]] )|(?<=  ))((?:{_WORD} ){{1,12}}?{_CONTRACT})(?= *$|  | \(the | THIS | This )"
)
_NAME = r"(?!The |the |on )[\w][\w&'’.-]*(?: (?:&|(?!AND\b|And\b)[A-Z][\w&'’.-]*)){0,6}"
_FIRST_PARTY = re.compile(rf"\b(?:between|among),? (?:on the one hand, )?(?=[^ ]*[A-Z\d])({_NAME})[^()]{{0,300}}\(")
_SECOND_PARTY = re.compile(
    rf"(?:\),?|Affiliates) and,? (?:on the other hand, )?(?=[A-Z])({_NAME})(?=,| an? [A-Z]|(?<=\.) \(| \(\W)"
)
_LEGAL_FORM = re.compile(r"(?i) (?:inc|llc|ltd|limited|corp|corporation|plc|ag|gmbh)\.?$")

_UNDERLINE = re.compile(r"([=*~#-])\1{2,}")
_VERSION = re.compile(r"(?i)version \d+(?:\.\d+)*")
_NOT_A_HEADING = re.compile(
    r"(?i)^(?:dear|hi|hello|hey|to|from|by|copyright|liebe\w*|sehr geehrte\w*|hallo)\b|[.,:;!?。！？：，]\W*$|[|<>{}=@]"
    r"|^\W|^\S+(?: \S+){0,3}[:：]|^(?:\w+ \d\d?,?|\d\d?\.? \w+) \d{4}$"
)
_SMALL_WORDS = frozenset(("a", "an", "and", "as", "at", "by", "for", "in", "of", "on", "or", "the", "to", "with"))


def find_title(text: str, given: str | None) -> str | None:
    """Return the best title for some prose, or None if its file's name will have to do.

    Args:
        text: The document.
        given: The title in its file's metadata, or its first heading.
    """
    opening = text[:_OPENING]
    if found := _from_header(opening) or _of_filing(opening):
        return found
    if given and _can_be_title(given, text):
        return given
    return _of_contract(text[:_PREAMBLE]) or _from_first_line(text)


def needs_its_work(title: str) -> bool:
    """Return whether a title, such as `Chapter 3` or `Introduction`, means little without the work that it is in."""
    return bool(_CHAPTER.match(title) or _PART_OF_A_WORK.match(title))


def title_of_part(work: str, part: str) -> str:
    """Return `Work: Part`. If that is too long the work is shortened, so that its parts can still be told apart."""
    return work if work == part else f"{one_line(work, max(LONGEST_TITLE - len(part) - 2, 40))}: {part}"


def _can_be_title(line: str, text: str) -> bool:
    is_first_of_several = _CHAPTER.match(line) and len(set(_CHAPTER.findall(text))) > 1
    return not (is_first_of_several or _USELESS.fullmatch(line))


def _from_header(opening: str) -> str | None:
    """Return the `Title:` of a block of fields at the top, as in a PEP, or of Project Gutenberg's front matter."""
    if "Title: " not in opening:
        return None
    block = _HEADER_BLOCK.match(opening)
    header = opening if "Project Gutenberg" in opening[:200] else block[0] if block else ""
    fields = {name: one_line(value) for name, value in reversed(_HEADER_FIELD.findall(header))}
    return f"PEP {fields['PEP']}: {fields['Title']}" if len(fields) == 2 else fields.get("Title")


def _of_filing(opening: str) -> str | None:
    """Return the company and the period on the cover of a report to the US Securities and Exchange Commission."""
    if not (period := "ended" in opening.lower() and _PERIOD.search(opening)):
        return None
    if not (registrant := _REGISTRANT.search(opening)):
        return None
    company, day = _unshouted(one_line(registrant[1]).strip("| ")), one_line(period[2]).title().replace(" ,", ",")
    if period[1].lower() == "quarterly period":
        return f"{company} quarterly report for the period ended {day}"
    # Companies differ on what to call a year that ends in January or February.
    when = f"the year ended {day}" if day.startswith(("Jan", "Feb")) else f"fiscal {period[4]}"
    return f"{company} annual report for {when}"


def _of_contract(preamble: str) -> str | None:
    """Return what a contract calls itself, with its first two parties."""
    if not re.search(_CONTRACT, preamble[:_OPENING]):
        return None
    flat = " ".join(preamble.split())
    heading, named = _CONTRACT_HEADING.search(preamble[:1000]), _NAMES_ITSELF.search(flat)
    if named and (named.start() < 1000 or (heading and named[1].lower() in heading[1].lower())):
        name = _unshouted(named[1])
    elif heading and re.search(r"(?i)\bthis (?:agreement|contract|lease)\b", flat):
        name = _unshouted(heading[1])
    else:
        return None
    if not (first := _FIRST_PARTY.search(flat, named.start() if named else 0)):
        return name
    if not re.search(
        rf"{_CONTRACT}.*(?:made|entered|dated|effective|\))", flat[max(first.start() - 300, 0) : first.start()]
    ):
        return name
    second = _SECOND_PARTY.search(flat, first.end(), first.end() + 400)
    one, other = (party and _LEGAL_FORM.sub("", party[1]) for party in (first, second))
    both = f"{name} between {one} and {other}"
    return both if other and len(both) <= LONGEST_TITLE else f"{one} {name}"


def _from_first_line(text: str) -> str | None:
    """Return a first line that stands as a heading, with the version if the next line gives one."""
    lines = text[:_OPENING].split("\n")
    while lines[1:] and (_USELESS.fullmatch(lines[0].strip()) or not re.search(r"[^\W\d_]", lines[0])):
        if re.match(r"(?i)\s*(?:abstract|table of|contents|inhalt)", lines.pop(0)):
            return None
    if len(text) < _SHORTEST_WITH_HEADING or len(lines) < 3:
        return None
    line, below = one_line(lines[0]).removeprefix("# "), lines[1].strip()
    if len(line) > 100 or not _can_be_title(line, text):
        return None
    if _UNDERLINE.fullmatch(below) or lines[0].startswith("# "):
        return line
    words = [word for word in line.split() if word not in _SMALL_WORDS]
    is_capitalised = len(words) > 1 and words[-1] == line.split()[-1] and not any(word[0].islower() for word in words)
    stands_alone = (not below and len(words) <= 12) or (is_capitalised and not below[:1].islower())
    if not stands_alone or line[0].islower() or _NOT_A_HEADING.search(line):
        return None
    version = _VERSION.match(below)
    return f"{_unshouted(line)}, {version[0].lower()}" if version else _unshouted(line)


def _unshouted(name: str) -> str:
    """Return a name that is all in capitals with only its initials so. Short words may be acronyms, and are kept."""
    if not name.isupper():
        return name
    words = (
        word.lower() if word.lower() in _SMALL_WORDS and n else word.title() if len(word) > 3 or word == "THE" else word
        for n, word in enumerate(name.split())
    )
    return " ".join(words).replace("'S", "'s").replace("’S", "’s")
