"""What the routes do to the campaign, apart from handling HTTP."""
