"""What there is to look up: the Rules tab, and the credits."""
