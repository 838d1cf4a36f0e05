"""The second step of reading an ability: its tokens become a `Reading`, which also says what was not understood."""
