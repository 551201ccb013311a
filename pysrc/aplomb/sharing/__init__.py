"""What travels between phones as text: links, and finding them in what is pasted."""
