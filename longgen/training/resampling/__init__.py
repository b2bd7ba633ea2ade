"""`balance` and `mix`, which choose rows of several datasets to meet quotas."""
