"""Reaching a player who is away, by Web Push or by mail, and only with what they have asked for.

`notices` and `reminders` say what there is to tell. `deliveries` queues it for each of a player's
`routes`, and `push` and `mail` send it. `choices` stores what the player wants.
"""
