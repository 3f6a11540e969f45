"""The front end in a browser: a seat on a phone, my own seat, and the big screen.

`server` takes requests, `guests` knows whose they are, and each `page_seat` brings one session's
state to its page. All of it runs on one thread, which `site` starts. The page is in `page/`.

Imports `rules`, `api` and `session`.
"""
