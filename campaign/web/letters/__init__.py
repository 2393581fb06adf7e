"""Letters from a character's bonds: writing them, timing them and replying."""
