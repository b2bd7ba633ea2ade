"""Prepares rows for a trainer: chats and loss masks, `lengths`, `balance`, `mix` and `pack`."""
