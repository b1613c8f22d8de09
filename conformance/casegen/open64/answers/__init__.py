"""The operations' answers, worked out on plain JSON by the steps of the specification.

Nothing here shares code with the reference, so a case is right only if the two agree.
"""
