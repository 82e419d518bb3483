"""The app. A page turns a `Visit` into a `View`, and `shell.show` puts that on screen."""
