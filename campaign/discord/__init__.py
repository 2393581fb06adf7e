"""Playing in Discord, and the site's pages that set it up. It names no game and holds no rule.

`endpoint` checks an interaction's signature, `callers` finds the member, and `commands` says which
function answers. Every answer is private. What everyone may read is then posted by the outbox.
"""
