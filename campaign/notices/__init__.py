"""Sending in the background, so that no page waits for another server.

`sending` claims, retries and gives up. A `Courier` is one way of sending: Discord's, mail or push.
`news` finds what is new for one person, for any courier that tells people one by one.
"""
