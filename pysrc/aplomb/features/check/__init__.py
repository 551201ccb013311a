"""The Roll tab: the challenge line, the controls for a check, and the sheets behind them."""
