"""Talks to models: back ends, the reply cache and tokenizers."""
