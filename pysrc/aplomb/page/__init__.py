"""The only code that touches the browser: events in, DOM out, storage and the phone's features."""

from aplomb.shell.loading import put_off_loading

put_off_loading()
