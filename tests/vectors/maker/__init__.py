"""Makes the vectors. Each case states its own answer, and is never run through a verifier here."""
