"""What a campaign is made of: its scenes, their combatants, and the events in their logs."""
