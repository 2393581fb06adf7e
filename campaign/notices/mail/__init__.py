"""E-mail: news of what waits for someone, and links that reset a password.

`courier` queues a letter for whoever may have news. Later it has `letters` put that into words,
from what they can see by then, and hands those to `client`.
"""
