"""From gains to a summary: the only place that knows lengths, queries and several documents."""
