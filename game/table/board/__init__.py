"""The nine cards and what lies on them."""
