"""The `documents` task: long plain-text rows for continued pretraining."""

from longgen.drafting.context import Context
from longgen.drafting.draft import Draft
from longgen.drafting.task import Task, TaskOptions


class Documents(Task[TaskOptions]):
    """Related real documents joined as plain text, with loss on every token."""

    name = "documents"
    kind = "document"
    sources = ("corpus",)

    def draft(self, context: Context) -> Draft:
        """Return a draft with no question, whose filler is the anchor document and its neighbours."""
        stage = context.documents
        return Draft(stage.passages(stage.related(), context.spec.target_tokens))
