"""Which reading of a text is right. `choosing` has the rule, and `assumptions` the costs."""
