"""The first step of reading an ability: its text is cut into sentences, and each sentence into tokens."""
