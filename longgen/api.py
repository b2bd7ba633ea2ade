"""The public Python surface, re-exported by `longgen`."""
