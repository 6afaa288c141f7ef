"""What several answers have in common."""
