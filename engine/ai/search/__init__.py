"""Looking ahead: exact proofs, the endgame solver and sampled search."""
