"""Training a model on people's own summaries. It needs the "neural" extra."""
