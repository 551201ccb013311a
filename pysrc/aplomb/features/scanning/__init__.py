"""Reading QR codes with the camera, inside the app."""
