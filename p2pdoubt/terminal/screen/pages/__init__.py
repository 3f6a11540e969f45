"""The pages, from the first screen to the results."""
