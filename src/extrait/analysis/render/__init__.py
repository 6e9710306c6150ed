"""The reports of heads and of patterns: tables, JSON, CSV and HTML."""
