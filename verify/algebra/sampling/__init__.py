"""Drawing cases that meet given conditions. Nothing here is trusted: the kernel judges each case afresh.

Random values never meet an equation by luck. So a case starts as a `draft`, the conditions are split into `wishes`,
and `moves` mend one wish after another. `drawing` drives this, and `shrinking` makes a case easy to check by hand.
"""
