"""Reading the lines of a Pathfinder stat block. Every format's markup is first turned into such text."""
