"""Opening, pausing and ending fights, and what the heroes carry from one to the next."""
