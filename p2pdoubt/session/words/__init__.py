"""The game in sentences, the same on the screen, in plain mode and on the page.

Read `voice` first, which names the players and the cards, and then `narration`.
"""
