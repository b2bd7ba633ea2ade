"""vLLM in this process.

`LLM.chat` returns only when its whole batch has ended, and fails the batch for one bad prompt. So this
feeds the engine itself: a new request enters as one leaves, and each reply is stored at once.
"""

import json
import os
import sys
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from importlib.util import find_spec
from itertools import count
from typing import Any

from longgen.core.errors import InputError, LonggenError, cause_of, missing_extra
from longgen.core.model import ModelOptions, Reply, Request
from longgen.core.reasoning import keep_reasoning_marks, opened_by
from longgen.models.backend import PROMPT_END, Backend, Finished, prompt_ids, special_tokens
from longgen.models.tokens import Tokenizer

IN_FLIGHT = 256


@contextmanager
def _stdout_to_stderr() -> Iterator[None]:
    """Redirect vLLM's logs from stdout, which `--json` needs. Processes started here inherit the change."""
    sys.stdout.flush()
    saved = os.dup(1)
    os.dup2(2, 1)
    try:
        yield
    finally:
        sys.stdout.flush()
        os.dup2(saved, 1)
        os.close(saved)


class VllmBackend(Backend):
    """Runs a vLLM engine in this process. `engine` holds keyword arguments for `vllm.LLM`."""

    def __init__(self, options: ModelOptions, tokenizer: Tokenizer) -> None:
        super().__init__(options, tokenizer)
        if find_spec("vllm") is None:
            raise missing_extra("The vllm back end", "vllm")
        os.environ.setdefault("VLLM_LOGGING_STREAM", "ext://sys.stderr")
        os.environ.setdefault("VLLM_LOGGING_LEVEL", "WARNING")
        os.environ.setdefault("VLLM_NO_USAGE_STATS", "1")
        # An engine in a process of its own outlives `kill -9`, and keeps the GPU from the run that resumes.
        os.environ.setdefault("VLLM_ENABLE_V1_MULTIPROCESSING", "0")
        self._numbers = count()
        with _stdout_to_stderr():
            self._llm = self._start()
        self.window = int(self._llm.llm_engine.model_config.max_model_len)
        self._special = special_tokens(self._llm.get_tokenizer())

    def _start(self) -> Any:
        from vllm.exceptions import VLLMClientError

        options = self.options
        try:
            self._params(Request.of("", 1), 1)
        except (VLLMClientError, TypeError, ValueError) as error:
            raise InputError(f"vLLM refuses the settings: {cause_of(error)}. Correct `sampling`.") from None
        # Without this, the model's generation_config.json would add sampling settings that no manifest shows.
        arguments: dict[str, Any] = {"generation_config": "vllm", **options.engine}
        if options.window:
            arguments["max_model_len"] = options.window
        from vllm import LLM

        try:
            return LLM(os.path.expanduser(options.name), tensor_parallel_size=options.tensor_parallel, **arguments)
        except Exception as error:  # noqa: BLE001 - the hub, torch and vLLM each raise their own types
            error_class = InputError if isinstance(error, TypeError | ValueError | OSError) else LonggenError
            raise error_class(
                f"vLLM could not start '{options.name}': {cause_of(error)}\n"
                "Check the name and `engine`. If memory is short, lower `window` or raise `tensor_parallel`."
            ) from None

    def _params(self, request: Request, budget: int) -> Any:
        from vllm.sampling_params import RequestOutputKind, SamplingParams, StructuredOutputsParams

        settings = {"skip_special_tokens": False, **self.sampling(request)}
        if request.schema:
            settings["structured_outputs"] = StructuredOutputsParams(json=json.loads(request.schema))
        return SamplingParams(max_tokens=budget, output_kind=RequestOutputKind.FINAL_ONLY, **settings)

    def _prompt(self, request: Request) -> list[int]:
        """Return the prompt as token ids, because templated text would get a second BOS."""
        hf = self._llm.get_tokenizer()
        extra = self.template_kwargs(request)
        if getattr(hf, "chat_template", "") is None:  # a base model
            extra = {"chat_template": self.tokenizer.chat_template, **extra}
        return prompt_ids(hf, request, **extra)

    def _submit(self, name: str, request: Request) -> Reply | None:
        """Hand one request to the engine. Return a failed reply if it cannot be run, and otherwise None."""
        from jinja2 import TemplateError
        from vllm.exceptions import VLLMClientError

        try:
            ids = self._prompt(request)
            if failed := self.too_long(request, len(ids)):
                return failed
            prompt = {"type": "token", "prompt_token_ids": ids}
            self._llm.llm_engine.add_request(name, prompt, self._params(request, self.budget(request, len(ids))))
        except (VLLMClientError, TemplateError, TypeError, ValueError) as error:
            return Reply(error="refused", detail=cause_of(error))
        return None

    def run(self, requests: Sequence[Request], finished: Finished) -> None:
        """Keep the engine supplied with requests, and call `finished` as each one ends."""
        from vllm.v1.engine.exceptions import EngineDeadError

        waiting = deque(requests)
        running: dict[str, Request] = {}
        try:
            with redirect_stdout(sys.stderr):
                while waiting or running:
                    if waiting and len(running) < (self.options.concurrency or IN_FLIGHT):
                        name, request = str(next(self._numbers)), waiting.popleft()
                        if failed := self._submit(name, request):
                            finished(request, failed)
                        else:
                            running[name] = request
                        continue
                    for output in self._llm.llm_engine.step():
                        if output.finished:
                            finished(running.pop(output.request_id), self._reply(output))
        except (EngineDeadError, RuntimeError, TimeoutError) as error:
            raise LonggenError(
                f"The vLLM engine died: {cause_of(error)}\nFinished work is kept: repeat the command, "
                "with a lower `concurrency` or `window` if memory ran out."
            ) from None

    def _reply(self, output: Any) -> Reply:
        first, prompt = output.outputs[0], output.prompt_token_ids
        if first.finish_reason in ("abort", "error"):
            return Reply(error="unavailable", detail=f"the engine ended the request with '{first.finish_reason}'")
        text = keep_reasoning_marks(first.text, self._special)
        if first.finish_reason == "length":
            text = opened_by(self._llm.get_tokenizer().decode(prompt[-PROMPT_END:], skip_special_tokens=False)) + text
        return Reply(text, first.finish_reason, len(prompt), len(first.token_ids))

    def close(self) -> None:
        self._llm.llm_engine.engine_core.shutdown()
