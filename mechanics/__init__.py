"""The rules: state + action + inputs + dice -> new state + facts + prompts.

Nothing here touches a database, a wall clock or a global random source.
"""
