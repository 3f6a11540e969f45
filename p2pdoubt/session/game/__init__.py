"""One game as its player has it: `sitting` follows it and takes the intents, the rest are its parts."""
