import json
import math
import shlex

import numpy as np
import pytest
import transformers
from transformers import AutoConfig, AutoModelForCausalLM

from longgen.core.errors import InputError
from longgen.training.rope import METHODS, rope

DIM, THETA, WINDOW, FACTOR = 16, 10_000, 512, 4
PAIRS = np.arange(DIM // 2)
BASE = THETA ** (-2 * PAIRS / DIM)


def defined(method):
    """The frequencies and attention scale, worked out here from each method's definition."""
    if method == "linear":
        return BASE / FACTOR, 1
    if method == "ntk":  # the fastest pair stays, and the slowest slows by the whole factor
        return BASE / FACTOR ** (PAIRS / PAIRS[-1]), 1
    fast, slow = (DIM * math.log(WINDOW / (turns * 2 * math.pi)) / (2 * math.log(THETA)) for turns in (32, 1))
    ramp = np.clip((PAIRS - math.floor(fast)) / (math.ceil(slow) - math.floor(fast)), 0, 1)
    return BASE * (1 - ramp + ramp / FACTOR), 0.1 * math.log(FACTOR) + 1


def frequencies(model, **options):
    rotary = AutoModelForCausalLM.from_pretrained(model, **options).model.rotary_emb
    return rotary.inv_freq.numpy(), rotary.attention_scaling


@pytest.mark.parametrize("method", METHODS)
def test_a_loaded_models_frequencies_change_as_the_method_defines(tiny, tmp_path, method):
    assert frequencies(tiny)[0] == pytest.approx(BASE, rel=1e-5)
    result = rope(tiny, to="2k", method=method, out=tmp_path)
    expected, scale = defined(method)
    for options in (result["transformers"], {"config": AutoConfig.from_pretrained(result["out"])}):
        actual, actual_scale = frequencies(tiny, **options)
        assert actual == pytest.approx(expected, rel=1e-5)
        assert actual_scale == pytest.approx(scale) == result["attention_scale"]
    assert AutoConfig.from_pretrained(tmp_path).max_position_embeddings == 2048


@pytest.mark.parametrize("method", METHODS)
def test_scaling_twice_is_scaling_once(tiny, tmp_path, method):
    rope(tiny, to="1k", method=method, out=tmp_path)
    twice, once = (rope(model, to="2k", method=method)["transformers"] for model in (tmp_path, tiny))
    assert twice["rope_parameters"] == pytest.approx(once["rope_parameters"])


def test_recipes_that_silently_do_nothing(tiny, tmp_path):
    assert frequencies(tiny, config=rope(tiny, to="2k", out=tmp_path)["out"])[0] == pytest.approx(BASE, rel=1e-5)
    config = AutoConfig.from_pretrained(tiny)
    config.rope_theta = 1e6
    assert frequencies(tiny, config=config)[0] == pytest.approx(BASE, rel=1e-5)
    dynamic = {"rope_type": "dynamic", "factor": 4.0, "rope_theta": THETA}
    assert frequencies(tiny, rope_parameters=dynamic, max_position_embeddings=2048)[0] == pytest.approx(BASE, rel=1e-5)


def test_smollm2(cli, tokenizer):
    result = json.loads(cli("rope", tokenizer.name, "--to", "32k", "--json").stdout)
    yarn = {"rope_type": "yarn", "factor": 4.0, "rope_theta": 100000, "original_max_position_embeddings": 8192}
    assert result["transformers"] == {"rope_parameters": yarn, "max_position_embeddings": 32768}
    assert result["vllm"] == {"max_model_len": 32768, "hf_overrides": result["transformers"]}
    assert json.loads(shlex.split(result["vllm_command"])[-1]) == result["transformers"]
    assert result["attention_scale"] == pytest.approx(1.1386, abs=1e-4)


def test_only_the_full_attention_layers_of_a_nested_config_are_scaled(tmp_path):
    transformers.Gemma3Config().save_pretrained(tmp_path)
    before = AutoConfig.from_pretrained(tmp_path).text_config
    after = AutoConfig.from_pretrained(tmp_path, **rope(tmp_path, to="1M", method="linear")["transformers"]).text_config
    assert after.rope_parameters["full_attention"]["factor"] == 2**20 / before.max_position_embeddings
    assert after.rope_parameters["sliding_attention"] == before.rope_parameters["sliding_attention"]
    assert after.hidden_size == before.hidden_size


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("rotary", [1.0, 0.5])
def test_phi_gets_each_methods_frequencies_in_a_form_that_survives_saving(tmp_path, method, rotary):
    sizes = {
        "hidden_size": int(2 * DIM / rotary),
        "num_attention_heads": 2,
        "num_hidden_layers": 1,
        "intermediate_size": 8,
    }
    windows = {"max_position_embeddings": WINDOW, "original_max_position_embeddings": 2 * WINDOW}
    config = transformers.Phi3Config(**sizes, **windows, partial_rotary_factor=rotary)
    transformers.Phi3ForCausalLM(config).save_pretrained(tmp_path / "phi")
    result = rope(tmp_path / "phi", to="2k", method=method, out=tmp_path / "config")
    AutoModelForCausalLM.from_pretrained(tmp_path / "phi", **result["transformers"]).save_pretrained(
        tmp_path / "trained"
    )
    for name, options in [("trained", {}), ("phi", {"config": AutoConfig.from_pretrained(result["out"])})]:
        actual, scale = frequencies(tmp_path / name, **options)
        assert actual == pytest.approx(defined(method)[0], rel=1e-5)
        assert scale == pytest.approx(result["attention_scale"])
    assert any("longrope" in note for note in result["notes"]) == (method != "ntk")


@pytest.mark.parametrize("method", ["yarn", "linear"])
def test_settings_that_do_not_survive_saving_are_refused(tmp_path, monkeypatch, method):
    monkeypatch.setattr("longgen.training.rope._ONLY_LONGROPE", ())
    transformers.Phi3Config().save_pretrained(tmp_path)
    with pytest.raises(InputError, match="cannot save and load"):
        rope(tmp_path, to="32k", method=method, out=tmp_path / "new")
    assert not (tmp_path / "new").exists()


def test_the_factor_that_qwen3s_makers_document_is_noted(tmp_path):
    transformers.Qwen3Config(max_position_embeddings=40960).save_pretrained(tmp_path)
    [note] = rope(tmp_path, to="128k")["notes"]
    assert "a factor of 4" in note and "--trained 32k" in note
    result = rope(tmp_path, to="128k", trained="32k")
    assert (result["factor"], result["notes"]) == (4, [])


def test_refusals(tiny, tmp_path):
    transformers.GPT2Config().save_pretrained(tmp_path / "gpt2")
    transformers.RecurrentGemmaConfig().save_pretrained(tmp_path / "no window")
    rope(tiny, to="1k", out=tmp_path / "yarn")
    for model, options, message in [
        (tiny, {"to": 512}, "needs no scaling"),
        (tiny, {"to": "2k", "out": tmp_path / "yarn"}, "--overwrite"),
        (tmp_path / "gpt2", {"to": "4k"}, "no rotary"),
        (tmp_path / "no window", {"to": "4k"}, "no rotary"),
        (tmp_path / "yarn", {"to": "4k", "method": "linear"}, "Use --method yarn"),
        (tmp_path / "absent", {"to": "4k"}, "does not exist"),
    ]:
        with pytest.raises(InputError, match=message):
            rope(model, **options)
    assert rope(tiny, to=512, trained=128)["factor"] == 4
