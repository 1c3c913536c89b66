"""The parts from which the scenes at the table are made."""
