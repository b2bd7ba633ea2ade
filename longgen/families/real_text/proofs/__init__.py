"""Derives the answers of the tasks on real text from their prompts, and lists their shortcuts: one module per task.

Nothing here finds terms or sentences as the generators do. A proof reads the question, and then searches the text
by the rule that the question states.
"""
