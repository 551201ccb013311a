"""Heroes and foes: choosing one to roll for, and editing them."""
