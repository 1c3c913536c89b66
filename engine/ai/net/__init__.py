"""The self-play policy: facts about each choice, the net that scores them, and beliefs."""
