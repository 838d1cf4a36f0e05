"""Forecasts, tuning and reports, which run in other processes so that the table never waits."""
