"""Opponents for the arena that share no features, weights or search with the game's own AI."""

from engine.ai.worker import use_one_thread

use_one_thread()
