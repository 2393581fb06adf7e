"""Posting a campaign's news to its Discord channel.

`outbox` queues a post with the events that cause it. Later, `courier` has `posts` put it into
words, as any player would read them, and hands those to `client`. `revisions` keeps what has been
posted in step with later changes. Where a channel is bound, `bot` sends the posts, with buttons
from `components`. `direct` sends what waits for one person.
"""
