"""A config with its inputs loaded: everything that rows are a pure function of."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import cast

import pyarrow as pa

from longgen.core.errors import InputError
from longgen.core.executors import Executor
from longgen.core.seeding import fingerprint
from longgen.core.yamlfile import read_small_text
from longgen.generation.assembly.chat_style import ChatStyle, choose_style, notes_on_turns
from longgen.generation.config import Config, is_plain_text
from longgen.generation.pools import Pools, choose_pools
from longgen.generation.task_code import code_digest
from longgen.index.corpus import Corpus, open_corpus
from longgen.index.side import Side
from longgen.index.survey import corpus_notes, question_notes
from longgen.models.tokens import Tokenizer, load_tokenizer
from longgen.storage.shards import TEXT_SCHEMA, TOKEN_FIELDS, chat_schema
from longgen.storage.writer import library_versions
from longgen.tasks.base.prose import FORMS, require_answer_wording
from longgen.tasks.base.task import TaskOptions
from longgen.tasks.registry import find_task
from longgen.training.examples.sources import DataSource
from longgen.wording.files import Wording, load_wording
from longgen.wording.languages import AUTO, Languages


@dataclass(frozen=True)
class Recipe:
    """A config with its loaded inputs, and a fingerprint of them all.

    It can be sent to a worker: the corpus pickles as the folder of its index.
    """

    config: Config
    tokenizer: Tokenizer
    corpus: Corpus | None
    wording: Wording
    pools: Pools
    fingerprint: str
    notes: Sequence[str]
    style: ChatStyle

    def side(self, split: str, task: int, pool: int) -> Side:
        """Return the documents in one pool of a task, for a split."""
        assert self.corpus is not None
        return self.pools[split][task][pool].side(self.corpus, split)

    @property
    def is_plain_text(self) -> bool:
        """Whether the rows are plain text, with no prompt."""
        return is_plain_text(self.config.tasks[0])

    @property
    def schema(self) -> pa.Schema:
        """The columns of the rows."""
        if self.is_plain_text:
            return TEXT_SCHEMA
        schema = chat_schema(self.style.reasoning_field, self.style.kwargs_for(True), chat=self.style.options.chat)
        # With only a prompt and a completion, TRL would train a conversation's last reply alone.
        return pa.schema([*schema, *TOKEN_FIELDS]) if self.config.trains_on_turns else schema


def has_reasoning(options: TaskOptions) -> bool:
    """Return whether a task's completions reason before they answer."""
    return options.worked or options.answers == "model"


def _check_answer_wording(config: Config, wording: Wording) -> None:
    """Refuse at once a language that has no wording for the answers that the config asks for."""
    languages = Languages(wording).by_code if config.language == AUTO else [config.language]
    for split in config.splits:
        for entry in config.tasks_of(split).values():
            form = config.row_form(split, entry)
            for code in languages if find_task(entry.name).multilingual else ():
                if form.answer != "line":
                    require_answer_wording(wording, code, form.answer)
                if (form.cite or form.placing != "together") and FORMS + code not in wording:
                    raise InputError(f"Your templates folder lacks {FORMS}{code}.yaml. Translate {FORMS}de.yaml.")


def load_recipe(config: Config, executor: Executor | None = None) -> Recipe:
    """Load the wording, the tokenizer and the corpus that a config names. `executor` indexes the corpus."""
    folders = [folder for entry in config.tasks if (folder := find_task(entry.name).templates)]
    wording = load_wording(*dict.fromkeys(folders), *filter(None, [config.templates]))
    Languages(wording)["en" if config.language == AUTO else config.language]  # refuses an unknown one at once
    _check_answer_wording(config, wording)
    template = config.chat_template
    if template and "{" not in template:
        template = read_small_text(Path(template))
    tokenizer = load_tokenizer(config.tokenizer, template)
    style, on_style = ChatStyle(), list[str]()
    if not is_plain_text(config.tasks[0]):
        tokenizer, style, on_style = choose_style(
            tokenizer,
            config.format.arrangement,
            config.chat_template_kwargs,
            all_reason=all(map(has_reasoning, config.tasks)),
        )
        on_style += notes_on_turns(tokenizer, style) if config.trains_on_turns else []
    corpus = open_corpus(config.corpus, tokenizer, executor, wording) if config.uses_corpus else None
    for entry in config.tasks:
        for annotation in find_task(entry.name).annotations if corpus else ():
            annotation.of(cast(Corpus, corpus), executor)
    # Inputs count by their content, so a run can be resumed after they have moved.
    identity = [
        config.model_dump(mode="json", include={"seed", "language", "tasks", "splits", "shard_tokens", "compress"}),
        config.mix
        and [config.mix.model_dump(), [DataSource(name, "train").fingerprint() for name in config.mixed_others]],
        config.corpus.model_dump(include={"holdout", "repeat"}),
        config.corpus.source_weights(),
        config.model and config.model.identity(),
        corpus.fingerprint if corpus else None,
        tokenizer.fingerprint,
        tokenizer.chat_template,
        [config.format.model_dump(), config.chat_template_kwargs],
        wording,
        [code_digest(find_task(entry.name)) for entry in config.tasks],
        library_versions(),
    ]
    pools, notes = choose_pools(config, corpus)
    if corpus:
        notes += corpus_notes(corpus.summary(), config.corpus.holdout)
        asking = [
            name
            for name in config.splits
            if any(find_task(entry.name).asks_users_questions for entry in config.tasks_of(name).values())
        ]
        sides = {"train" if name == "train" else "held_out" for name in asking}
        notes += question_notes(corpus.summary(), sides) if sides else []
    return Recipe(config, tokenizer, corpus, wording, pools, fingerprint(identity), notes + on_style, style)
