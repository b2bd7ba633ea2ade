"""What the tasks on prose and on structured text share. Their proofs use only `proof_tools`."""
