"""Uses a report's page as a reader would."""

MARKUP = '</div></script><script>document.title = "ran"</script><img src="x.png" onerror="alert(1)"> {{ 7 * 7 }} &lt;'

_READ = """lines => lines.map(line => {
    if (!line.open) line.firstChild.click();
    const texts = selector => [...line.querySelectorAll(selector)].map(own => own.textContent);
    const wanted = {question: ".question", gold: ".gold", read: ".read", replies: ".reply", detail: ".detail",
        evidence: "mark.evidence", given: "mark.given", headers: ".header", folds: ".fold", tag: ".tag"};
    const found = Object.entries(wanted).map(([name, selector]) => [name, texts(selector)]);
    return {id: texts(".place")[0].split(" ")[0], ...Object.fromEntries(found)};
})"""


def settle(page):
    page.wait_for_selector("[aria-busy=true]", state="detached")


def choose(page, **labels):
    for name, label in labels.items():
        page.select_option(f"select[name={name}]", label=label)
    settle(page)


def read_lines(page, within="#reply-list"):
    """Open each line of a list, and return the texts of its parts."""
    return page.locator(f"{within} > details").evaluate_all(_READ)


def evidence_of(row, spans=None):
    """A row's evidence as the page marks it, which is line by line."""
    texts = (row["prompt"][own["message"]]["content"][own["start"] : own["end"]] for own in spans or row["evidence"])
    return [line for text in texts for line in text.splitlines(keepends=True)]
