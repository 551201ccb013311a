"""Sharing what is on the table, and opening links and QR codes."""
