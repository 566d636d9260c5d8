"""Which reading of a text is right. `scoring` has the rule, and `assumptions` the costs."""
