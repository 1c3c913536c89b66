"""Online play without a window: an AI in a seat, and a long run of games under failures."""
