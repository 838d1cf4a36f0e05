"""Who may reach the web table, and from where."""
