"""Code that several tasks of one family share."""
