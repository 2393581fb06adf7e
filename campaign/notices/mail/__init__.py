"""E-mail: news of what waits for someone, and links that reset a password.

`gathering` queues a letter for whoever may have news. Later, `courier` has `letters` put it into
words, from what `news` finds that they can see by then, and hands those to `client`.
"""
