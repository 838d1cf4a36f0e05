"""Run `python -m benchmarks` from the checkout."""
