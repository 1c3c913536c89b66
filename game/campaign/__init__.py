"""The campaign: its cases, their feats, and the order in which they open. No pygame."""
