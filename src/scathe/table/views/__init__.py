"""Read-only descriptions of a scene, for the terminal, the pages and the JSON."""
