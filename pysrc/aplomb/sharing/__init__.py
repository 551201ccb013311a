"""What travels between phones as text: links, QR codes, and whatever is pasted in."""
