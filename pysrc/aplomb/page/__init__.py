"""The only code that touches the browser: events in, DOM out, storage and the phone's features."""
