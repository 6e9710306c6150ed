"""From files and strings to documents."""
