"""What the GM does ahead of a fight: keeping imports, correcting stat blocks and editing prepared fights."""
