"""Token counts exactly as transformers gives them, by a faster route where that route agrees."""

from longgen.models.tokens.tokenizer import TEMPLATE_ERRORS, Tokenizer, load_tokenizer

__all__ = ["TEMPLATE_ERRORS", "Tokenizer", "load_tokenizer"]
