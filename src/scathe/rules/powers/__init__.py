"""Using powers: spells, feats, skill actions, riders on Strikes, auras and reactions."""
