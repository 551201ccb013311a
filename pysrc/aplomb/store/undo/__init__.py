"""The history for Undo: what each action changed, storing that, and putting it back."""
