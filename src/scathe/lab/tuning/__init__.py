"""Finding house rules by simulation."""
