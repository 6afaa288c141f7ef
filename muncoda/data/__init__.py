"""The plain types that the stages exchange."""
