"""Playing from two computers, as `docs/protocol.md` describes it. No pygame here."""
