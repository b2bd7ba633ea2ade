"""White space in texts that are compared."""


def on_one_line(text: str) -> str:
    """Return a text with each run of white space as one space, and none at its ends."""
    return text.strip() if text.isprintable() and "  " not in text else " ".join(text.split())
