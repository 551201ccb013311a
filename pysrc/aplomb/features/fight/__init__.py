"""The Fight tab: the order, targets, attacks and damage."""
