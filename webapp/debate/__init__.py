"""The state of a debate, the devil's advocate and the briefing."""
