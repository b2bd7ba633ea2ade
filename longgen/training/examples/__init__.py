"""Reads the rows of any dataset as chats or texts, and encodes them with their loss masks."""
