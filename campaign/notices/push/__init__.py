"""Web Push: news of what waits for someone, on their phone's lock screen.

`devices` keeps the subscriptions, and knows who has a page in front of them. For the rest,
`courier` words the news, and `client` encrypts it and hands it to the browser's push service.
"""
