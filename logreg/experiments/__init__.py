"""The calculations behind each page: settings in, numbers out."""
