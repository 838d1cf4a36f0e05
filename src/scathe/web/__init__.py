"""The web table: a view of a campaign for its GM and its players. It holds no rules and stores nothing itself."""
