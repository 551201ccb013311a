"""The Odds tab, which shows the chances of the next check or attack."""
