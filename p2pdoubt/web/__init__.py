"""The front end in a browser: a seat on a phone, my own seat, and the big screen.

Read `page_seat` first. It joins one session to the browser tabs that show it.

- A tap goes up through `server` (HTTP), `sealing` (decryption), `requests` and `messages` (JSON),
  and `page_sessions`, which finds the session that the tap is for.
- A state comes down from `page_seat` through `feed`, `sealing` and `server`.
- `door`, `guests` and `seat_words` decide who may come in, and who may take a seat back.

All of it runs on one thread, which `thread` starts. The page's own files are in `page/`.

Imports `rules`, `api` and `session`.
"""
