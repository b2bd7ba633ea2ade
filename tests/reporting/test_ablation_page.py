import json
import shutil

import pytest
from ablation.conftest import flags, model  # noqa: F401
from reporting.browsing import MARKUP

import longgen
from longgen.evaluation.ablation.comparisons import write_estimate

NAME = MARKUP.replace("/", "")


@pytest.fixture(scope="module")
def results(tmp_path_factory, model, flags):  # noqa: F811
    folder = tmp_path_factory.mktemp("ablation")
    data = [flags, shutil.copytree(flags, folder / NAME)]
    longgen.ablate(data, model=model, test=flags, out=folder / "out", tokens=1300, max_tokens=4, learning_rate=0.01)
    return folder / "out"


def test_the_page_draws_every_arm_and_difference_with_names_as_text(results, tmp_path, visit, cli):
    assert cli("report", results, "--out", tmp_path / "page.html").returncode == 0
    page, (group,) = visit(tmp_path / "page.html"), json.loads((results / "ablation.json").read_text())["groups"]
    assert page.locator("#retrieval .name").all_inner_texts()[:3] == ["untrained", "flags", NAME]
    cells, likelihood = page.locator("#retrieval td:nth-child(3)"), group["likelihood"]
    estimates = [*likelihood["arms"].values(), *likelihood["differences"]]
    assert [text.strip() for text in cells.all_inner_texts()] == [
        write_estimate(own, "likelihood") for own in estimates
    ]
    assert [cells.nth(n).locator(".clear").count() for n in (3, 4, 5)] == [own["clear"] for own in estimates[3:]]
    untrained, trained = (cells.nth(n).locator(".dot").bounding_box()["x"] for n in (0, 1))
    assert estimates[1]["value"] > estimates[0]["value"] and trained > untrained
    assert page.locator("#text .dot").count() == 6


def test_damaged_or_newer_results_are_refused(results, tmp_path):
    file = shutil.copytree(results, tmp_path / "copy") / "ablation.json"
    sound = file.read_text()
    for text, message in (
        (sound.replace('"steps": 4', '"steps": 5'), "is damaged"),
        (sound[:100], "is damaged"),
        (sound.replace('"format_version": 1', '"format_version": 2'), "Upgrade longgen"),
    ):
        file.write_text(text)
        with pytest.raises(longgen.InputError, match=message):
            longgen.report(file.parent, out=tmp_path / "page.html")
