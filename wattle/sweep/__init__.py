"""Many measurements at once: cached by content, on every core or on a Dask cluster."""
