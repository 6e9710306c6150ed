"""What a transformer's attention heads know, and the patterns that their links reveal."""
