"""A second verifier, which follows docs/protocol.md and imports nothing of the product's."""
