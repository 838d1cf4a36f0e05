"""Reading the set phrases of Pathfinder's rules text. Every format's markup is first turned into such text."""
