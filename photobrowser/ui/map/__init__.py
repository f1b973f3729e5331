"""The map: clustered thumbnails on shipped outlines."""
