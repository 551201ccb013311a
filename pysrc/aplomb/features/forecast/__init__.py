"""The forecast of a fight: how it is likely to go, and how it would with other numbers of foes."""
