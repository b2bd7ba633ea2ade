"""Model back ends, the reply cache and model-written answers."""
