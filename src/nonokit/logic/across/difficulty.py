"""The scale on which the sentences of an argument are weighed. An argument adds up its own."""

AT_A_GLANCE = 2
"""The reader only has to compare a few cells with one number of a clue."""
PUSHING = 1.5
"""This is added if the reader has to push the blocks to the ends of the line."""
COVERING = 3
"""This is added if the pushed blocks must also be made to cover the filled cells."""
EACH_BLOCK = 0.3
"""This is added for each block that has to be pushed."""
UNEXPLAINED = 14
"""The reader has to check the claim against every arrangement."""
