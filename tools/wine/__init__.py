"""Build the Windows installer on Linux, and try it under Wine as a player would."""
