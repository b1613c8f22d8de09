"""Cases that put one question to every table, field and variant that it applies to.

An implementation may have a check of its own in each of those places, and forget any one of them.
../cover.py lists the points, and each case here is named after the point that it claims.
"""
