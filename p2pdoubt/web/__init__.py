"""The front end in a browser: a seat on a phone, my own seat, and the big screen.

`server` speaks HTTP, and `requests` answers what comes through a link that `sealing` hides. `door`
and `guests` know who may come in, and each `page_seat` brings one session's state to its page,
through a `feed`. All of it runs on one thread, which `site` starts. The page is in `page/`.

Imports `rules`, `api` and `session`.
"""
