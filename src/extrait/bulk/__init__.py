"""Many documents: shards of a corpus, on guarded processes here or on a Dask cluster."""
