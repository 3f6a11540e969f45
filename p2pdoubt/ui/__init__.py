"""The two front ends, `screen` and `plain`, and the words and policy that they share.

Imports `rules` and `api`.
"""
