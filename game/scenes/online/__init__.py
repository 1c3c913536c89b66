"""The screens for playing a friend online."""
