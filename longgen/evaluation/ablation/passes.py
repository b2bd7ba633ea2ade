"""Runs the model on questions: the likelihood of each right reply, and the model's own greedy reply.

`PlainReader` works with any model. `SharingReader` gives the same results several times faster: it reads a context once
for all its questions, and runs the frozen layers once for all the runs. Importing this needs torch.
"""

from collections.abc import Iterator, Sequence, Set
from contextlib import contextmanager
from functools import partial
from inspect import signature
from typing import Any, NamedTuple

import numpy as np
import torch
from transformers import DynamicCache, DynamicLayer, GenerationConfig

from longgen.evaluation.ablation.question_sets import Ids, PromptAndReply, shared_start
from longgen.evaluation.ablation.trainee import Trainee

_MOST_BRANCH_TOKENS = 2048
"""The most tokens of questions and answers that are run side by side, which bounds the size of their mask."""
_SEEN_BY_ALL, _SEEN_BY_NONE = -1, -2


class Outcome(NamedTuple):
    """The log-probability of each token of the right reply, and the tokens of the model's own."""

    log_probabilities: list[float]
    written: list[int]


def _log_probabilities(logits: Any, reply: Ids) -> list[float]:
    tokens = torch.tensor(reply.tolist(), device=logits.device)
    return list(logits[: len(reply)].float().log_softmax(-1).gather(1, tokens[:, None])[:, 0].tolist())


class PlainReader:
    """Asks one question at a time, through the model's own `forward` and `generate`.

    Args:
        trainee: The model.
        ends: The tokens that end a reply.
    """

    def __init__(self, trainee: Trainee, ends: Set[int]) -> None:
        self._trainee, self._model, self._ends = trainee, trainee.model, ends
        # The model's generation_config.json would add sampling settings that no result shows.
        self._model.generation_config = GenerationConfig(eos_token_id=sorted(ends), pad_token_id=min(ends))

    def forget(self) -> None:
        """Drop what was kept from the questions that were read so far."""

    def read(self, exchanges: Sequence[PromptAndReply], most_tokens: int) -> list[Outcome]:
        """Return the outcome of each question on one context. With 0 as `most_tokens`, no reply is written."""
        with torch.no_grad(), self._trainee.computing():
            return self._read(exchanges, most_tokens)

    def _tensor(self, values: Any) -> Any:
        return torch.tensor(np.asarray(values, np.int64)[None], device=self._model.device)

    def _read(self, exchanges: Sequence[PromptAndReply], most_tokens: int) -> list[Outcome]:
        outcomes = []
        for exchange in exchanges:
            kept, written = len(exchange.reply) + 1, []
            ids = self._tensor(np.concatenate([exchange.prompt, exchange.reply]))
            logits = self._model(input_ids=ids, use_cache=False, logits_to_keep=kept).logits[0, -kept:]
            if most_tokens:
                prompt = self._tensor(exchange.prompt)
                output = self._model.generate(
                    prompt, attention_mask=torch.ones_like(prompt), max_new_tokens=most_tokens
                )
                written = output[0, len(exchange.prompt) :].tolist()
            outcomes.append(Outcome(_log_probabilities(logits, exchange.reply), written))
        return outcomes


class _FrozenPass(NamedTuple):
    """What the frozen layers made of some tokens: the last one's output, and each one's keys and values."""

    output: Any
    cached: list[tuple[Any, Any]]


@contextmanager
def _replaying(layers: Sequence[Any], frozen: _FrozenPass, cache: Any) -> Iterator[None]:
    """Have some layers give their earlier output, and fill the cache as they did then, without computing it."""

    def replay(number: int, *_: Any, **__: Any) -> Any:
        cache.update(*frozen.cached[number], number)
        return frozen.output

    for number, layer in enumerate(layers):
        layer.forward = partial(replay, number)
    try:
        yield
    finally:
        for layer in layers:
            del layer.forward


class SharingReader(PlainReader):
    """Puts a context's questions side by side after it, under a mask that lets each see only the context and itself."""

    def __init__(self, trainee: Trainee, ends: Set[int]) -> None:
        super().__init__(trainee, ends)
        self._frozen: dict[tuple[bytes, ...], _FrozenPass] = {}
        self._cache_argument = "cache" if "cache" in signature(self._model.forward).parameters else "past_key_values"

    def forget(self) -> None:
        """Drop what the frozen layers made of the questions that were read so far."""
        self._frozen.clear()

    def _logits(self, cache: Any, **inputs: Any) -> Any:
        return self._model(**{self._cache_argument: cache}, use_cache=True, **inputs).logits[0]

    def _forward(self, key: tuple[bytes, ...], cache: Any, **inputs: Any) -> Any:
        """Return the logits for some tokens. If `key` has been seen, the frozen layers are not run again."""
        if not (layers := self._trainee.frozen_layers):
            return self._logits(cache, **inputs)
        if key in self._frozen:
            with _replaying(layers, self._frozen[key], cache):
                return self._logits(cache, **inputs)
        outputs, new = [], slice(cache.get_seq_length(), None)
        with layers[-1].register_forward_hook(lambda _, __, output: outputs.append(output)):
            logits = self._logits(cache, **inputs)
        cached = [
            (layer.keys[:, :, new].clone(), layer.values[:, :, new].clone()) for layer in cache.layers[: len(layers)]
        ]
        self._frozen[key] = _FrozenPass(outputs[0], cached)
        return logits

    def _mask(self, owners: Sequence[int], new: int) -> Any:
        """Return the mask under which the last `new` tokens see what is before them in their own question."""
        owner = torch.tensor(owners, device=self._model.device)
        places = torch.arange(len(owners), device=owner.device)
        seen = ((owner == _SEEN_BY_ALL) | (owner == owner[-new:, None])) & (places <= places[-new:, None])
        dtype = torch.bfloat16 if self._trainee.half_precision else torch.float32
        return torch.where(seen, 0.0, torch.finfo(dtype).min).to(dtype)[None, None]

    def _read(self, exchanges: Sequence[PromptAndReply], most_tokens: int) -> list[Outcome]:
        start = shared_start([exchange.prompt[:-1] for exchange in exchanges])
        branches = [np.concatenate([exchange.prompt[start:], exchange.reply]) for exchange in exchanges]
        if len(exchanges) > 1 and sum(map(len, branches)) > _MOST_BRANCH_TOKENS:
            half = len(exchanges) // 2
            return self._read(exchanges[:half], most_tokens) + self._read(exchanges[half:], most_tokens)
        cache, context = DynamicCache(config=self._model.config), exchanges[0].prompt[:start]
        if start:
            self._forward((context.tobytes(),), cache, input_ids=self._tensor(context), logits_to_keep=1)
        owners = [_SEEN_BY_ALL] * start + [number for number, branch in enumerate(branches) for _ in branch]
        ends, sizes = np.cumsum([len(one) for one in branches]), [len(one.reply) + 1 for one in exchanges]
        logits = self._forward(
            (context.tobytes(), *(branch.tobytes() for branch in branches)),
            cache,
            input_ids=self._tensor(np.concatenate(branches)),
            position_ids=self._tensor(np.concatenate([start + np.arange(len(branch)) for branch in branches])),
            attention_mask=self._mask(owners, int(ends[-1])),
            logits_to_keep=self._tensor(
                np.concatenate([np.arange(e - n, e) for e, n in zip(ends, sizes, strict=True)])
            )[0],
        ).split(sizes)

        replies = []
        for exchange, own_logits, end in zip(exchanges, logits, start + ends, strict=True):
            # For as long as the model agrees with the right reply, its own is known already.
            chosen = own_logits.argmax(-1).tolist()
            agreed = shared_start([exchange.reply, np.array(chosen, np.int32)])
            replies.append(chosen[: agreed + 1][:most_tokens])
            owners[end - len(exchange.reply) + agreed : end] = [_SEEN_BY_NONE] * (len(exchange.reply) - agreed)
        self._write_on(replies, [len(exchange.prompt) for exchange in exchanges], owners, cache, most_tokens)
        return [
            Outcome(_log_probabilities(own_logits, exchange.reply), reply)
            for exchange, own_logits, reply in zip(exchanges, logits, replies, strict=True)
        ]

    def _write_on(
        self, replies: list[list[int]], starts: Sequence[int], owners: list[int], cache: Any, most_tokens: int
    ) -> None:
        """Extend the replies side by side until each has ended. The cache holds all but the last token of each."""
        while going := [
            n for n, reply in enumerate(replies) if len(reply) < most_tokens and reply[-1] not in self._ends
        ]:
            owners += going
            logits = self._logits(
                cache,
                input_ids=self._tensor([replies[n][-1] for n in going]),
                position_ids=self._tensor([starts[n] + len(replies[n]) - 1 for n in going]),
                attention_mask=self._mask(owners, len(going)),
            )
            for number, token in zip(going, logits.argmax(-1).tolist(), strict=True):
                replies[number].append(token)


def _suits_sharing(model: Any) -> bool:
    """Return whether every layer attends to all earlier tokens, at positions whose meaning no length changes."""
    config = model.config.get_text_config()
    scaling = (getattr(config, "rope_parameters", None) or {}).get("rope_type")
    plain_layers = all(type(layer) is DynamicLayer for layer in DynamicCache(config=model.config).layers)
    return plain_layers and scaling not in (None, "dynamic", "longrope")


def choose_reader(trainee: Trainee, ends: Set[int]) -> PlainReader:
    """Return a `SharingReader` if the model suits one and it agrees with the plain reader on a trial."""
    plain, sharing = PlainReader(trainee, ends), SharingReader(trainee, ends)
    if not _suits_sharing(trainee.model):
        return plain
    ids = np.arange(20, 60, dtype=np.int32)
    trial = [PromptAndReply(np.concatenate([ids[:8], ids[n : n + 8]]), ids[n + 8 : n + 12], 0) for n in (8, 24)]
    try:
        found = [
            [outcome.log_probabilities for outcome in reader.read(trial, 0)] for reader in (plain, sharing, sharing)
        ]
    except (TypeError, ValueError, AttributeError, IndexError, RuntimeError):  # it takes no such mask or cache
        return plain
    sharing.forget()
    return sharing if np.allclose(found[1:], found[0], rtol=0, atol=0.5 if trainee.half_precision else 0.01) else plain
