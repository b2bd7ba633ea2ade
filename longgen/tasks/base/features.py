"""How the name of a `Guess`'s feature tells the audit to treat it. By default a candidate's mentions are added up."""

ROW_FEATURE = "row: "
"""Starts the name of a feature that all of a question's candidates share."""
HIGHEST_FEATURE = "highest: "
"""Starts the name of a feature that is the highest over a candidate's mentions."""
QUESTION_FEATURE = "question: "
"""Is in the name of a feature that comes from matching the question's words, which a lookup's ranker may not see."""
