"""What the templates show, worked out from the campaign."""
