"""The pages, from the first screen to the results.

Read `table_page.py` first: it is the one page for a whole stay at a table, and `table` picks what
it shows. `home` has the first screen and the pages that it leads to.
"""
